import TerminalKit
import TransitAPI
import TransitDomain
import TransitPresentation

/// What `--help` prints.
struct Help {
  static let tagline: String = "a terminal kanban for one person and their coding agents"

  /// Notes that apply to all commands. A command's help shows those whose first word is in its usage.
  static let notes: [String] = [
    "TASK is T-42, t-42, 42, a UUID or the start of a UUID. A task that has no number yet shows as T-•, with the start of its UUID.",
    "STATUS is one of: \(Status.names.joined(separator: ", ")).",
    "QUERY is words to search for and key:value filters, as in: retry priority:urgent,high -label:ui is:overdue older:90d. Its keys are \(QueryKey.allCases.map(\.rawValue).joined(separator: ", ")).",
    "WHEN is a date, today, yesterday, tomorrow, a weekday, a time of day, or a span such as 90m, 2h, 7d or 3w. 7d means seven days ago, but for a due date it means seven days from now.",
    "The exit status is 0 for success, 1 if the request was refused or something was not found, 2 for a mistake in the command line, and 3 if storage or sync failed.",
  ]

  /// The commands that the first page lists.
  private static let everyday: Set<String> = [
    "demo", "add", "list", "show", "move", "edit", "abandon", "delete", "restore", "comment", "queue", "start", "run",
    "inbox", "diff", "merge", "project", "project link", "sync", "sync setup", "import", "report", "setup", "config",
    "help",
  ]

  private let listsAll: Bool
  private let palette: Palette
  private let width: Int

  /// Returns the help for a command, or for the intent that it names.
  static func lines(for reading: CommandLineReading, console: Console, listsAll: Bool = false) throws -> [Line] {
    let help = Help(listsAll: listsAll, palette: console.palette, width: min(console.width ?? 100, 100))
    guard reading.command.isIntent, reading.has(Command.intentName) else {
      return help.lines(for: reading.command)
    }
    return help.lines(for: try Intent.named(reading[Command.intentName]))
  }

  private func lines(for command: Command) -> [Line] {
    let isRoot = command.path.isEmpty
    var lines = opening(
      isRoot ? "Transit is \(Self.tagline). Run it with no command to open the board." : command.summary + ".",
      usage: command.usage)
    let more = listsAll ? [] : [Line(), Line("`transit help --all` lists the other commands.", palette.secondary)]
    lines += isRoot ? groupedCommands + more : section("Commands", command.children.map(row))
    lines += section("Options", (command.listedOptions + Option.global).map { ($0.spelling, $0.help ?? "") })
    let firstSteps = ["demo", "project link", #"add "Retry failed phases" -t bug"#]
    lines += examples(isRoot ? firstSteps : command.examples)
    let relevant = Self.notes.filter { note in isRoot || command.usage.contains(note.prefix { $0 != " " }) }
    return lines + (relevant.isEmpty ? [] : [Line()])
      + relevant.flatMap { palette.paragraph($0, palette.secondary, width: width) }
  }

  private var groupedCommands: [Line] {
    let longestName = Command.listed.map { row(for: $0).0.count }.max() ?? 0
    return Command.groups.flatMap { group in
      let commands = group.commands().filter {
        !$0.isHidden && !$0.path.isEmpty && (listsAll || Self.everyday.contains($0.path.joined(separator: " ")))
      }
      return section(group.title, commands.map(row), nameWidth: longestName)
    }
  }

  private func row(for command: Command) -> (String, String) { (command.path.joined(separator: " "), command.summary) }

  private func lines(for intent: Intent) -> [Line] {
    let keys = intent.arguments.map {
      ($0.name, $0.expectation + $0.choices + ($0.notes.isEmpty ? "" : ". " + $0.notes))
    }
    return opening(intent.summary, usage: "transit intent \(intent.name) [JSON | -]") + section("Keys", keys) + [Line()]
      + palette.paragraph(intent.output.sentence { $0 }, width: width) + examples([intent.exampleCommand])
  }

  private func opening(_ summary: String, usage: String) -> [Line] {
    palette.paragraph(summary, width: width) + [Line(), Line("Usage: ", palette.text.bold) + Line(usage)]
  }

  private func section(_ title: String, _ rows: [(String, String)], nameWidth: Int? = nil) -> [Line] {
    let indent = (nameWidth ?? rows.map(\.0.count).max() ?? 0) + 2
    let body = rows.flatMap { palette.entry($0.0, $0.1, indent: indent, width: width - 2) }
    return rows.isEmpty ? [] : [Line(), Line(title, palette.text.bold)] + body.map { .spaces(2) + $0 }
  }

  private func examples(_ commands: [String]) -> [Line] {
    [Line(), Line(commands.count == 1 ? "Example" : "Examples", palette.text.bold)]
      + commands.map { Line("  transit " + $0) }
  }
}

extension Intent {
  /// The intent's example as a command, without the leading `transit`.
  var exampleCommand: String { "intent \(name) '\(example)'" }
}
