import JSONKit
import SystemKit
import TransitCore
import TransitIntents

extension Command {
  static let toolCommands: [Command] = [
    Command(
      "intent", "Run a JSON intent for a script; - reads standard input, and NAME --help lists its keys",
      operands: [
        Operand(name: "NAME", values: .words(Intent.all.map(\.name))), Operand(name: "JSON", isRequired: false),
      ],
      examples: Intent.all.map(\.exampleCommand)
    ) { call in
      let intent = try Intent.named(call.operands[0])
      let given = call.operands.dropFirst().first ?? "{}"
      let bytes = given == "-" ? try call.request() : Array(given.utf8)
      let input: JSON
      do { input = try JSON(parsing: bytes) } catch { throw TransitError.invalid("The input is not JSON: \(error).") }
      try call.console.print(intent.run(input, for: Caller(workspace: call.workspace)).value)
    },
    Command("mcp", "Serve the intents to an agent over MCP, on standard input and output", examples: ["mcp"]) { call in
      try call.frontEnds.mcp(call.workspace)
    },
    Command(
      "completions", "Print the completion script for a shell",
      operands: [Operand(name: "SHELL", values: .words(Completion.Shell.allCases.map(\.rawValue)))],
      examples: ["completions bash > ~/.local/share/bash-completion/completions/transit"]
    ) { call in
      let shell: Completion.Shell = try call.choice(call.operands[0])
      try call.console.print(shell.script)
    },
    Command(
      "help", "Show help for a command",
      operands: [Operand(name: "COMMAND", isRequired: false), Operand(name: "SUBCOMMAND", isRequired: false)],
      examples: ["help sync setup"]
    ) { call in
      try call.console.print(Help.lines(for: CommandLineReading(call.operands), console: call.console))
    },
    Command(
      "complete", "Print what may come next, for the completion scripts",
      options: [
        Option(
          "word", value: "WORD", repeatable: true, required: true, help: "the words so far, the unfinished one last")
      ],
      examples: [], hidden: true
    ) { call in
      try call.console.print(
        Completion.candidates(after: call.reading.options["word"] ?? []).map { $0 + "\n" }.joined())
    },
    Command("reference", "Print a generated page", operands: [Operand(name: "PAGE")], examples: [], hidden: true) {
      call in
      let page: Reference.Page = try call.choice(call.operands[0])
      try call.console.print(Reference.text(of: page, keys: call.frontEnds.keyReference))
    },
  ]
}
