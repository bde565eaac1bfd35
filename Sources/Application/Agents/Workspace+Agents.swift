import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// How long a call may wait, and what cuts that short.
package struct WaitLimit: Sendable {
  let deadline: Deadline?
  /// Ends the wait by becoming readable.
  let interruption: File?

  package init(until deadline: Deadline?, interruption: File? = nil) {
    self.deadline = deadline
    self.interruption = interruption
  }
}

extension Workspace {
  /// Saves a write that must not cross with another machine's: on the remote first, if that can be reached.
  /// - Returns: Also whether no other machine can have come first.
  package func agree<Value>(_ plan: (Transaction) throws -> Value) throws(TransitError) -> (
    value: Value, isConfirmed: Bool
  ) {
    if let value = try sync.propose(plan) { return (value, true) }
    let isAlone = try settings.load().remote == nil
    return (try store.write(plan), isAlone)
  }

  /// What an agent asks for from a folder. Unless it names a task or a project, that is a task of its checkout's project.
  package func wish(for task: TaskReference?, or search: TaskSearch, status: Status?, in folder: String?)
    throws(TransitError) -> AgentWork.Wish
  {
    if let folder, !FileSystem.exists(folder) { throw .badInput(.noSuchFolder(folder)) }
    let checkout = Checkout(at: folder ?? ".")
    var wish = AgentWork.Wish()
    wish.task = task
    wish.search = search
    wish.status = status
    wish.metadata["git.branch"] = checkout.branch
    wish.metadata["git.worktree"] = checkout.worktree
    let project = try recognize(checkout, among: projects.list(includingArchived: true).map(\.project))
    wish.search.project = search.project ?? project.map { .id($0.id) }
    return wish
  }

  package func claim(_ wish: AgentWork.Wish, as work: AgentWork) throws(TransitError) -> Claimed {
    try tasks.tidySessions()
    let agreed = try agree { try work.claim(wish, in: $0) }
    return Claimed(task: agreed.value, isConfirmed: agreed.isConfirmed)
  }

  /// Waits until a task is queued here, and only then troubles the remote.
  package func awaitClaim(_ wish: AgentWork.Wish, as work: AgentWork, _ limit: WaitLimit) throws(TransitError)
    -> Claimed?
  {
    try watch(limit) { wakeAt throws(TransitError) in
      let queue = try store.read { try work.queue(for: wish, in: $0, at: store.now()) }
      wakeAt = queue.nextChance
      guard queue.best != nil else { return nil }
      let claimed = try claim(wish, as: work)
      return claimed.task == nil ? nil : claimed
    }
  }

  /// The person's reply as far as this machine has it, or nil.
  package func reply(to reference: TaskReference, as work: AgentWork) throws(TransitError) -> PersonsReply? {
    let resumes = try store.read { snapshot in
      let task = try snapshot.resolve(reference)
      return try work.mayResume(task.summary) && task.conversation().reply != nil
    }
    guard resumes else {
      return try store.write { try work.hear(reference, in: $0) }
    }
    return try agree { try work.hear(reference, in: $0) }.value
  }

  package func awaitReply(to reference: TaskReference, as work: AgentWork, _ limit: WaitLimit) throws(TransitError)
    -> PersonsReply
  {
    let id = try tasks.summary(reference).id
    let found = try watch(limit) { _ throws(TransitError) in try reply(to: .id(id), as: work) }
    if let found { return found }
    return .timeout(at: try tasks.summary(.id(id)).status)
  }

  /// Looks again whenever anything may have changed, here or on another machine. Nil if limit runs out first.
  /// - Parameter look: May name a moment at which to look again in any case.
  func watch<Value>(_ limit: WaitLimit, look: (inout Timestamp?) throws(TransitError) -> Value?) throws(TransitError)
    -> Value?
  {
    let watcher = store.watch()
    var monitor = ConnectivityMonitor(sync)
    while true {
      var wakeAt: Timestamp?
      if let value = try look(&wakeAt) { return value }
      let alarm = wakeAt.map { Deadline(after: .milliseconds($0 - store.now())) }
      repeat {
        guard limit.deadline?.hasPassed != true else { return nil }
        let until = [limit.deadline, alarm, monitor.tick(), watcher.deadline].compactMap { $0 }.min()
        let ready = Deadline.wait(reading: watcher.files + [limit.interruption].compactMap { $0 }, until: until)
        if let interruption = limit.interruption, ready.contains(interruption.descriptor) { return nil }
      } while !watcher.takeChange() && alarm?.hasPassed != true
    }
  }
}
