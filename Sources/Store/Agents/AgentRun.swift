import JSONKit
import SystemKit
import TransitDomain

/// One start of an agent's program by Transit.
package struct AgentRun: Equatable, Sendable {
  package enum Phase: String, Sendable {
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
  package var phase: Phase = .opening
  /// The end of what the window showed when the agent stopped. It may hold secrets, so it stays on this machine.
  package var lastLines: String?
  private var ownerID: Int = 0
  private var ownerStart: Int = 0

  /// Returns a run that this process owns.
  package init(started: Timestamp, earlierCrashes: Int) {
    id = UUID()
    self.started = started
    self.earlierCrashes = earlierCrashes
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

  package mutating func takeOver() {
    ownerID = RunningProcess.current?.id ?? 0
    ownerStart = RunningProcess.current?.start ?? 0
  }

  package mutating func end(as phase: Phase) {
    self.phase = phase
    ownerID = 0
  }
}

extension AgentRun {
  init?(json: JSON) {
    guard let id = json["id"].uuid, let started = json["started"].timestamp,
      let phase = json["phase"].string.flatMap(Phase.init)
    else { return nil }
    self.id = id
    self.started = started
    self.phase = phase
    earlierCrashes = json["crashes"].int ?? 0
    lastLines = json["lastLines"].string
    ownerID = json["owner"].int ?? 0
    ownerStart = json["ownerStart"].int ?? 0
  }

  var json: JSON {
    [
      "id": JSON(id), "started": .string(started.preciseText), "phase": .string(phase.rawValue),
      "crashes": .int(earlierCrashes), "lastLines": JSON(lastLines), "owner": .int(ownerID),
      "ownerStart": .int(ownerStart),
    ]
  }
}
