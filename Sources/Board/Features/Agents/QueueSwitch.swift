import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

extension Action {
  static let runQueue: Action = Action("run-queue", "start or stop the queue", keys: [])
}

extension Binding {
  /// Starts the queue. If that runs already, it offers to stop it.
  static var runQueue: Binding {
    let binding = Binding(.runQueue) { _, context in
      guard context.queue == .off else { return [.open(Menu("The queue is running", QueueSwitch.whileRunning))] }
      return [.suggest("Starting the queue…"), .request(QueueSwitch.start)]
    }
    return binding.unavailableInDemo().aboutAgents()
  }

  func unavailableInDemo() -> Binding {
    unavailable("The demo starts no agents, because they would work on sample tasks.") { $1.features.isDemo }
  }
}

/// The requests that start and stop the queue.
enum QueueSwitch {
  static var start: Request {
    request("the start of the queue") {
      try $0.start() ? "Started the queue. It goes on if you quit." : "The queue is running already."
    }
  }

  static var stop: Request {
    request("the end of the queue") {
      try $0.stop()
      return "Stopped the queue. Its agents go on."
    }
  }

  fileprivate static var whileRunning: [Menu.Entry] {
    let attach = Request(kind: .read("attach")) { try Directive.showingPane(with: $0.queue.attach()) }
    return [
      Menu.Entry(title: "stop the queue", directives: [.request(stop)]),
      Menu.Entry(title: "go to its window", directives: [.request(attach)]),
    ]
  }

  private static func request(_ name: String, _ work: @escaping @Sendable (QueueControl) throws -> String) -> Request {
    Request(kind: .write(name), timing: .refresh, lane: .network, reloadsData: true, isIncidental: true) {
      [.say(try work($0.queue))]
    }
  }
}

extension Directive {
  /// - Parameter command: The command that shows a tmux pane, or nil if tmux has switched to it.
  static func showingPane(with command: [String]?) -> [Directive] {
    command.map { [.effect(.launch(.program($0, named: "tmux")))] } ?? []
  }
}

extension Context {
  var queue: QueueControl.State { data.features.queue }

  /// What the top bar says of the queue. It is nil if the queue is off and empty.
  var queueLine: Line? {
    switch queue {
    case .running: Line("Queue running", palette.success)
    case .waiting(let wait):
      Line(wait.words, [.slots, .blocked].contains(wait.reason) ? palette.secondary : palette.warning)
    // Another machine may be running it.
    case .off:
      attention.queuedCount == 0
        ? nil : Line(data.settings.activeRemote == nil ? "Queue off" : "Queue off here", palette.warning)
    }
  }

  /// Why the queued tasks are not being started.
  var queueExplanation: String? {
    switch queue {
    case .running: nil
    case .waiting(let wait): wait.explanation
    case .off: "It is not running on this machine. Press \(key(.agentMenu)) to start it."
    }
  }
}
