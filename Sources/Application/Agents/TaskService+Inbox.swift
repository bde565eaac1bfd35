import TransitDomain
import TransitStore

/// One reason why a task needs the user.
package struct InboxItem: Equatable, Sendable {
  package let listed: ListedTask
  package let need: Need
  /// The question, the agent's note or reason, its last activity, or what sync overruled.
  package let text: String?

  /// The item without the text of a request for permission or the lines of a window, which may hold secrets.
  var withoutSecrets: InboxItem {
    if need == .released { return InboxItem(listed: listed, need: need, text: listed.task.work.surrender?.reason) }
    if let pause = listed.task.work.claim?.pause, pause.lastLines != nil, need == .stopped || need == .gone {
      return InboxItem(listed: listed, need: need, text: pause.message)
    }
    guard need == .permission, let request = listed.task.work.claim?.request else { return self }
    return InboxItem(listed: listed, need: need, text: "It wants to use \(request.tool).")
  }
}

extension TaskService {
  /// All that needs the user, the most urgent first.
  package func inbox() throws(TransitError) -> [InboxItem] {
    func read() throws(TransitError) -> [InboxItem] { try store.read { try $0.inbox(of: Array($0.projects().values)) } }
    let items = try read()
    return try mergeWatch.look(knowing: items.filter { $0.need == .unmerged }.map(\.listed.task)) ? read() : items
  }

  /// Removes what ended sessions have left behind, unless a task still names them.
  func removeEndedSessions() throws(TransitError) {
    // The files are listed first, so that the snapshot has the claim of each one.
    let known: [LocalAgent]
    do { known = try AgentFiles(in: store.places).all() } catch { throw TransitError(fromStore: error) }
    try store.read { snapshot in
      var named: Set<String> = []
      var handles: Set<String> = []
      try snapshot.forEachTask(includingFinished: false) { task in
        if let session = task.work.liveClaim?.agent.session { named.insert(session) }
        if let handle = task.work.liveClaim?.handle { handles.insert(handle) }
      }
      try SessionFiles.removeEnded(in: store.places, except: named)
      let files = AgentFiles(in: store.places)
      // An agent whose hook waits may still have to hear that its work was approved.
      for agent in known where !handles.contains(agent.handle) && agent.waiter == nil { try files.remove(agent.handle) }
    }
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
      return task.needs(at: now).map { need in
        let text: String? =
          switch need {
          case .permission: task.work.claim?.request.map { $0.tool + "\n" + $0.text }
          case .question: task.work.question?.text
          case .review, .spec: handoffs[task.id]?.handoffNote?.text
          case .overruled: task.work.overruled.map(\.message).joined(separator: " ")
          case .blocked: task.deadlock
          case .unmerged: task.branch
          case .released: task.work.surrender?.explanation
          case .stopped, .gone, .quiet: task.work.claim?.pause?.summary ?? task.work.claim?.activity
          }
        return InboxItem(listed: ListedTask(task: task, project: project, now: now), need: need, text: text)
      }
    }
  }
}
