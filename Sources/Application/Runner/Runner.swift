import SystemKit
import TransitDomain
import TransitStore

/// Keeps some agents working on the queue.
///
/// After each change to the store it reads a `QueueState`, and starts an agent if a slot is free. All that matters is in
/// the store and in each `AgentRun`, so a runner can be stopped at any moment, and several can run at once.
package struct Runner {
  package struct Options: Sendable {
    package var agentCount: Int = 3
    package var reviewLimit: Int = 10
    package var projects: [ProjectReference] = []
    package var agent: String?
    /// Whether to end once nothing is working and nothing more can start.
    package var endsWhenIdle: Bool = false

    package init() {}
  }

  private static let failureLimit: Int = 3
  /// An agent that fails within this many milliseconds of its start has failed quickly.
  private static let quickFailure: Int = 60_000
  /// The milliseconds before a task that could not start is looked at again.
  private static let retryPause: Int = 5000

  private let starter: StartService
  private let options: Options
  private let report: (RunnerEvent) -> Void
  private var projectIDs: Set<UUID> = []
  /// The starts of this runner that have neither reached a handoff nor failed yet.
  private var pending: [UUID: (handle: String, at: Timestamp)] = [:]
  private var failures: Int = 0
  private var refusals: [UUID: (error: TransitError, at: Timestamp)] = [:]
  private var log: RunnerLog = RunnerLog()

  private var tasks: TaskService { starter.agents.tasks }

  package init(_ starter: StartService, options: Options, report: @escaping (RunnerEvent) -> Void) {
    self.starter = starter
    self.options = options
    self.report = report
  }

  package mutating func run() throws {
    try Tmux.checkIsInstalled()
    let file = try ConfigurationFile(path: starter.store.places.configurationFile)
    if options.agent != nil || !file.hasProjectAgents { _ = try AgentProgram(named: options.agent, in: file) }
    projectIDs = try starter.store.read { snapshot in Set(try options.projects.map { try snapshot.project($0).id }) }
    // Another machine may have queued or taken tasks since this one last looked.
    try tasks.transactions.pullIfPossible()
    starter.cleanUp.runInBackground(retriesNow: true)
    let tasks = tasks
    _ = try tasks.watch(WaitLimit(until: nil)) { wakeAt throws(TransitError) -> Bool? in
      do { return try look(wakeAt: &wakeAt) && options.endsWhenIdle ? true : nil } catch { throw TransitError(error) }
    }
  }

  /// Starts as many agents as it may. Returns whether nothing is working and nothing more can start.
  private mutating func look(wakeAt: inout Timestamp?) throws -> Bool {
    var state = try read()
    let awaitsMerge = state.candidates.contains {
      $0.listed.task.prerequisites.links.contains { $0.state == .unmerged }
    }
    _ = try tasks.mergeWatch.look(knowing: state.tasks.values.map(\.task).filter { awaitsMerge && $0.isUnmerged })
    for outcome in try starter.cleanUp.run(usesNetwork: false) where outcome.hasNews { report(.cleanedUp(outcome)) }
    starter.cleanUp.runInBackground()
    let began = starter.store.now()
    let starter = starter
    while try starter.underLock({
      state = try read()
      return try startNext(in: state, since: began)
    }) {}
    let isIdle = !state.isAnyoneWorking
    let halt = halt(in: state)
    for event in log.news(skips: skips(in: state), halt: state.candidates.isEmpty ? nil : halt, isIdle: isIdle) {
      report(event)
    }
    // Code can be merged without Transit, and no write announces that either.
    let nextSearch = awaitsMerge ? began.adding(milliseconds: 60_000) : nil
    let nextRetry = refusals.values.filter { $0.at < began }.map { $0.at.adding(milliseconds: Self.retryPause) }
    wakeAt = ([state.nextChance, nextSearch].compactMap { $0 } + nextRetry.filter { $0 > began }).min()
    return isIdle
  }

  private mutating func read() throws -> QueueState {
    let (state, inbox) = try starter.store.read { [projectIDs, starter] snapshot in
      let state = try QueueState(snapshot, projectIDs: projectIDs, starter: starter)
      return (state, try snapshot.inbox(among: state.tasks.values.map(\.task), of: snapshot.projects()))
    }
    let own = inbox.filter { pending[$0.listed.task.id] != nil || $0.listed.task.work.claim.map(starter.isOwn) == true }
    for event in log.news(among: own) { report(event) }
    countFailures(in: state)
    return state
  }

  private mutating func countFailures(in state: QueueState) {
    for (id, start) in pending.sorted(by: { $0.value.at < $1.value.at }) {
      let task = state.tasks[id]?.task
      let claim = task?.work.claim.flatMap { $0.handle == start.handle ? $0 : nil }
      let hasFailed =
        claim?.agent.hasEnded == true && task?.status.isHandoff == false
        && starter.files.agent(of: start.handle)?.run?.phase != .paused
      if task?.work.givenUp != nil || hasFailed {
        failures = starter.store.now() - start.at < Self.quickFailure ? failures + 1 : 0
      } else if claim == nil || task?.status.isHandoff == true || claim?.agent.hasEnded == true {
        failures = 0
      } else {
        continue
      }
      pending[id] = nil
    }
  }

  private func halt(in state: QueueState) -> RunnerEvent.Halt? {
    if failures >= Self.failureLimit { return .failures(failures) }
    if let task = state.taskAtLimit { return .usageLimit(task: task.fullLabel) }
    return state.reviewCount >= options.reviewLimit ? .reviews(state.reviewCount) : nil
  }

  /// Tries to start one agent. Returns whether anything has changed, so that the tasks must be read again.
  private mutating func startNext(in state: QueueState, since began: Timestamp) throws -> Bool {
    guard state.busySlots < options.agentCount, halt(in: state) == nil else { return false }
    for candidate in state.candidates where candidate.skip == nil {
      let task = candidate.listed.task
      if let refusal = refusals[task.id], began - refusal.at < Self.retryPause { continue }
      if try tasks.mergeWatch.verify(starter.cleanUp.listedTasks(Set(task.after))) { return true }
      let isRestart = task.work.liveClaim.map(starter.isOwn) == true
      do {
        let started = try starter.start(
          candidate.listed, agent: isRestart ? nil : options.agent, crashes: candidate.crashes)
        pending[task.id] = (started.handle, starter.store.now())
        refusals[task.id] = nil
        report(.started(started))
        return true
      } catch TransitError.conflict(.changedSinceShown, _, _) {
        // Another runner has taken the task.
        return true
      } catch {
        let failure = TransitError(error)
        if failure.code == .storeError { throw failure }
        refusals[task.id] = (failure, starter.store.now())
        guard try tasks.summary(.id(task.id), includingDeleted: true).work.givenUp != nil else { continue }
        pending[task.id] = ("", starter.store.now())
        return true
      }
    }
    return false
  }

  private func skips(in state: QueueState) -> [(task: TaskSummary, reason: RunnerEvent.Skip)] {
    state.candidates.compactMap { candidate in
      let task = candidate.listed.task
      return (candidate.skip ?? refusals[task.id].map { .cannotStart($0.error) }).map { (task, $0) }
    }
  }
}
