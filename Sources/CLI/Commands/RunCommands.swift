import JSONKit
import SystemKit
import TerminalKit
import TransitAPI
import TransitApplication
import TransitDomain
import TransitPresentation

extension Command {
  private static let agent: Parameter<String?> = .option(
    "agent", .text("NAME"), help: "claude, codex, or one of your own from config.yml")

  static var start: Command {
    let tasks = Parameter.operands(.task, required: true)
    return Command(
      "start", "Start an agent on each task, in its own worktree and tmux window",
      takes: [tasks.form, agent.form, Common.job.form],
      examples: ["start 42 43", "start 42 --agent codex", "start 42 --plan"]
    ) { call in
      let starter = call.workspace.starter
      let ids = try call[tasks].map { try call.workspace.tasks.summary($0).id }
      let name = try call[agent]
      // Every window opens before any is waited for, so that slow `prepare` commands run side by side.
      let attempts = ids.map { id in Result { try starter.start(.id(id), agent: name, job: call[Common.job]) } }
      var rows: [JSON] = []
      var errors: [any Error] = []
      for attempt in attempts {
        do {
          let started = try attempt.get()
          let task = try starter.awaitRunning(started)
          rows.append(AgentJSON.started.json((started, task)))
          let folder = task.worktree.map { " in " + $0 } ?? ""
          if !call.wantsJSON { call.confirm(.null, "Started \(started.agent) on \(task.fullLabel)\(folder)") }
        } catch {
          errors.append(error)
        }
      }
      for error in errors.dropLast() { call.console.note("transit: " + TransitError(error).shellHint) }
      if let error = errors.last { throw error }
      call.confirm(rows.count == 1 ? rows[0] : .array(rows), [])
    }
  }

  static var run: Command {
    let defaults = Runner.Options()
    let count = Parameter.option(
      "agents", short: "n", .count, help: "how many agents work at once; by default \(defaults.agentCount)")
    let projects = Parameter.repeated("project", short: "p", .project(), help: "only this project's tasks")
    let reviews = Parameter.option(
      "reviews", .count, help: "pause while this many tasks wait for your review; by default \(defaults.reviewLimit)")
    let once = Parameter.flag("once", help: "exit when no agent is working and no more tasks can start")
    return Command(
      "run", "Keep agents working on the queue",
      takes: [count.form, projects.form, agent.form, reviews.form, once.form],
      examples: ["run -n 4", "run -p Orbit --agent codex --once"]
    ) { call in
      var options = defaults
      options.agentCount = try call[count] ?? options.agentCount
      options.reviewLimit = try call[reviews] ?? options.reviewLimit
      options.projects = try call[projects]
      options.agent = try call[agent]
      options.endsWhenIdle = try call[once]
      var runner = Runner(call.workspace.starter, options: options) { event in
        let text = event.sentence(endsWhenIdle: options.endsWhenIdle)
        let now = call.workspace.now
        let line = Line(call.when.zone.clockText(now) + "  ", call.console.palette.secondary) + Line(text)
        // The agents need the runner more than you need its log, so it goes on if it cannot print.
        do { try call.answer(["date": .string(now.text), "text": .string(text)], [line]) } catch {
          guard !error.isClosedPipe else { return }
          call.console.note("transit: Still running, but standard output failed (\(error)). \(text)")
        }
      }
      try runner.run()
    }
  }

  static var shell: Command {
    let task = Parameter.operand(.task)
    let words = Parameter.operands(.text("COMMAND"))
    return Command(
      "shell", "Open a shell, or run a command, in a task's worktree; make that if needed",
      takes: [task.form, words.form],
      examples: ["shell 42", "shell 42 -- make test"]
    ) { call in
      let command = try call[words]
      let (program, folder) = try call.workspace.shells.program(
        command, on: call[task], by: call.workspace.actor(), saying: call.console.note)
      if command.isEmpty { call.console.note("You are in \(folder). Type exit to go back.") }
      Signals.ignoreKeyboard()
      let status = try program.runInForeground()
      // A shell ends with the status of the last command that was typed, which is no failure of this one.
      if status != 0, !command.isEmpty { throw CommandLineTool.Exit(status: status) }
    }
  }

  static var enterWindow: Command {
    let file = Parameter.operand(.text("FILE"))
    let words = Parameter.operands(.text("WORD"), required: true)
    return Command(
      "enter-window", "Run a command with a saved environment", takes: [file.form, words.form], examples: [],
      hidden: true
    ) {
      try OwnWindow.enter(running: $0[words], withEnvironmentIn: $0[file])
    }
  }

  static var window: Command {
    let handle = Parameter.operand(.text("HANDLE"))
    let run = Parameter.operand(.text("RUN"))
    return Command("window", "Run a started agent", takes: [handle.form, run.form], examples: [], hidden: true) {
      call in
      try AgentWindow(handle: call[handle], starter: call.workspace.starter)?.run(
        UUID(text: call[run]), saying: call.console.note)
    }
  }
}
