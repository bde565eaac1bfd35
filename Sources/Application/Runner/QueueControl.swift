import SystemKit
import TransitDomain
import TransitStore

/// Starts and stops the runner for the board. The runner has a tmux window of its own, and outlives the board.
package struct QueueControl: Sendable {
  package enum State: Equatable, Sendable {
    case off
    case running
    case waiting(QueueWait)
  }

  let starter: StartService

  private var places: Places { starter.store.places }
  private var runners: [RunnerStatus] { RunnerStatus.all(in: places) }

  /// How the runners of this machine are doing, however they were started.
  package var state: State {
    let runners = runners
    return runners.isEmpty ? .off : runners.compactMap(\.wait).first.map(State.waiting) ?? .running
  }

  /// Returns false if a runner was there already.
  package func start() throws -> Bool {
    try starter.checkCanRun(agent: nil)
    return try places.underLock(named: "queue") {
      guard runners.isEmpty else { return false }
      try FileSystem.makeDirectory(places.agents)
      let file = places.agents + "/queue.environment"
      let started = Result {
        try OwnWindow.open(named: "queue", running: ["run"], in: places, file: file)
        guard waitUntil({ !runners.isEmpty }) else { throw TransitError.cannotStart(.runnerEnded) }
      }
      try FileSystem.remove(file)
      try started.get()
      return true
    }
  }

  /// Ends each runner on this machine. The agents go on.
  package func stop() throws {
    let stopped = runners
    for runner in stopped { runner.process?.terminate() }
    guard waitUntil({ stopped.allSatisfy { $0.process == nil } }) else {
      throw TransitError.system("the runner has not ended. It may be suspended in its terminal")
    }
  }

  /// Goes to the runner's pane.
  /// - Returns: The command that shows the pane, or nil if tmux has switched to it.
  package func attach() throws -> [String]? {
    guard let pane = runners.compactMap(\.pane).first else { throw TransitError.cannotReach(.noRunnerPane) }
    return try Tmux.show(pane)
  }

  private func waitUntil(_ condition: () -> Bool) -> Bool {
    let limit = Deadline(after: .seconds(15))
    while !condition(), !limit.hasPassed { Deadline(after: .milliseconds(5)).sleep() }
    return condition()
  }
}
