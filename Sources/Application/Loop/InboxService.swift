import TransitDomain
import TransitStore

/// One reason why a task needs the user.
package struct InboxItem: Equatable, Sendable {
  package let listed: ListedTask
  package let need: Need
  /// The question, the agent's note or reason, its last activity, or what sync overruled.
  package private(set) var text: String?
  /// What stands in for a text that may hold secrets, such as a request for permission or the lines of a window.
  private var safeText: String??
  /// Tells the item from an earlier one with the same task and need.
  private(set) var occasion: String?

  /// - Parameter note: The note of the task's open handoff.
  fileprivate init(_ need: Need, of listed: ListedTask, note: String?) {
    self.listed = listed
    self.need = need
    let work = listed.task.work
    let pause = work.claim?.pause
    switch need {
    case .permission:
      let request = work.claim?.request
      text = request.map { $0.tool + "\n" + $0.text }
      safeText = request.map { "It wants to use \($0.tool)." }
      occasion = request?.id ?? pause?.since.preciseText
    case .question: (text, occasion) = (work.question?.text, work.question?.id.text)
    case .review, .spec:
      (text, occasion) = (note, work.handoff.map { $0.id.text + (work.code.approval?.version.commit ?? "") })
    case .overruled:
      (text, occasion) = (work.overruled.map(\.message).joined(separator: " "), work.overruled.last?.id.text)
    case .pullRequest: (text, occasion) = (listed.task.pullRequestSentence, listed.task.pullRequestOccasion)
    case .blocked: text = listed.task.deadlock
    case .unmerged: text = listed.task.branch
    case .proposed: occasion = work.queue?.id.text
    case .givenUp: (text, safeText) = (work.givenUp?.explanation, .some(work.givenUp?.reason))
    case .stopped, .gone, .quiet:
      text = pause?.summary ?? work.claim?.activity
      if let pause, pause.lastLines != nil { safeText = .some(pause.message) }
      occasion = need == .stopped ? pause?.since.preciseText : work.claim?.id.text
    }
  }

  var withoutSecrets: InboxItem {
    var item = self
    item.text = safeText ?? text
    return item
  }
}

/// The user's side of the agent loop: what needs them, and what they say to it.
package struct InboxService: Sendable {
  let tasks: TaskService
  let review: ReviewService

  /// All that needs the user, the most urgent first.
  package func items() throws(TransitError) -> [InboxItem] {
    func read() throws(TransitError) -> [InboxItem] {
      try tasks.store.read { try $0.inbox(of: Array($0.projects().values)) }
    }
    let items = try read()
    return try tasks.mergeWatch.look(knowing: items.filter { $0.need == .unmerged }.map(\.listed.task)) ? read() : items
  }
}

extension Snapshot {
  func inbox(of projects: [Project]) throws -> [InboxItem] {
    var candidates: [TaskSummary] = []
    try forEachTask(includingFinished: false) { if !$0.work.isEmpty || $0.isDeadlocked { candidates.append($0) } }
    return try inbox(among: candidates, of: projects.byID)
  }

  func inbox(among candidates: [TaskSummary], of projects: [UUID: Project]) throws -> [InboxItem] {
    let waiting = candidates.needingUser(in: projects, at: now)
    let handoffs = try tasks(Set(waiting.filter(\.status.isHandoff).map(\.id)))
    return waiting.flatMap { task -> [InboxItem] in
      guard let project = projects[task.projectID] else { return [] }
      let listed = ListedTask(task: task, project: project, now: now)
      return task.needs(at: now).map {
        InboxItem($0, of: listed, note: handoffs[task.id].flatMap { $0.handoffNote?.text ?? $0.handoffSurprise })
      }
    }
  }
}
