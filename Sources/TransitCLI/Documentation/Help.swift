import TerminalKit
import TransitCore
import TransitPresentation

/// What `--help` prints.
enum Help {
  static let tagline: String = "a terminal kanban for one person and their coding agents"

  /// What holds for all commands.
  static let notes: [String] = [
    "TASK is T-42, t-42, 42, a UUID or a unique start of one, which is shown beside T-•.",
    "STATUS is one of: \(Status.names.joined(separator: ", ")).",
    "Exit status: 0 done, 1 refused or not found, 2 bad usage, 3 a store or sync failure.",
  ]

  static func lines(for command: Command, console: Console) -> [Line] {
    let (palette, width) = (console.palette, min(console.width ?? 100, 100))
    func section(_ title: String, _ rows: [(String, String)]) -> [Line] {
      let indent = (rows.map(\.0.count).max() ?? 0) + 2
      let body = rows.flatMap { palette.entry($0.0, $0.1, indent: indent, width: width - 2) }
      return rows.isEmpty ? [] : [Line(), Line(title, palette.text.bold)] + body.map { .spaces(2) + $0 }
    }
    let isRoot = command.path.isEmpty
    var lines = palette.paragraph(
      isRoot ? "Transit is \(tagline). Alone, it opens the board." : command.summary + ".", width: width)
    lines += [
      Line(), Line("Usage: ", palette.text.bold) + Line(command.usage),
    ]
    lines += section("Commands", command.children.map { ($0.path.joined(separator: " "), $0.summary) })
    lines += section("Options", (command.listedOptions + Command.Option.global).map { ($0.spelling, $0.help ?? "") })
    let examples =
      isRoot
      ? ["demo", #"project add Orbit -d "Runs agents in phases""#, #"add "Retry failed phases" -t bug"#]
      : command.examples
    lines +=
      [Line(), Line(examples.count == 1 ? "Example" : "Examples", palette.text.bold)]
      + examples.map { Line("  transit " + $0) }
    let relevant = notes.filter { note in isRoot || command.usage.contains(note.prefix { $0 != " " }) }
    return lines + (relevant.isEmpty ? [] : [Line()])
      + relevant.flatMap { palette.paragraph($0, palette.secondary, width: width) }
  }
}
