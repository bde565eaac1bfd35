import TransitDomain
import TransitStore

/// One reason why a task needs the user.
package struct InboxItem: Equatable, Sendable {
  package let listed: ListedTask
  package let need: Need
  /// The question, the agent's note or reason, its last activity, or what sync overruled.
  package let text: String?
}

extension TaskService {
  /// All that needs the user, the most urgent first.
  package func inbox() throws(TransitError) -> [InboxItem] {
    func read() throws(TransitError) -> [InboxItem] { try store.read { try $0.inbox(of: Array($0.projects().values)) } }
    let items = try read()
    return try noteArrivals(among: items.filter { $0.need == .unmerged }.map(\.listed)) ? read() : items
  }

  /// Removes what ended sessions have left behind, unless a task still names them.
  func removeEndedSessions() throws(TransitError) {
    try store.read { snapshot in
      var named: Set<String> = []
      try snapshot.forEachTask(includingFinished: false) { task in
        if let session = task.work.liveClaim?.agent.session { named.insert(session) }
      }
      try SessionFiles.removeEnded(in: store.places, except: named)
    }
  }
}

extension Snapshot {
  func inbox(of projects: [Project]) throws -> [InboxItem] {
    var candidates: [TaskSummary] = []
    try forEachTask(includingFinished: false) { if !$0.work.isEmpty { candidates.append($0) } }
    let projects = projects.byID
    let waiting = candidates.needingUser(in: projects, at: now)
    let handoffs = try tasks(Set(waiting.filter(\.status.isHandoff).map(\.id)))
    return waiting.flatMap { task -> [InboxItem] in
      guard let project = projects[task.projectID] else { return [] }
      return task.needs(at: now).map { need in
        let text: String? =
          switch need {
          case .question: task.work.question?.text
          case .review, .spec: handoffs[task.id]?.handoffNote?.text
          case .overruled: task.work.overruled.map(\.message).joined(separator: " ")
          case .unmerged: task.branch
          case .released: task.work.surrender?.reason
          case .gone, .quiet: task.work.claim?.activity
          }
        return InboxItem(listed: ListedTask(task: task, project: project, now: now), need: need, text: text)
      }
    }
  }
}
