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
  /// The milliseconds between two fetches of a base branch on which a merge is awaited.
  private static let fetchPause: Int = 60_000

  private let starter: StartService
  private let options: Options
  private let report: (RunnerEvent) -> Void
  private var projectIDs: Set<UUID> = []
  /// The starts of this runner that have neither reached a handoff nor failed yet.
  private var pending: [UUID: (handle: String, agent: String, at: Timestamp)] = [:]
  /// How often in a row each agent has failed quickly.
  private var failures: [String: Int] = [:]
  private var refusals: Refusals = Refusals()
  private var lastFetches: [UUID: Timestamp] = [:]
  private var hasLookedAtGitHub: Bool = false
  private var status: RunnerStatus?
  private var log: RunnerLog = RunnerLog()

  private var tasks: TaskService { starter.agents.tasks }

  package init(_ starter: StartService, options: Options, report: @escaping (RunnerEvent) -> Void) {
    self.starter = starter
    self.options = options
    self.report = report
  }

  package mutating func run() throws {
    try starter.checkCanRun(agent: options.agent)
    projectIDs = try starter.store.read { snapshot in Set(try options.projects.map { try snapshot.project($0).id }) }
    if let other = RunnerStatus.all(in: starter.store.places).first { report(.joined(process: other.processID)) }
    status = RunnerStatus(projects: Array(projectIDs), pane: LocalAgent.Pane.current)
    let alive = try status?.announce(in: starter.store.places)
    defer { withExtendedLifetime(alive) {} }
    // Another machine may have queued or taken tasks since this one last looked.
    try tasks.transactions.pullIfPossible()
    starter.cleanUp.runInBackground(retriesNow: true)
    try HandoffService(tasks: tasks, review: starter.review).resumeChecks(among: read().tasks.values.map(\.task))
    let tasks = tasks
    _ = try tasks.watch(WaitLimit(until: nil)) { wakeAt throws(TransitError) -> Bool? in
      do { return try look(wakeAt: &wakeAt) && options.endsWhenIdle ? true : nil } catch { throw TransitError(error) }
    }
  }

  /// Starts as many agents as it may. Returns whether nothing is working and nothing more can start.
  private mutating func look(wakeAt: inout Timestamp?) throws -> Bool {
    var state = try read()
    if try lookAtPullRequests(in: state) { state = try read() }
    let awaited = Set(
      state.candidates.flatMap(\.listed.task.prerequisites.links).filter { $0.state == .unmerged }.map(\.id))
    let unmerged = awaited.compactMap { state.tasks[$0] }
    fetchBases(of: unmerged.map(\.project))
    _ = try tasks.mergeWatch.look(knowing: unmerged.map(\.task))
    for outcome in try starter.cleanUp.run(usesNetwork: false) where outcome.hasNews { report(.cleanedUp(outcome)) }
    starter.cleanUp.runInBackground()
    refusals.update(for: state.candidates.map(\.listed.task), at: starter.store.now())
    let starter = starter
    while try starter.underLock({
      state = try read()
      return try startNext(in: state)
    }) {}
    let isIdle = !state.isAnyoneWorking
    let skips = state.candidates.compactMap { candidate in
      reasonToSkip(candidate, in: state).map { (task: candidate.listed.task, reason: $0) }
    }
    let reviews = state.reviewCount >= options.reviewLimit && !state.candidates.isEmpty ? state.reviewCount : nil
    try publishStatus(in: state, skips: skips, reviews: reviews)
    for event in log.news(skips: skips, reviews: reviews, isIdle: isIdle) { report(event) }
    // Code can be merged without Transit, and no write announces that either.
    let nextFetch = unmerged.compactMap { lastFetches[$0.project.id]?.adding(milliseconds: Self.fetchPause) }.min()
    let nextLook = options.endsWhenIdle ? nil : state.tasks.values.map(\.task).nextLookAtGitHub(at: starter.store.now())
    wakeAt = [state.nextChance, nextFetch, nextLook, refusals.nextRound].compactMap { $0 }.min()
    return isIdle
  }

  /// Returns whether it has asked GitHub. A runner that ends by itself asks once.
  private mutating func lookAtPullRequests(in state: QueueState) throws -> Bool {
    let now = starter.store.now()
    let isFirst = !hasLookedAtGitHub
    hasLookedAtGitHub = true
    guard let next = state.tasks.values.map(\.task).nextLookAtGitHub(at: now),
      options.endsWhenIdle ? isFirst : next <= now
    else { return false }
    let service = PullRequestService(tasks: tasks, review: starter.review, cleanUp: starter.cleanUp)
    for event in try service.look(options.endsWhenIdle ? .now : .whenDue) { report(.pullRequest(event)) }
    return true
  }

  /// Tells the board why the runner waits, and the inbox which crashed agents it will not start again.
  private mutating func publishStatus(
    in state: QueueState, skips: [(task: TaskSummary, reason: RunnerEvent.Skip)], reviews: Int?
  ) throws {
    guard var new = status else { return }
    let waits = skips.map { $0.reason.wait(for: $0.task) }
    // The reasons are listed with those first that the user has to see to.
    let first = QueueWait.Reason.allCases.lazy.compactMap { reason in waits.first { $0.reason == reason } }.first
    let isFull = skips.count < state.candidates.count
    new.wait = reviews.map(QueueWait.reviews) ?? (isFull ? .slots(options.agentCount) : first)
    // A crashed agent that could be started again has been by now.
    new.passedOver = state.candidates.filter(\.isRestart).map(\.listed.task.id)
    guard new != status else { return }
    try new.save(in: starter.store.places)
    status = new
  }

  private mutating func fetchBases(of projects: [Project]) {
    let now = starter.store.now()
    for project in projects where lastFetches[project.id].map({ abs(now - $0) >= Self.fetchPause }) ?? true {
      lastFetches[project.id] = now
      tasks.mergeWatch.fetchBase(of: project)
    }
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
        failures[start.agent] =
          starter.store.now() - start.at < Self.quickFailure ? failures[start.agent, default: 0] + 1 : nil
      } else if claim == nil || task?.status.isHandoff == true || claim?.agent.hasEnded == true {
        failures[start.agent] = nil
      } else {
        continue
      }
      pending[id] = nil
    }
  }

  private func reasonToSkip(_ candidate: QueueState.Candidate, in state: QueueState) -> RunnerEvent.Skip? {
    candidate.skip ?? trouble(withAgentFor: candidate, in: state)
      ?? refusals[candidate.listed.task.id].map { .cannotStart($0) }
  }

  /// One agent's trouble does not hold up the tasks that another would get.
  private func trouble(withAgentFor candidate: QueueState.Candidate, in state: QueueState) -> RunnerEvent.Skip? {
    guard !state.tasksAtLimit.isEmpty || failures.values.contains(where: { $0 >= Self.failureLimit }),
      let agent = agentName(for: candidate.listed)
    else { return nil }
    if let count = failures[agent], count >= Self.failureLimit { return .failures(agent: agent, count: count) }
    return state.tasksAtLimit[Agent(agent).shortName].map { .usageLimit(agent: agent, task: $0.fullLabel) }
  }

  /// Returns nil if there is no such agent, which the start then reports.
  private func agentName(for listed: ListedTask) -> String? {
    try? starter.program(for: listed, named: chosenAgent(for: listed.task)).name
  }

  /// A task stays with the agent that it was started with.
  private func chosenAgent(for task: TaskSummary) -> String? {
    task.work.liveClaim.map(starter.isOwn) == true ? nil : options.agent
  }

  /// Tries to start one agent. Returns whether anything has changed, so that the tasks must be read again.
  private mutating func startNext(in state: QueueState) throws -> Bool {
    guard state.busySlots < options.agentCount, state.reviewCount < options.reviewLimit else { return false }
    for candidate in state.candidates where candidate.skip == nil {
      let task = candidate.listed.task
      guard refusals.allows(task.id), trouble(withAgentFor: candidate, in: state) == nil else { continue }
      if try tasks.mergeWatch.verify(starter.cleanUp.listedTasks(Set(task.after))) { return true }
      do {
        let started = try starter.start(
          candidate.listed, agent: chosenAgent(for: task), crashes: candidate.crashes)
        pending[task.id] = (started.handle, started.agent, starter.store.now())
        refusals.noteStart(of: task)
        report(.started(started))
        return true
      } catch TransitError.conflict(.changedSinceShown, _, _) {
        // Another runner has taken the task.
        return true
      } catch {
        let failure = TransitError(error)
        if failure.code == .storeError { throw failure }
        refusals.add(failure, for: task, at: starter.store.now())
        guard try tasks.summary(.id(task.id), includingDeleted: true).work.givenUp != nil else { continue }
        pending[task.id] = ("", agentName(for: candidate.listed) ?? "", starter.store.now())
        return true
      }
    }
    return false
  }
}
