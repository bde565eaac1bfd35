/// One row of a view's keys: its actions, what they do there, and why they may be unavailable.
struct Binding<Owner>: Sendable {
  typealias TextProvider = @Sendable (Owner, Context) -> String?

  private(set) var row: KeyRow
  /// Returns the word to show in the footer, or nil to leave this binding out of it.
  private(set) var hint: TextProvider = { _, _ in nil }
  /// Returns why the actions cannot run now, or nil if they can.
  private(set) var unavailableReason: TextProvider = { _, _ in nil }
  let run: @Sendable (inout Owner, Action, Context) -> [Reply]

  /// - Parameter meaning: What the action does in this view. The default is the action's title.
  init(_ action: Action, _ meaning: String? = nil, run: @escaping @Sendable (inout Owner, Context) -> [Reply]) {
    row = KeyRow(actions: [action], meaning: meaning ?? action.title)
    self.run = { owner, _, context in run(&owner, context) }
  }

  /// Binds several actions that differ only in a value, such as a direction.
  init<Value: Sendable>(
    _ choices: [(Action, Value)], _ meaning: String, run: @escaping @Sendable (inout Owner, Value, Context) -> [Reply]
  ) {
    row = KeyRow(actions: choices.map(\.0), meaning: meaning)
    self.run = { owner, action, context in
      guard let choice = choices.first(where: { $0.0 == action }) else { return [] }
      return run(&owner, choice.1, context)
    }
  }

  /// Lists keys that a text field or a picker handles itself. They appear in the help, and cannot be rebound.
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

  /// Shows only the first action's key in the footer, for example Tab without Shift-Tab.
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

  /// Adds a reason why the actions cannot run. If several apply, the one that was added first is shown.
  func unavailable(because reason: @escaping TextProvider) -> Binding {
    var binding = self
    binding.unavailableReason = { [unavailableReason] owner, context in
      unavailableReason(owner, context) ?? reason(owner, context)
    }
    return binding
  }
}

/// All the keys of a view, or of one of its modes.
///
/// The table is the only place where a view's keys are declared. Key dispatch, the footer's hints, the action palette,
/// the help and `docs/keys.md` are all derived from it. Each `Binding` ties actions to code, and the `Keymap` says
/// which keys those actions have. List a new table in `KeySection.all`.
struct KeyTable<Owner>: Sendable {
  let scope: KeyScope
  let bindings: [Binding<Owner>]
  /// How many hints at the end of the footer are dropped last when it is too narrow. These are usually help and back.
  let pinnedHints: Int
  /// Whether a text field gets each key before this table does.
  let takesText: Bool
  /// Whether the custom commands from `config.yml` also work here.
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

  /// Runs an action, or says why it is unavailable. Returns nil if the table does not have the action.
  func perform(_ action: Action, on owner: inout Owner, in context: Context) -> [Reply]? {
    guard let binding = binding(for: action) else { return nil }
    if let reason = binding.unavailableReason(owner, context) { return [.say(reason)] }
    return binding.run(&owner, action, context)
  }

  private func binding(for action: Action) -> Binding<Owner>? { bindings.first { $0.row.actions.contains(action) } }
}

/// A row of keys whose actions can run now, with its hint for the footer.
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
