/// A table of keys as help and the docs list it.
struct KeySheet: Sendable {
  let title: String
  let rows: [KeyRow]
  let takesText: Bool
  var runsCommands: Bool = false

  var actions: [Action] { rows.flatMap(\.actions) }
}

/// Related actions, and what they do.
struct KeyRow: Sendable {
  let actions: [Action]
  let meaning: String
  var fieldKeys: [String] = []
  var hintsFirstActionOnly: Bool = false
}
