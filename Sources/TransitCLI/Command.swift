import TransitCore

/// One row of the command table, which feeds parsing, help, completions, the man page and the reference.
package struct Command: Sendable {
  /// What a value may be, as far as completion can help.
  enum Values: Sendable {
    case free, file, folder, project, task
    case words([String])

    static let status: Values = .words(Status.names)
    static let type: Values = .words(TaskType.names)
  }

  struct Operand: Sendable {
    let name: String
    var values: Values = .free
    var isRequired: Bool = true

    static let task: Operand = Operand(name: "TASK", values: .task)
  }

  struct Option: Sendable {
    let long: String
    let short: Character?
    /// The placeholder for its value. Nil for a flag.
    let value: String?
    let values: Values
    let isRepeatable: Bool
    let isRequired: Bool
    /// Nil for an option that only Transit itself passes.
    let help: String?

    init(
      _ long: String, _ short: Character? = nil, value: String? = nil, _ values: Values = .free,
      repeatable: Bool = false,
      required: Bool = false, help: String?
    ) {
      self.long = long
      self.short = short
      self.value = value
      self.values = values
      isRepeatable = repeatable
      isRequired = required
      self.help = help
    }

    static let global: [Option] = [
      Option("json", help: "print JSON, errors too"),
      Option("home", value: "DIR", .folder, help: "keep data and settings in DIR"),
      Option("help", "h", help: "show help"),
    ]

    /// `-p, --project PROJECT`.
    var spelling: String { (short.map { "-\($0), " } ?? "") + "--" + long + (value.map { " " + $0 } ?? "") }

    /// `[-p PROJECT]`.
    var usage: String {
      let core = (short.map { "-\($0)" } ?? "--" + long) + (value.map { " " + $0 } ?? "")
      return (isRequired ? core : "[\(core)]") + (isRepeatable ? "..." : "")
    }
  }

  /// The words after `transit`. None for the board.
  let path: [String]
  let summary: String
  let operands: [Operand]
  let options: [Option]
  /// Commands without the leading `transit`.
  let examples: [String]
  let isHidden: Bool
  let run: @Sendable (Invocation) throws -> Void

  init(
    _ name: String, _ summary: String, operands: [Operand] = [], options: [Option] = [], examples: [String],
    hidden: Bool = false,
    run: @escaping @Sendable (Invocation) throws -> Void
  ) {
    path = name.split(separator: " ").map(String.init)
    self.summary = summary
    self.operands = operands
    self.options = options
    self.examples = examples
    isHidden = hidden
    self.run = run
  }

  static let all: [Command] =
    boardCommands + taskCommands + projectCommands + syncCommands + dataCommands + toolCommands
  static var listed: [Command] { all.filter { !$0.isHidden } }

  package var name: String { (["transit"] + path).joined(separator: " ") }
  var listedOptions: [Option] { options.filter { $0.help != nil } }

  /// The listed commands one word further down.
  var children: [Command] { Self.listed.filter { $0.path.count == path.count + 1 && $0.path.starts(with: path) } }

  var usage: String {
    guard !path.isEmpty else { return "transit [COMMAND] [OPTIONS]" }
    return ([name] + operands.map { $0.isRequired ? $0.name : "[\($0.name)]" } + listedOptions.map(\.usage)).joined(
      separator: " ")
  }
}
