import SystemKit
import TransitDomain

/// One start of an agent's program by Transit.
package struct AgentRun: Equatable, Sendable {
  package enum Phase: String, Sendable, StoredValue {
    /// The task is being claimed, and its window opened.
    case opening
    /// The window is making the worktree ready.
    case preparing
    case running
    /// The program has ended while the task was waiting for the user.
    case paused
    /// The program has ended in a way that another start would not mend.
    case quit
    case crashed
  }

  package let id: UUID
  package let started: Timestamp
  /// How often in a row the agent had crashed before this start.
  package let earlierCrashes: Int
  /// The task's number in the agent's prompt. Sync may give the task another one.
  package let number: Int?
  package var phase: Phase = .opening
  /// The end of what the window showed when the agent stopped. It may hold secrets, so it stays on this machine.
  package var lastLines: String?
  private var ownerID: Int = 0
  private var ownerStart: Int = 0

  /// Returns a run that this process owns.
  package init(started: Timestamp, earlierCrashes: Int, number: Int?) {
    id = UUID()
    self.started = started
    self.earlierCrashes = earlierCrashes
    self.number = number
    takeOver()
  }

  /// Whether the process that answers for the run has ended. That is whoever starts it at first, and then its window.
  package var isOver: Bool { RunningProcess(id: ownerID)?.start != ownerStart }

  /// How often in a row the agent has crashed, given that this run is over. A window that was closed counts as a crash.
  package var crashes: Int {
    switch phase {
    case .opening: earlierCrashes
    case .paused: 0
    case .preparing, .running, .quit, .crashed: earlierCrashes + 1
    }
  }

  /// Whether a runner starts the agent again once this run is over. It does so after one crash, but not after two.
  package var deservesRestart: Bool { phase != .quit && crashes <= 1 }

  package mutating func takeOver() {
    ownerID = RunningProcess.current?.id ?? 0
    ownerStart = RunningProcess.current?.start ?? 0
  }

  package mutating func end(as phase: Phase) {
    self.phase = phase
    ownerID = 0
  }
}

extension AgentRun: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    id = try stored("id", \.id)
    started = try stored("started", \.started)
    phase = try stored("phase", \.phase)
    earlierCrashes = try stored("crashes", \.earlierCrashes)
    number = try stored("number", \.number)
    lastLines = try stored("lastLines", \.lastLines)
    ownerID = try stored("owner", \.ownerID)
    ownerStart = try stored("ownerStart", \.ownerStart)
  }
}
