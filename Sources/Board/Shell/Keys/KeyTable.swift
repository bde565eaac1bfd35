/// All the keys of a view, or of one of its modes.
///
/// The table is the only place where a view's keys are declared. Key dispatch, the footer's hints, the action palette,
/// the help and `docs/keys.md` are all derived from it. Each `Binding` ties actions to code, and the `Keymap` says
/// which keys those actions have. List a new table in `KeySection.all`.
struct KeyTable<Owner>: Sendable {
  let scope: KeyScope
  let bindings: [Binding<Owner>]
  /// Whether a text field gets each key before this table does.
  let takesText: Bool
  /// Whether the custom commands from `config.yml` also work here.
  let runsCommands: Bool

  init(
    _ scope: KeyScope, takesText: Bool = false, runsCommands: Bool = false,
    _ bindings: [Binding<Owner>]...
  ) {
    self.scope = scope
    self.takesText = takesText
    self.runsCommands = runsCommands
    self.bindings = Array(bindings.joined())
  }

  var section: KeySection {
    KeySection(scope: scope, rows: bindings.map(\.row), takesText: takesText, runsCommands: runsCommands)
  }

  func has(_ action: Action) -> Bool { binding(for: action) != nil }

  /// Runs an action, or says why it is unavailable. Returns nil if the table does not have the action.
  func perform(_ action: Action, on owner: inout Owner, in context: Context) -> [Directive]? {
    guard let binding = binding(for: action) else { return nil }
    if let reason = binding.unavailableReason(owner, context) { return [.say(reason)] }
    return binding.run(&owner, action, context)
  }

  private func binding(for action: Action) -> Binding<Owner>? { bindings.first { $0.row.actions.contains(action) } }
}

/// One binding as the footer shows it.
struct Hint: Sendable {
  let row: KeyRow
  let word: String
  /// Whether it is shown in every state of its view, and so never moves.
  let isSteady: Bool
  let isAvailable: Bool
}

extension View {

  func keySection(in context: Context) -> KeySection { table(in: context).section }

  /// Returns each row, with the reason why its actions cannot run now if there is one.
  func keyRows(in context: Context) -> [(row: KeyRow, refusal: String?)] {
    table(in: context).bindings.map { ($0.row, $0.unavailableReason(self, context)) }
  }

  func hints(in context: Context) -> [Hint] {
    keys.bindings.compactMap { binding in
      let isSteady = binding.hasConstantHint && binding.keepsPlace
      guard let word = binding.hint(self, context) else { return nil }
      let isAvailable = binding.unavailableReason(self, context) == nil
      return isSteady || isAvailable
        ? Hint(row: binding.row, word: word, isSteady: isSteady, isAvailable: isAvailable) : nil
    }
  }

  mutating func perform(_ action: Action, in context: Context) -> [Directive]? {
    table(in: context).perform(action, on: &self, in: context)
  }

  private func table(in context: Context) -> KeyTable<Self> {
    let keys = keys
    guard keys.runsCommands else { return keys }
    return KeyTable(keys.scope, keys.bindings, context.data.configuration.commands.map { $0.binding() })
  }
}
