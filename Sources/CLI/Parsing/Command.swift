/// One row of the command table, which feeds parsing, help, completions, the man page and the reference.
package struct Command: Sendable {
  /// The words after `transit`. None for the board.
  let path: [String]
  let summary: String
  let operands: [Operand]
  let options: [Option]
  let isHidden: Bool
  let run: @Sendable (Invocation) throws -> Void
  /// Made only when help needs them, which keeps their cost out of every start.
  private let makeExamples: @Sendable () -> [String]

  init(
    _ name: String, _ summary: String, takes parameters: [ParameterForm] = [],
    examples: @autoclosure @escaping @Sendable () -> [String], hidden: Bool = false,
    run: @escaping @Sendable (Invocation) throws -> Void
  ) {
    path = name.split(separator: " ").map(String.init)
    self.summary = summary
    operands = parameters.compactMap(\.operand)
    options = parameters.compactMap(\.option)
    makeExamples = examples
    isHidden = hidden
    self.run = run
  }

  /// Commands that the help lists under one heading.
  struct Group: Sendable {
    let title: String
    /// Builds the commands only when they are needed, which keeps the common ones quick to start.
    let commands: @Sendable () -> [Command]
  }

  static let groups: [Group] = [
    Group(title: "The board") { boardCommands }, Group(title: "Tasks") { taskCommands },
    Group(title: "Directing agents and reviewing their work") { responseCommands },
    Group(title: "For agents") { agentCommands }, Group(title: "Projects") { projectCommands },
    Group(title: "Sync") { syncCommands }, Group(title: "Data and settings") { dataCommands },
    Group(title: "Scripts and shells") { toolCommands },
  ]

  static var all: [Command] { groups.flatMap { $0.commands() } }

  /// Finds a command by the words after `transit`.
  static func at(_ path: [String]) -> Command? {
    // A client runs the hook after every tool call, so it does not wait for the other commands to be built.
    if path == ["hook"] { return hook }
    for group in groups {
      if let command = group.commands().first(where: { $0.path == path }) { return command }
    }
    return nil
  }

  static var listed: [Command] { all.filter { !$0.isHidden } }

  package var name: String { (["transit"] + path).joined(separator: " ") }

  /// Commands without the leading `transit`.
  var examples: [String] { makeExamples() }
  var listedOptions: [Option] { options.filter { $0.help != nil } }

  /// The listed commands one word further down.
  var children: [Command] { Self.listed.filter { $0.path.count == path.count + 1 && $0.path.starts(with: path) } }

  var usage: String {
    guard !path.isEmpty else { return "transit [COMMAND] [OPTIONS]" }
    return ([name] + operands.map(\.usage) + listedOptions.map(\.usage)).joined(separator: " ")
  }
}
