import TransitDomain

/// The tasks that the runner could not start, and when it tries them again.
///
/// A try launches git. So however many tasks are refused, only a few of each project are tried in each round.
struct Refusals {
  private struct Refusal {
    let error: TransitError
    let task: TaskSummary
    let at: Timestamp
  }

  /// The milliseconds between two rounds.
  private static let pause: Int = 5000
  private static let triesPerProject: Int = 2

  private var all: [UUID: Refusal] = [:]
  private var due: Set<UUID> = []
  private var lastRound: Timestamp?

  var nextRound: Timestamp? { all.isEmpty ? nil : lastRound?.adding(milliseconds: Self.pause) }

  subscript(task: UUID) -> TransitError? { all[task]?.error }

  func allows(_ task: UUID) -> Bool { all[task] == nil || due.contains(task) }

  /// Forgets the tasks that have left the queue or were changed, and picks those to try if a round is due.
  mutating func update(for queued: [TaskSummary], at now: Timestamp) {
    let changed = Dictionary(queued.map { ($0.id, $0.changed) }) { $1 }
    all = all.filter { changed[$0.key] == $0.value.task.changed }
    guard all.isEmpty || lastRound.map({ abs(now - $0) >= Self.pause }) ?? true else { return }
    lastRound = now
    let byProject = Dictionary(grouping: all.values.sorted { $0.at < $1.at }, by: \.task.projectID)
    due = Set(byProject.values.flatMap { $0.prefix(Self.triesPerProject) }.map(\.task.id))
  }

  mutating func add(_ error: TransitError, for task: TaskSummary, at now: Timestamp) {
    all[task.id] = Refusal(error: error, task: task, at: now)
    due.remove(task.id)
  }

  /// What has kept one task from starting may have kept the others of its project too.
  mutating func noteStart(of task: TaskSummary) {
    guard let mended = all.removeValue(forKey: task.id) else { return }
    all = all.filter { $0.value.error != mended.error }
  }
}
