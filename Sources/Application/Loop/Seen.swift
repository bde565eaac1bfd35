import TransitDomain

/// What the user saw of a task. A reply or a merge counts only for that, and is refused if the task has changed.
package struct Seen: Equatable, Sendable {
  package enum Code: Equatable, Sendable {
    /// No code was shown, so the step is for that of the handoff.
    case handedOver
    /// What a diff has last shown on this machine, or else what was handed over.
    case lastShown
    case shown(CodeVersion)
    /// The start of the hash of the task's latest commit.
    case commit(String)
    /// Transit has just merged or checked this code, and need not look at it again.
    case justRead(CodeVersion)
  }

  package var code: Code = .handedOver
  package var status: Status?
  /// Tells one handoff or question from the next, to the second.
  package var waitingSince: Timestamp?
  /// The task's `request`, if the whole task was shown.
  var request: String?
  /// The ids of what was shown of its pull request, if the whole task was shown.
  var onGitHub: [String]?

  package init(code: Code = .handedOver) { self.code = code }

  package init(_ task: TaskSummary, code: CodeVersion? = nil) {
    self.code = code.map(Code.shown) ?? .handedOver
    request = task.request
    onGitHub = task.unseenOnGitHub
  }

  var followsMerge: Bool { if case .justRead = code { true } else { false } }

  func check(_ task: TaskSummary) throws(TransitError) {
    guard [nil, task.request].contains(request), [nil, task.status].contains(status),
      [nil, task.waitingSince.text].contains(waitingSince?.text)
    else { throw .conflict(.changedSinceShown(now: task.status), task: task.fullLabel) }
  }
}

extension TaskSummary {
  /// A text that changes with each move, question, handoff and version of the spec.
  var request: String {
    "\(status.rawValue) \(standing.changed.milliseconds) \(work.question?.id.text ?? "") \(work.handoff?.id.text ?? "")"
      + (planning.latest?.version.text ?? "")
  }
}
