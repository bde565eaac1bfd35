import TransitDomain
import TransitStore

/// Something that needs the person.
package struct InboxItem: Equatable, Sendable {
  package let listed: ListedTask
  package let need: Need
  /// The question, the agent's note, or its last activity.
  package let text: String?
}

extension TaskService {
  /// From every project that is not archived, the most pressing first.
  package func inbox() throws(TransitError) -> [InboxItem] {
    try store.read { snapshot in
      let open = try snapshot.tasks(matching: TaskFilter(unfinishedOnly: true), in: .number)
      return try snapshot.inbox(among: open.filter { !$0.project.isArchived })
    }
  }

  /// Removes what ended sessions have left behind, unless a task still names them.
  package func tidySessions() throws(TransitError) {
    try store.read { snapshot in
      var named: Set<String> = []
      try snapshot.forEachTask(includingFinished: false) { task in
        named.formUnion([task.work.claim?.agent, task.work.queue?.reservedFor].compactMap { $0?.session })
      }
      try SessionFiles.removeEnded(in: store.places, except: named)
    }
  }
}

extension Snapshot {
  /// Those of the tasks that need the person, the most pressing first.
  func inbox(among open: [ListedTask]) throws -> [InboxItem] {
    let comesFirst = TaskSummary.inInboxOrder(at: now)
    let waiting = open.filter { $0.task.need(at: now) != nil }.sorted { comesFirst($0.task, $1.task) }
    let handoffs = try tasks(Set(waiting.filter(\.task.status.isHandoff).map(\.task.id)))
    return waiting.compactMap { listed in
      let work = listed.task.work
      let note = handoffs[listed.task.id].map { $0.handoffNote?.text } ?? work.claim?.activity
      return listed.task.need(at: now).map { InboxItem(listed: listed, need: $0, text: work.question?.text ?? note) }
    }
  }
}
