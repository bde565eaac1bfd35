import SystemKit
import TransitDomain
import TransitStore

/// An agent's side of the loop: claiming a task, reporting on it, asking about it, and hearing the user's reply.
package struct AgentService: Sendable {
  let tasks: TaskService
  let projects: ProjectService

  package func request(for task: TaskReference?, or search: TaskSearch, status: Status?, in folder: String?)
    throws(TransitError) -> AgentWork.ClaimRequest
  {
    if let folder, !FileSystem.exists(folder) { throw .badInput(.noSuchFolder(folder)) }
    let checkout = Checkout(at: folder ?? ".")
    var request = AgentWork.ClaimRequest()
    request.task = task
    request.search = search
    request.status = status
    request.metadata["git.branch"] = checkout.branch
    request.metadata["git.worktree"] = checkout.worktree
    let project = try projects.rememberCheckout(checkout, among: projects.list(includingArchived: true).map(\.project))
    request.search.project = search.project ?? project.map { .id($0.id) }
    return request
  }

  package func claim(_ request: AgentWork.ClaimRequest, by caller: Caller) throws(TransitError) -> Claimed {
    try tasks.tidySessions()
    let written = try tasks.runner.writeRemoteFirst { try AgentWork(caller, tasks: tasks).claim(request, in: $0) }
    return Claimed(task: written.value, isConfirmed: written.isConfirmed)
  }

  package func awaitClaim(_ request: AgentWork.ClaimRequest, by caller: Caller, _ limit: WaitLimit) throws(TransitError)
    -> Claimed?
  {
    try tasks.watch(limit) { wakeAt throws(TransitError) in
      let queue = try tasks.store.read { try AgentWork(caller, tasks: tasks).queue(for: request, in: $0, at: $0.now) }
      wakeAt = queue.nextChance
      guard queue.best != nil else { return nil }
      let claimed = try claim(request, by: caller)
      return claimed.task == nil ? nil : claimed
    }
  }

  @discardableResult
  package func report(_ report: AgentWork.Report, on task: TaskReference, by caller: Caller) throws(TransitError) -> (
    task: TaskSummary, replies: [String]
  ) {
    try tasks.store.write { try AgentWork(caller, tasks: tasks).report(report, on: task, in: $0) }
  }

  @discardableResult
  package func ask(_ question: String, choices: [String], on task: TaskReference, by caller: Caller)
    throws(TransitError) -> TaskSummary
  {
    try tasks.store.write { try AgentWork(caller, tasks: tasks).ask(question, choices: choices, on: task, in: $0) }
  }

  @discardableResult
  package func move(_ update: TaskUpdate, by caller: Caller) throws(TransitError) -> TaskService.Outcome {
    let options = WriteOptions(checksRemote: update.expectedStatus != nil)
    guard caller.agent != nil else {
      return try tasks.update(.named([update.task]), by: caller, options) { _ in update }[0]
    }
    return try tasks.runner.write(options) { try AgentWork(caller, tasks: tasks).move(update, in: $0) }
  }

  package func takeReply(on reference: TaskReference, by caller: Caller) throws(TransitError) -> PersonsReply? {
    let work = AgentWork(caller, tasks: tasks)
    let resumes = try tasks.store.read { snapshot in
      let task = try snapshot.resolve(reference)
      return try work.mayResume(task.summary) && task.conversation().reply != nil
    }
    return try tasks.runner.write(WriteOptions(checksRemote: resumes)) { try work.takeReply(reference, in: $0) }
  }

  package func awaitReply(on reference: TaskReference, by caller: Caller, _ limit: WaitLimit) throws(TransitError)
    -> PersonsReply
  {
    let id = try tasks.summary(reference).id
    let found = try tasks.watch(limit) { _ throws(TransitError) in try takeReply(on: .id(id), by: caller) }
    if let found { return found }
    return .timeout(at: try tasks.summary(.id(id)).status)
  }
}
