import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// Pushes and checks a task's code after it has been handed over. It runs in a process of its own, so that the agent
/// does not wait and no board has to be open.
package struct HandoffService: Sendable {
  /// How often in a row a failed check goes back to the agent before it is left to the user.
  private static let sendBackLimit: Int = 2
  private static let noteLines: Int = 60

  let tasks: TaskService
  let review: ReviewService

  private var checker: Caller { .user(CodeRecord.checkAuthor) }

  /// Starts the process, if the project has anything for it to do.
  static func start(for task: TaskSummary, in project: Project, store: Store, sync: SyncService) {
    do {
      let settings = try store.settings(of: project)
      guard settings.pushes || (settings.check != nil && task.status == .readyForReview) else { return }
      try sync.command(["after-handoff", task.id.text]).startDetached()
    } catch {
      // The handoff is saved. The review says that the check has not run, and a merge runs it.
    }
  }

  /// Does the work of that process.
  package func followUp(on reference: TaskReference) throws {
    let found = try tasks.detail(reference)
    let settings = try tasks.store.settings(of: found.project)
    guard let handed = found.task.summary.work.code.current else { return }
    try review.withCode(of: found) { code in
      if settings.pushes { try push(handed, of: found.task, code) }
      guard found.task.summary.status == .readyForReview else { return }
      let commit =
        handed.uncommitted.isEmpty
        ? handed.commit : try code.repository.scratchCommit(of: handed.tree, parent: handed.commit)
      guard let outcome = try Check(code: code, settings: settings, review: review).run(on: commit) else { return }
      try conclude(outcome, on: handed, of: found.task.summary)
    }
  }

  private func push(_ handed: CodeVersion, of task: TaskRecord, _ code: TaskCode) throws {
    guard let branch = code.source.branch, !code.source.isOnBase, !code.commits.isInBase else { return }
    do {
      let remote = try CodeRemote(of: code.repository)
      // After a rebase the push must replace history, which it may do only if that is an earlier handoff of this task.
      let earlier = task.changes.compactMap(\.context.code?.handed?.commit).filter { $0 != handed.commit }
      let pushed = earlier.isEmpty ? nil : try remote.commit(of: branch)
      try remote.push(handed.commit, to: branch, replacing: pushed.flatMap { earlier.contains($0) ? $0 : nil })
    } catch {
      try tasks.record(CodeRecord(pushProblem: TransitError(error).message), about: handed, of: task.id, by: checker)
    }
  }

  private func conclude(_ outcome: Check.Outcome, on handed: CodeVersion, of seen: TaskSummary) throws {
    let result = CodeRecord(check: CodeRecord.Check(tree: handed.tree, hasPassed: outcome.hasPassed))
    try tasks.record(result, about: handed, of: seen.id, by: checker)
    let task = try tasks.detail(.id(seen.id)).task
    guard !outcome.hasPassed, task.summary.asksTheSame(as: seen), task.summary.work.claim != nil,
      sendBacksInARow(in: task) < Self.sendBackLimit
    else { return }
    let output = outcome.output.lines.suffix(Self.noteLines).map { "    " + $0.prefix(300) }.joined(separator: "\n")
    let note = "The project's check failed on your handoff. Fix that, and hand over again. Its output ends with:\n\n"
    try tasks.respond(.sendBack, to: .named([.id(seen.id)]), text: note + output, seen: [seen], by: checker)
  }

  /// Counts the check's send-backs since the user's last verdict.
  private func sendBacksInARow(in task: TaskRecord) -> Int {
    let verdicts = task.changes.filter { $0.workEvent?.isVerdict == true && !task.voided.contains($0.id) }
    return verdicts.reversed().prefix { $0.author.name == CodeRecord.checkAuthor }.count
  }
}
