import JSONKit
import SystemKit
import TransitApplication
import TransitDomain

extension Command {
  static var hook: Command {
    let watch = Parameter.flag("watch", help: nil)
    return Command(
      "hook", "Receive an event from Claude Code or Codex; setup installs this", takes: [watch.form],
      examples: ["hook < event.json"]
    ) { call in
      let answer: HookAnswer
      let event: JSON
      do {
        event = try JSON(parsing: File.standardInput.readToEnd())
        guard let known = HookEvent(event, isWatch: try call[watch]) else { return }
        answer = try call.workspace.waiting { $0.length < known.lockWaitLimit }.hooks.receive(known)
      } catch {
        // A client shows a hook's failure to its user, or acts on it. Saying nothing leaves the client as it would be
        // without Transit, so a request for permission stays with its terminal.
        return
      }
      try reply(answer, to: event, on: call.console)
    }
  }

  static var notify: Command {
    Command("notify", "Run the notify command for new inbox items", examples: [], hidden: true) {
      try $0.workspace.notifier.run()
    }
  }

  static var attach: Command {
    let task = Parameter.operand(.task)
    return Command("attach", "Go to the tmux pane of a task's agent", takes: [task.form], examples: ["attach 42"]) {
      call in
      guard let command = try call.workspace.agents.attach(to: call[task]) else { return }
      let status = try ChildProcess(command).runInForeground()
      if status != 0 { throw TransitError.programFailed(name: "tmux", status: status) }
    }
  }

  private static func reply(_ answer: HookAnswer, to event: JSON, on console: Console) throws {
    func print(_ key: String, _ value: JSON) throws {
      try console.print(
        ["hookSpecificOutput": .object(["hookEventName": event["hook_event_name"], key: value])] as JSON)
    }
    switch answer {
    case .nothing: break
    case .allow(let input): try print("decision", .sparse(["behavior": "allow", "updatedInput": input ?? .null]))
    case .deny(let text): try print("decision", ["behavior": "deny", "message": .string(text)])
    case .context(let text): try print("additionalContext", .string(text))
    case .wake(let text):
      console.note(text)
      throw CommandLineTool.Exit(status: 2)
    }
  }
}
