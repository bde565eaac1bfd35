import GitKit
import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// Pushes and checks a task's code after it has been handed over. It runs in a process of its own, so that the agent
/// does not wait and no board has to be open.
package struct HandoffService: Sendable {
  /// How often in a row a failed check goes back to the agent before it is left to the user.
  private static let sendBackLimit: Int = 2

  let tasks: TaskService
  let review: ReviewService

  /// Starts the process, if the project has anything for it to do.
  static func start(for task: TaskSummary, in project: Project, store: Store, sync: SyncService) {
    do {
      let settings = try store.checkedSettings(of: project)
      guard settings.pushes || (settings.check != nil && task.status == .readyForReview) else { return }
      try sync.command(["after-handoff", task.id.text]).startDetached()
    } catch {
      // The handoff is saved. The review says that the check has not run, and a merge runs it.
    }
  }

  /// Does the work of that process.
  package func followUp(on reference: TaskReference) throws {
    let id = try tasks.summary(reference).id
    try TaskBranches(review: review, tasks: tasks).push(id)
    let found = try tasks.detail(.id(id))
    let task = found.task.summary
    let settings = try tasks.store.checkedSettings(of: found.project)
    guard let handed = task.work.code.current, task.status == .readyForReview, settings.check != nil else { return }
    try review.withCode(of: found) { code in
      let commit =
        handed.uncommitted.isEmpty
        ? handed.commit : try code.repository.scratchCommit(of: handed.tree, parent: handed.commit)
      let check = Check(code: code, checkout: try code.finder.usersCheckout(), settings: settings, review: review)
      if let outcome = try check.run(on: commit) { try conclude(outcome, on: handed, of: task) }
    }
  }

  private func conclude(_ outcome: Check.Outcome, on handed: CodeVersion, of seen: TaskSummary) throws {
    let result = CodeRecord(check: CodeRecord.Check(tree: handed.tree, hasPassed: outcome.hasPassed))
    try tasks.record(result, about: handed, of: seen.id, by: .transit)
    let task = try tasks.detail(.id(seen.id)).task
    guard !outcome.hasPassed, task.summary.request == seen.request, task.summary.work.claim != nil,
      sendBacksInARow(in: task) < Self.sendBackLimit, let handoff = seen.work.handoff
    else { return }
    try CommandOutputs(in: tasks.store.places).save(outcome.output, ofCheckOn: handoff.id)
    let note =
      "The project's check failed on your handoff, on \(Environment.machineName). Fix that, and hand over again."
    try InboxService(tasks: tasks, review: review).give(.sendBack, on: seen, code: handed, note: note, by: .transit)
  }

  /// Counts the check's send-backs since the user's last verdict.
  private func sendBacksInARow(in task: TaskRecord) -> Int {
    let verdicts = task.changes.filter { $0.workEvent?.isVerdict == true && !task.voided.contains($0.id) }
    return verdicts.reversed().prefix { $0.author.role == .transit }.count
  }
}
