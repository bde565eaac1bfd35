import GitKit
import TransitDomain

// Which earlier state of a task's code each scope of a diff starts from.
extension ReviewService {
  func start(of scope: Scope, in code: TaskCode, _ task: TaskRecord) throws -> String? {
    switch scope {
    case .own, .spec, .specSinceSendBack: code.version.from
    case .wholeMerge: try code.source.base.flatMap { try code.repository.mergeBase(code.version.commit, $0.commit) }
    case .sinceSendBack: try sentBackVersion(of: task, in: code).flatMap(code.counterpart)
    case .sinceApproval: try code.task.work.code.approval.flatMap { try code.counterpart(of: $0.version) }
    case .since(let version): try code.counterpart(of: version)
    }
  }

  /// Whether the user's latest word on the task is the approval of its open pull request.
  func isApprovalLatest(in task: TaskRecord) -> Bool {
    task.summary.openPullRequest != nil
      && task.changes.last { $0.author.role == .user && ($0.workEvent?.isVerdict == true || $0.approvesPullRequest) }?
        .approvesPullRequest == true
  }

  /// Returns the code that the user last sent back, unless the task is finished. If the send-back does not record
  /// that, it is the last commit from before that moment.
  func sentBackVersion(of task: TaskRecord, in code: TaskCode) -> CodeVersion? {
    guard !task.summary.status.isTerminal else { return nil }
    let undone = task.changes.undone
    let sendBack = task.changes.last { change in
      guard case .sendBack = change.workEvent,
        change.newStatus == (task.summary.isInPlanningColumns ? .spec : .inProgress)
      else { return false }
      return change.author.role == .user && !undone.contains(change.id)
        && !task.voided.contains(change.id)
    }
    guard let sendBack else { return nil }
    if let version = sendBack.context.code?.sentBack { return version }
    return code.commits.own.first { $0.date <= sendBack.date }.map {
      CodeVersion(commit: $0.hash, tree: $0.hash + "^{tree}", from: code.version.from, uncommitted: [])
    }
  }
}
