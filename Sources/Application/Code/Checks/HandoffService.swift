import GitKit
import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// Pushes and checks a task's code after it has been handed over, and sends it back if it fails or conflicts. It runs in a
/// process of its own, so that the agent does not wait and no board has to be open.
package struct HandoffService: Sendable {
  /// How often in a row work goes back to the agent before it is left to the user.
  private static let sendBackLimit: Int = 2

  let tasks: TaskService
  let review: ReviewService

  /// Starts the process, if the project has anything for it to do.
  /// - Parameter chore: The process keeps it going until it ends.
  static func start(for task: TaskSummary, in project: Project, as chore: File?, store: Store, sync: SyncService) {
    do {
      let settings = try store.checkedSettings(of: project)
      guard settings.pushes || chore != nil || (settings.check != nil && task.status == .readyForReview) else { return }
      try sync.command(["after-handoff", task.id.text]).startDetached(input: chore)
    } catch {
      // The handoff is saved. The review says that the check has not run, and a merge runs it.
    }
  }

  /// Starts the checks again that were cut short on this machine, for example by a reboot. Other machines wait for their results.
  package func resumeChecks(among known: [TaskSummary]) throws {
    for task in known where task.status == .readyForReview && task.work.code.awaitsCheck && review.isLocal(task) {
      let found = try tasks.detail(.id(task.id), includingDeleted: true)
      guard found.task.summary.work.chore == nil, found.task.summary.work.code.awaitsCheck else { continue }
      tasks.didHandOver(task, found.project, try ChoreFiles(in: tasks.store.places).begin(.checking, on: task.id))
    }
  }

  /// Does the work of that process.
  package func followUp(on reference: TaskReference) throws {
    let id = try tasks.summary(reference).id
    try TaskBranches(review: review, tasks: tasks).push(id)
    let found = try tasks.detail(.id(id))
    let task = found.task.summary
    let settings = try tasks.store.checkedSettings(of: found.project)
    guard let handed = task.work.code.current, task.status == .readyForReview else { return }
    try review.withCode(of: found) { code in
      // A conflict is found in a moment, and the check would have to run again after the rebase.
      if settings.merge != .off, !code.hasChangedSinceHandoff, try mayGoBack(task), let base = code.source.base,
        case .conflicts(let paths) = try review.mergeability(of: code)
      {
        return try sendBack(task, handed, note: code.note(aboutConflictsIn: paths, with: base))
      }
      guard settings.check != nil else { return }
      let commit =
        handed.uncommitted.isEmpty
        ? handed.commit : try code.repository.scratchCommit(of: handed.tree, parent: handed.commit)
      let check = Check(code: code, checkout: try code.finder.usersCheckout(), settings: settings, review: review)
      if let outcome = try check.run(on: commit) { try conclude(outcome, on: handed, of: task) }
    }
  }

  private func conclude(_ outcome: Check.Outcome, on handed: CodeVersion, of seen: TaskSummary) throws {
    // The result comes last, because other machines show the review as soon as they have it.
    if !outcome.hasPassed, try mayGoBack(seen), let handoff = seen.work.handoff {
      try CommandOutputs(in: tasks.store.places).save(outcome.output, ofCheckOn: handoff.id)
      let note =
        "The project's check failed on your handoff, on \(Environment.machineName). Fix that, and hand over again."
      try sendBack(seen, handed, note: note)
    }
    let result = CodeRecord(check: CodeRecord.Check(tree: handed.tree, hasPassed: outcome.hasPassed))
    try tasks.record(result, about: handed, of: seen.id, by: .transit)
  }

  private func mayGoBack(_ seen: TaskSummary) throws -> Bool {
    let task = try tasks.detail(.id(seen.id)).task
    return task.summary.request == seen.request && task.summary.work.claim != nil
      && sendBacksInARow(in: task) < Self.sendBackLimit
  }

  private func sendBack(_ seen: TaskSummary, _ handed: CodeVersion, note: String) throws {
    try InboxService(tasks: tasks, review: review).give(.sendBack, on: seen, code: handed, note: note, by: .transit)
  }

  /// Counts Transit's send-backs since the user's last verdict.
  private func sendBacksInARow(in task: TaskRecord) -> Int {
    let verdicts = task.changes.filter {
      ($0.workEvent?.isVerdict == true || $0.approvesPullRequest) && !task.voided.contains($0.id)
    }
    return verdicts.reversed().prefix { $0.author.role == .transit }.count
  }
}
