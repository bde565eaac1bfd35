/// The description of a key table without its code, as the help and the docs list it.
struct KeySection: Sendable {
  let scope: KeyScope
  let rows: [KeyRow]
  let takesText: Bool
  var runsCommands: Bool = false

  var title: String { scope.title }
  var actions: [Action] { rows.flatMap(\.actions) }
}

/// Related actions, and what they do.
struct KeyRow: Sendable {
  let actions: [Action]
  let meaning: String
  var fieldKeys: [String] = []
  /// The heading that the help lists the row under, if it is not that of its table.
  var group: String?
  /// Whether the help and the palette leave it out for someone who has no agent.
  var isAboutAgents: Bool = false
  var isNavigation: Bool = false
  var hintsFirstActionOnly: Bool = false
}
