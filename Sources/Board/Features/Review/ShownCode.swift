import TransitApplication
import TransitDomain

/// Which code the user has last seen of each task. A verdict or a merge applies to that code and no other.
struct ShownCode: Sendable {
  private var versions: [UUID: (handed: CodeVersion?, shown: CodeVersion)] = [:]

  /// The code in the last diff that was shown since the handoff, or else the code of the handoff.
  subscript(task: TaskSummary) -> CodeVersion? {
    get {
      let handed = task.work.code.current
      return versions[task.id].flatMap { $0.handed == handed ? $0.shown : nil } ?? handed
    }
    set { versions[task.id] = newValue.map { (task.work.code.current, $0) } }
  }
}

extension DiffScreen {
  /// Returns the replies that show what has changed in a task's code since the user looked, and ask for the key again.
  static func showChange(to task: TaskSummary, since shown: CodeVersion?) -> [Directive] {
    [
      broadcast { _, _ in [.close] }, .open(DiffScreen(task, showing: shown.map(ReviewService.Scope.since))),
      .suggest("The code has changed. Read this, then press the key again."),
    ]
  }
}
