/// One row of a view's keys: its actions, what they do there, and why they may be unavailable.
struct Binding<Owner>: Sendable {
  typealias TextProvider = @Sendable (Owner, Context) -> String?

  private(set) var row: KeyRow
  /// The word in the bottom line, for the keys that are worth the room.
  private(set) var hint: TextProvider = { _, _ in nil }
  /// Why the actions cannot run now.
  private(set) var unavailableReason: TextProvider = { _, _ in nil }
  let run: @Sendable (inout Owner, Action, Context) -> [Reply]

  /// - Parameter meaning: What it does in this view, if its title does not say it.
  init(_ action: Action, _ meaning: String? = nil, run: @escaping @Sendable (inout Owner, Context) -> [Reply]) {
    row = KeyRow(actions: [action], meaning: meaning ?? action.title)
    self.run = { owner, _, context in run(&owner, context) }
  }

  /// Actions that differ only in a value, such as a direction.
  init<Value: Sendable>(
    _ choices: [(Action, Value)], _ meaning: String, run: @escaping @Sendable (inout Owner, Value, Context) -> [Reply]
  ) {
    row = KeyRow(actions: choices.map(\.0), meaning: meaning)
    self.run = { owner, action, context in
      guard let choice = choices.first(where: { $0.0 == action }) else { return [] }
      return run(&owner, choice.1, context)
    }
  }

  /// Keys that a text field or a picker takes by itself. They are listed, and cannot be changed.
  init(fieldKeys: [String], _ meaning: String) {
    row = KeyRow(actions: [], meaning: meaning, fieldKeys: fieldKeys)
    run = { _, _, _ in [] }
  }

  func hinted(_ word: String, when isShown: @escaping @Sendable (Owner, Context) -> Bool = { _, _ in true })
    -> Binding
  {
    hinted { isShown($0, $1) ? word : nil }
  }

  func hinted(by wording: @escaping TextProvider) -> Binding {
    var binding = self
    binding.hint = wording
    return binding
  }

  /// Keeps a pair such as Tab and Shift-Tab short in the bottom line.
  func hintingFirstActionOnly() -> Binding {
    var binding = self
    binding.row.hintsFirstActionOnly = true
    return binding
  }

  /// Marks the actions as ones that only move around. The action palette lists those last.
  func asNavigation() -> Binding {
    var binding = self
    binding.row.isNavigation = true
    return binding
  }

  func unavailable(_ reason: String, when holds: @escaping @Sendable (Owner, Context) -> Bool) -> Binding {
    unavailable { holds($0, $1) ? reason : nil }
  }

  /// An earlier reason comes first.
  func unavailable(because reason: @escaping TextProvider) -> Binding {
    var binding = self
    binding.unavailableReason = { [unavailableReason] owner, context in
      unavailableReason(owner, context) ?? reason(owner, context)
    }
    return binding
  }
}

/// All the keys of a view, or of one of its modes.
struct KeyTable<Owner>: Sendable {
  let scope: KeyScope
  let bindings: [Binding<Owner>]
  /// How many of the last hints stay longest when the bottom line is short: the way out, and the way to help.
  let pinnedHints: Int
  /// Whether a text field takes the letters first.
  let takesText: Bool
  /// Whether the person's own commands work beside these keys.
  let runsCommands: Bool

  init(
    _ scope: KeyScope, pinnedHints: Int = 1, takesText: Bool = false, runsCommands: Bool = false,
    _ bindings: [Binding<Owner>]...
  ) {
    self.scope = scope
    self.pinnedHints = pinnedHints
    self.takesText = takesText
    self.runsCommands = runsCommands
    self.bindings = Array(bindings.joined())
  }

  var section: KeySection {
    KeySection(scope: scope, rows: bindings.map(\.row), takesText: takesText, runsCommands: runsCommands)
  }

  func has(_ action: Action) -> Bool { binding(for: action) != nil }

  /// Runs an action, or says why it is unavailable. Nil if it is not one of these.
  func perform(_ action: Action, on owner: inout Owner, in context: Context) -> [Reply]? {
    guard let binding = binding(for: action) else { return nil }
    if let reason = binding.unavailableReason(owner, context) { return [.say(reason)] }
    return binding.run(&owner, action, context)
  }

  private func binding(for action: Action) -> Binding<Owner>? { bindings.first { $0.row.actions.contains(action) } }
}

/// A row whose actions can run now.
struct AvailableKeys: Sendable {
  let row: KeyRow
  let hint: String?
}

extension View {
  var pinnedHints: Int { keys.pinnedHints }

  func keySection(in context: Context) -> KeySection { table(in: context).section }

  func availableKeys(in context: Context) -> [AvailableKeys] {
    table(in: context).bindings.filter { $0.unavailableReason(self, context) == nil }.map {
      AvailableKeys(row: $0.row, hint: $0.hint(self, context))
    }
  }

  mutating func perform(_ action: Action, in context: Context) -> [Reply]? {
    table(in: context).perform(action, on: &self, in: context)
  }

  private func table(in context: Context) -> KeyTable<Self> {
    let keys = keys
    guard keys.runsCommands else { return keys }
    return KeyTable(keys.scope, keys.bindings, context.data.configuration.commands.map { $0.binding() })
  }
}
