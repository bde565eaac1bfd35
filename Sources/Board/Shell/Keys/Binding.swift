/// One row of a view's keys: its actions, what they do there, and why they may be unavailable.
struct Binding<Owner>: Sendable {
  typealias TextProvider = @Sendable (Owner, Context) -> String?

  private(set) var row: KeyRow
  /// Returns the word to show in the footer, or nil to leave this binding out of it.
  private(set) var hint: TextProvider = { _, _ in nil }
  /// Returns why the actions cannot run now, or nil if they can.
  private(set) var unavailableReason: TextProvider = { _, _ in nil }
  /// Whether the hint's word is the same in every state of the view.
  private(set) var hasConstantHint: Bool = false
  /// Whether the hint stays while the actions cannot run. It is true for actions that can always run.
  private(set) var keepsPlace: Bool = true
  let run: @Sendable (inout Owner, Action, Context) -> [Directive]

  /// - Parameter meaning: What the action does in this view. The default is the action's title.
  init(_ action: Action, _ meaning: String? = nil, run: @escaping @Sendable (inout Owner, Context) -> [Directive]) {
    row = KeyRow(actions: [action], meaning: meaning ?? action.title)
    self.run = { owner, _, context in run(&owner, context) }
  }

  /// Binds several actions that differ only in a value, such as a direction.
  init<Value: Sendable>(
    _ choices: [(Action, Value)], _ meaning: String,
    run: @escaping @Sendable (inout Owner, Value, Context) -> [Directive]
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

  /// Shows a word for the binding in the footer whenever it can run.
  func hinted(_ word: String) -> Binding {
    var binding = hinted { _, _ in word }
    binding.hasConstantHint = true
    return binding
  }

  func hinted(_ word: String, when isShown: @escaping @Sendable (Owner, Context) -> Bool) -> Binding {
    hinted { isShown($0, $1) ? word : nil }
  }

  func hinted(by wording: @escaping TextProvider) -> Binding {
    var binding = self
    binding.hint = wording
    binding.hasConstantHint = false
    return binding
  }

  /// Keeps the hint in its place in the footer, greyed out, while the actions cannot run.
  func keepingItsPlace() -> Binding {
    var binding = self
    binding.keepsPlace = true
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

  func aboutAgents() -> Binding {
    var binding = self
    binding.row.isAboutAgents = true
    return binding
  }

  func grouped(under heading: String) -> Binding {
    var binding = self
    binding.row.group = heading
    return binding
  }

  func unavailable(_ reason: String, when holds: @escaping @Sendable (Owner, Context) -> Bool) -> Binding {
    unavailable { holds($0, $1) ? reason : nil }
  }

  /// Adds a reason why the actions cannot run. If several apply, the one that was added first is shown.
  func unavailable(because reason: @escaping TextProvider) -> Binding {
    var binding = self
    binding.keepsPlace = false
    binding.unavailableReason = { [unavailableReason] owner, context in
      unavailableReason(owner, context) ?? reason(owner, context)
    }
    return binding
  }
}
