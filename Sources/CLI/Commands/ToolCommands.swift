import JSONKit
import SystemKit
import TransitAPI
import TransitApplication
import TransitDomain

extension Command {
  static let intentName: Parameter<String> = .operand(.text("NAME", completing: .words { Intent.all.map(\.name) }))

  static var toolCommands: [Command] { [intent, mcp, completions, help, complete, reference] }

  var isIntent: Bool { path == ["intent"] }

  private static var intent: Command {
    let text = Parameter.optionalOperand(.text("JSON"))
    return Command(
      "intent", "Run an operation with JSON input and output; NAME --help lists its keys",
      takes: [intentName.form, text.form], examples: Intent.all.map(\.exampleCommand)
    ) { call in
      let intent = try Intent.named(call[intentName])
      let given = try call[text] ?? "{}"
      let bytes = given == "-" ? try File.standardInput.readRequest() : Array(given.utf8)
      let input: JSON
      do { input = try JSON(parsing: bytes) } catch {
        throw TransitError.badArgument(.notJSON(reason: String(describing: error)))
      }
      let first = try intent.run(input, for: Connection(workspace: call.workspace))
      let answer = try first.wait.map { try $0.run(WaitLimit(until: $0.deadline)) } ?? first
      if let list = answer.list { return try call.console.print(list) }
      guard intent.effect != .reads else { return try call.console.print(answer.value) }
      call.afterSaving { try call.console.print(answer.value) }
    }
  }

  private static var mcp: Command {
    Command("mcp", "Run the MCP server for an agent, on standard input and output", examples: ["mcp"]) { call in
      try call.frontEnds.mcp(call.workspace)
    }
  }

  private static var completions: Command {
    let shell = Parameter<Completion.Shell>.operand(.choice("SHELL"))
    return Command(
      "completions", "Print the completion script for a shell", takes: [shell.form],
      examples: ["completions bash > ~/.local/share/bash-completion/completions/transit"]
    ) { call in
      try call.console.print(call[shell].script)
    }
  }

  private static var help: Command {
    let command = Parameter.optionalOperand(.text("COMMAND"))
    let subcommand = Parameter.optionalOperand(.text("SUBCOMMAND"))
    let all = Parameter.flag("all", help: "list every command")
    return Command(
      "help", "Show help for a command", takes: [command.form, subcommand.form, all.form], examples: ["help sync setup"]
    ) {
      call in
      let words = try [call[command], call[subcommand]].compactMap { $0 }
      try call.console.print(Help.lines(for: CommandLineReading(words), console: call.console, listsAll: call[all]))
    }
  }

  private static var complete: Command {
    let words = Parameter.repeated(
      "word", .text("WORD"), required: true, help: "the words so far, the unfinished one last")
    return Command(
      "complete", "Print what may come next, for the completion scripts", takes: [words.form], examples: [],
      hidden: true
    ) { call in
      try call.console.print(Completion.candidates(after: call[words]).map { $0 + "\n" }.joined())
    }
  }

  private static var reference: Command {
    let page = Parameter<Reference.Page>.operand(.choice("PAGE"))
    return Command("reference", "Print a generated page", takes: [page.form], examples: [], hidden: true) { call in
      try call.console.print(Reference.text(of: call[page], keys: call.frontEnds.keyReference))
    }
  }
}
