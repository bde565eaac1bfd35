import TransitDomain
import TransitStore

/// Makes a task's steps agree with its approved spec, and its status with its steps.
///
/// An approval only records the spec. All else follows from comparing that with the tasks, so it does not matter whether the
/// approval was made here or elsewhere, on two machines at once, or was undone or overruled.
struct StepSettling {
  private let parent: StoredTask
  private let transaction: Transaction
  private let numbers: DisplayIDAllocator

  private var listed: [UUID] { parent.summary.stepIDs }

  init(of parent: StoredTask, in transaction: Transaction, numbers: DisplayIDAllocator) {
    self.parent = parent
    self.transaction = transaction
    self.numbers = numbers
  }

  /// - Parameter suspects: Tasks that may be steps which the spec no longer has.
  func run(suspecting suspects: [UUID]) throws {
    let steps = try summaries(listed)
    let former = try summaries(suspects + steps.values.flatMap(\.after)).values.filter {
      $0.planning.stepOf == parent.id && !listed.contains($0.id)
    }
    for step in former {
      // Work that has begun stays, as a task of its own.
      let isUntouched = step.status == .idea && step.work.liveClaim == nil
      try write([.stepOf(nil)] + (isUntouched ? [.deleted(true)] : []), to: step)
    }
    guard let spec = parent.summary.planning.approved else { return }
    var previous = parent.summary.after
    for proposed in spec.steps {
      let links = previous.map { TaskField.after($0, true) }
      if let step = steps[proposed.id] {
        let stale = step.after.filter { former.position(of: $0) != nil }.map { TaskField.after($0, false) }
        if step.planning.stepOf != parent.id {
          try write(
            [.stepOf(parent.id), .deleted(false)] + stale + links
              + (step.status == .idea && step.isDeleted ? [.work(.queue)] : []), to: step)
        } else if !stale.isEmpty {
          try write(stale + links, to: step)
        }
      } else {
        try create(proposed, at: spec.date, adding: links)
      }
      previous = [proposed.id]
    }
    try followSteps()
  }

  /// The first change is the same on every machine, and the clocks lie before those of any edit. So a machine that creates the
  /// step a second time changes nothing.
  private func create(_ step: Spec.Step, at date: Timestamp, adding links: [TaskField]) throws {
    var task = TaskSummary(id: step.id, name: step.name, projectID: step.project, created: date)
    task.description = step.description
    task.planning.stepOf = parent.id
    let clock = Change.clock(after: 0, at: date)
    let inherited: [TaskField] =
      [.type(parent.summary.type)]
      + [PlanKey.priority, .milestone].compactMap { key in
        parent.summary.metadata[key.rawValue].map { .metadata(key.rawValue, $0) }
      }
    let first = Change(
      id: UUID(naming: "step " + step.id.text), clock: clock, date: date, author: .transit,
      content: .task(step.id, task.fields + [.work(.queue)]))
    let number = try numbers.number(in: transaction).map { [TaskField.number($0)] } ?? []
    transaction.stage(first, isPulled: false)
    transaction.stage(
      Change(
        clock: clock + 1, date: transaction.now, author: .transit, content: .task(step.id, number + links + inherited)),
      isPulled: false)
  }

  /// Finishes the parent after its last step, and takes that back if a step is reopened.
  private func followSteps() throws {
    let task = parent.summary
    guard !listed.isEmpty, !task.isDeleted else { return }
    let states = task.prerequisites.steps.map(\.state)
    if !task.isClosed, states.allSatisfy({ $0 == .met }) { return try move(to: .done) }
    guard task.status == .done, states.contains(.open) || states.contains(.unmerged),
      try parent.detail().task.changes.last(where: { $0.newStatus != nil })?.author == .transit
    else { return }
    try move(to: .inProgress)
  }

  private func move(to status: Status) throws {
    try write(TaskEdit(status: status).fields(for: parent.summary, in: transaction), to: parent.summary)
  }

  private func write(_ fields: [TaskField], to task: TaskSummary) throws {
    let writer = try TaskWriter(transaction)
    try writer.stage(writer.validate(fields, for: task), by: .transit)
  }

  private func summaries(_ ids: [UUID]) throws -> [UUID: TaskSummary] {
    try transaction.snapshot.histories(Set(ids)).compactMapValues(\.summary)
  }
}

extension TaskService {
  /// Does what is left to do about steps, for example after a sync or a crash.
  package func settleSteps() throws(TransitError) {
    var unsettled: [TaskSummary] = []
    try store.read { try $0.forEachTask(includingFinished: false) { if $0.hasUnsettledSteps { unsettled.append($0) } } }
    try settleSteps(of: unsettled)
  }

  /// Follows a write that may have approved steps, taken that back, or finished one.
  func settlingSteps(after outcomes: [Outcome]) -> [Outcome] {
    let written = outcomes.filter {
      $0.change?.sets(.status) == true || $0.change?.sets(.approved) == true || $0.change?.context.code != nil
    }
    do { try settleSteps(of: written.flatMap { [$0.before, $0.after.summary] }) } catch {
      // The write is saved, and the next look of a board or a runner does the rest.
    }
    return outcomes
  }

  /// - Parameter tasks: Steps, or tasks that have or had steps.
  private func settleSteps(of tasks: [TaskSummary]) throws(TransitError) {
    var suspects: [UUID: [UUID]] = [:]
    for task in tasks where task.hasLinks {
      if let parent = task.planning.stepOf { suspects[parent, default: []].append(task.id) }
      if !task.stepIDs.isEmpty { suspects[task.id, default: []] += task.stepIDs }
    }
    guard !suspects.isEmpty else { return }
    try store.write { transaction in
      let snapshot = transaction.snapshot
      for history in try snapshot.histories(Set(suspects.keys)).values {
        guard let parent = StoredTask(history, among: try snapshot.projectsWithDeleted(), at: transaction.now) else {
          continue
        }
        try StepSettling(of: parent, in: transaction, numbers: numbers).run(suspecting: suspects[parent.id] ?? [])
      }
    }
  }
}

extension Snapshot {
  /// Throws if an agent has begun one of a task's steps, so that their approval cannot be undone.
  func checkNoStepHasBegun(of task: TaskSummary) throws {
    for step in try tasks(Set(task.stepIDs)).values {
      guard let agent = Conversation(step).latestAgent else { continue }
      throw TransitError.conflict(
        .cannotUndoAfterAgent(agent, isClaim: true, holdsTask: false), task: step.summary.label)
    }
  }
}
