import TerminalKit
import TransitApplication
import TransitDomain

extension Action {
  static let agentMenu: Action = Action("agent-menu", "choose what an agent does", ".")
  static let queue: Action = Action("queue", "queue for agents, or unqueue", "A")
  static let attach: Action = Action("attach", "go to its agent's pane", "T")
  static let agents: Action = Action("agents", "show agents and the queue", "@")
  static let chain: Action = Action("chain", "put marked tasks in order", "C")
  static let start: Action = Action("start", "start an agent on it", "W")
  static let plan: Action = Action("plan", "ask an agent to plan it", "P")
  static let shell: Action = Action("shell", "open a shell in its worktree", keys: [])
  static let release: Action = Action("release", "take it from its agent", "X")
}

/// The bindings that queue and release tasks. They work the same in every view that shows tasks.
extension Binding where Owner: TaskSelecting {
  /// Lists all that can be done with an agent on the task now.
  static var agentMenu: Binding {
    let binding = Binding(.agentMenu) { owner, context in
      let task = owner.task
      let isOpen = owner.hasMarks || task.map { !$0.status.isTerminal && !$0.status.isHandoff } == true
      let isFree =
        isOpen && task?.stepIDs.isEmpty != false
        && (owner.hasMarks || task?.work.claim == nil || task?.isStalled(at: context.now) == true)
      let choices: [(title: String, binding: Binding, applies: Bool)] = [
        ("start an agent now", start, isFree), (Action.plan.title, plan, isFree),
        (task?.work.isQueuedByUser == true ? "take out of the queue" : "queue for agents", queue, isFree),
        ("go to its agent's pane", attach, true),
        (task?.canBeDismissed == true ? "dismiss" : "take it from its agent", release, true),
        ("put the marked tasks in order", chain, true),
        (Action.shell.title, shell, !owner.hasMarks && task.map { !$0.isClosed || $0.isUnmerged } == true),
        ("start the queue", runQueue, context.queue == .off),
      ]
      let stop =
        context.queue == .off ? [] : [Menu.Entry(title: "stop the queue", directives: [.request(QueueSwitch.stop)])]
      let entries =
        choices.filter { $0.applies && $0.binding.unavailableReason(owner, context) == nil }
        .map { Menu.Entry($0.title, performing: $0.binding.row.actions[0]) } + stop
      return [
        entries.isEmpty
          ? .say("An agent has nothing to do on this task.")
          : .open(Menu(owner.targets.isEmpty ? "Agents" : "Agent for \(owner.targets.label)", entries))
      ]
    }
    return binding.aboutAgents().hinted("agent") { owner, context in
      context.hasAgents && (owner.hasMarks || owner.task?.status.isTerminal == false)
    }
  }

  static var queue: Binding {
    let binding = Binding(.queue) { owner, _ in
      let tasks = owner.targets
      return [.request(.respond(tasks.allSatisfy(\.work.isQueuedByUser) ? .unqueue : .queue, to: tasks))]
    }
    return binding.needingTargets().aboutAgents().hinted("confirm") { owner, _ in owner.task?.work.isProposed == true }
  }

  static var start: Binding {
    let binding = Binding(.start) { owner, _ in
      let tasks = owner.targets.sorted(by: TaskSummary.inNumberOrder)
      let isUndecided = tasks.contains {
        $0.isInPlanningColumns && !$0.status.isHandoff && $0.job == .build && $0.planning.approved == nil
      }
      guard isUndecided else { return Directive.starting(tasks, for: nil) }
      let entries = [
        Menu.Entry(
          title: "plan it, for you to approve", action: .plan, directives: Directive.starting(tasks, for: .plan)),
        Menu.Entry(title: "build it now", action: .start, directives: Directive.starting(tasks, for: .build)),
      ]
      return [.open(Menu("\(tasks.label) \(tasks.count == 1 ? "has" : "have") no approved spec", entries))]
    }
    return binding.needingTargets()
      .unavailableInDemo().aboutAgents()
  }

  static var plan: Binding {
    Binding(.plan) { owner, _ in Directive.starting(owner.targets.sorted(by: TaskSummary.inNumberOrder), for: .plan) }
      .needingTargets().unavailableInDemo().aboutAgents()
  }

  static var shell: Binding {
    onTask(.shell) { _, task, _ in
      [
        .request(
          Request(kind: .read("shell")) {
            [.effect(.launch(.program($0.shells.command(for: task), named: "transit shell")))]
          })
      ]
    }.aboutAgents()
  }

  static var chain: Binding {
    let binding = Binding(.chain) { owner, _ in
      let tasks = owner.targets
      return [
        .request(
          .write("the chain of \(tasks.label)") { [.tasksWritten(try $0.tasks.chain(tasks, by: $0.actor()), .edit)] })
      ]
    }
    return binding.aboutAgents().unavailable("Mark two or more tasks first.") { owner, _ in owner.targets.count < 2 }
  }

  static var attach: Binding {
    let binding = onTask(.attach) { _, task, _ in
      let request = Request(kind: .read("attach")) { workspace in
        try Directive.showingPane(with: workspace.agents.attach(to: .id(task.id)))
      }
      return [.request(request)]
    }
    return binding.unavailable("No agent holds the task.") { owner, _ in owner.task?.work.liveClaim == nil }
      .aboutAgents()
  }

  /// For a task that was given up, proposed, overruled or not merged, or has comments on its pull request, the same key takes the item out of the inbox.
  static var release: Binding {
    let binding = Binding(.release) { owner, _ in
      [.request(.respond(owner.targets.allSatisfy(\.canBeDismissed) ? .dismiss : .release, to: owner.targets))]
    }
    return binding.needingTargets()
      .unavailable("No agent holds the task.") { owner, _ in
        owner.task?.work.claim == nil && owner.task?.canBeDismissed != true && !owner.hasMarks
      }
      .hinted("dismiss") { owner, _ in owner.task?.canBeDismissed == true }.aboutAgents()
  }
}

extension TaskSummary {
  fileprivate var canBeDismissed: Bool {
    work.givenUp != nil || work.isProposed || !deadSteps.isEmpty || !work.overruled.isEmpty || isUnmerged
      || !unseenOnGitHub.isEmpty
  }
}

extension Directive {
  fileprivate static func starting(_ tasks: [TaskSummary], for job: AgentJob?) -> [Directive] {
    [.suggest("Starting \(tasks.label)…")] + tasks.map { .request(.start($0, for: job)) }
  }
}

extension Request {
  /// Starts an agent. If its worktree cannot be made ready, the task comes back through the inbox.
  fileprivate static func start(_ task: TaskSummary, for job: AgentJob?) -> Request {
    var request = Request.write("the start of \(task.fullLabel)") { workspace in
      let agent = try workspace.starter.start(.id(task.id), job: job).agent
      return [
        .say(
          job ?? task.job == .plan
            ? "Asked \(agent) to plan \(task.fullLabel)" : "Started \(agent) on \(task.fullLabel)")
      ]
    }
    request.lane = .network
    request.timing = .refresh
    return request
  }
}
