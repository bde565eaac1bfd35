import TransitDomain
import TransitStore

/// What the runner sees of the tasks at one moment.
struct QueueState {
  /// A task that needs an agent.
  struct Candidate {
    let listed: ListedTask
    /// How often in a row its agent has crashed.
    let crashes: Int
    let skip: RunnerEvent.Skip?

    var isRestart: Bool { listed.task.work.claim != nil }
  }

  /// The unfinished tasks that have anything to do with agents, by id.
  private(set) var tasks: [UUID: ListedTask] = [:]
  /// The tasks to restart, followed by the queue in its order.
  private(set) var candidates: [Candidate] = []
  /// The agents that Transit has started here and that have not handed over. One that waits for an answer counts too.
  private(set) var busySlots: Int = 0
  private(set) var isAnyoneWorking: Bool = false
  /// The handoffs of agents that wait for the user, or are about to.
  private(set) var reviewCount: Int = 0
  /// For each client that has reached a usage limit, a task that it holds.
  private(set) var tasksAtLimit: [String: TaskSummary] = [:]
  /// When a reservation ends, which no write announces.
  private(set) var nextChance: Timestamp?

  /// - Parameter projectIDs: The projects to take tasks from. If it is empty, that is all of them.
  init(_ snapshot: Snapshot, projectIDs: Set<UUID>, starter: StartService) throws {
    let projects = try snapshot.projects()
    try snapshot.forEachTask(includingFinished: false) { task in
      guard !task.work.isEmpty, let project = projects[task.projectID], !project.isArchived else { return }
      tasks[task.id] = ListedTask(task: task, project: project, now: snapshot.now)
    }
    let inOrder = TaskSummary.inQueueOrder(in: .local)
    var queued: [Candidate] = []
    for listed in tasks.values.sorted(by: { inOrder($0.task, $1.task) }) {
      let isWanted = projectIDs.isEmpty || projectIDs.contains(listed.project.id)
      // The work may yet go back to its agent, or free the tasks that come after it.
      if isWanted, snapshot.chores[listed.task.id] != nil { isAnyoneWorking = true }
      if listed.task.status.isHandoff {
        reviewCount += isWanted && listed.task.work.claim != nil && listed.task.pullRequestApproval == nil ? 1 : 0
      } else if let claim = listed.task.work.claim {
        follow(claim, on: listed, mayRestart: isWanted, starter)
      } else if let reserved = listed.task.work.reservation(at: snapshot.now) {
        nextChance = min(nextChance ?? reserved.until, reserved.until)
        if starter.isOwn(reserved.claim) {
          busySlots += 1
          isAnyoneWorking = true
        }
      } else if let entry = listed.task.work.queue, isWanted {
        let blocked = listed.task.isBlocked ? RunnerEvent.Skip.blocked(listed.task.prerequisites.unmet) : nil
        let skip = entry.isByAgent ? .queuedByAgent : blocked
        queued.append(Candidate(listed: listed, crashes: 0, skip: skip))
      }
    }
    candidates += queued
  }

  private mutating func follow(_ claim: Claim, on listed: ListedTask, mayRestart: Bool, _ starter: StartService) {
    if claim.pause?.reason == .limit, claim.knownUntil == nil { tasksAtLimit[claim.agent.shortName] = listed.task }
    guard starter.isOwn(claim) else { return }
    let run = starter.files.agent(of: claim.handle)?.run
    guard run?.isOver ?? true else {
      busySlots += 1
      // A window that is recording a crash is about to need a restart.
      if [.working, .permission].contains(listed.agentState) || run?.phase == .crashed { isAnyoneWorking = true }
      return
    }
    // The run may have ended since the task was read. Its agent then counts as working and keeps its slot until the next
    // look, so that no other task starts ahead of its restart or before its failure is counted.
    guard claim.agent.hasEnded else {
      busySlots += 1
      isAnyoneWorking = true
      return
    }
    guard mayRestart, listed.task.work.question == nil, run?.deservesRestart ?? true else { return }
    candidates.append(Candidate(listed: listed, crashes: run?.crashes ?? 0, skip: nil))
  }
}
