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

  /// The groups of commands. Each is built only when it is needed, which keeps the common commands quick to start.
  private static let groups: [@Sendable () -> [Command]] = [
    { boardCommands }, { taskCommands }, { responseCommands }, { agentCommands }, { projectCommands }, { syncCommands },
    { dataCommands }, { toolCommands },
  ]

  static var all: [Command] { groups.flatMap { $0() } }

  /// Finds a command by the words after `transit`.
  static func at(_ path: [String]) -> Command? {
    for group in groups {
      if let command = group().first(where: { $0.path == path }) { return command }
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
