import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The tasks that need the user, across all projects and regardless of the filter.
struct Attention: Sendable {
  /// The tasks that need the user, with the most urgent first.
  private(set) var needs: [TaskSummary] = []
  /// When to work this out again without a store change, because an agent may have turned quiet and ages have moved on.
  private(set) var expiry: Timestamp?
  private(set) var withPullRequests: [TaskSummary] = []
  private(set) var workingCount: Int = 0
  private(set) var queuedCount: Int = 0
  /// Changes whenever a task with code or a claim ends. It is nil before the first look.
  private(set) var endings: Set<String>?
  /// The agent names that more than one session is using.
  fileprivate private(set) var sharedNames: Set<String> = []

  /// For each task whose question or handoff was replaced a moment ago, when that was.
  private var replacements: [UUID: Timestamp] = [:]

  init() {}

  init(in context: Context) {
    let tasks = context.data.overview.tasks.withAgents.filter { context.project(of: $0)?.isArchived == false }
    needs = tasks.needingUser(in: context.data.projectsByID, at: context.now)
    withPullRequests = tasks.filter(\.isWatchedOnGitHub)
    workingCount = tasks.count { $0.agentState(at: context.now) == .working }
    queuedCount = tasks.count(where: \.work.isQueuedByUser)
    let agents = tasks.compactMap(\.work.claim?.agent)
    let withCode = context.data.overview.tasks.filter { $0.status.isTerminal && $0.hasCode }
    expiry = agents.isEmpty && withCode.isEmpty && withPullRequests.isEmpty ? nil : context.inAMinute
    endings = Set(
      withCode.map { "\($0.id.text) \($0.status) \($0.isMerged)" } + tasks.compactMap(\.work.liveClaim?.handle))
    for (name, ofThatName) in Dictionary(grouping: agents, by: \.shortName)
    where Set(ofThatName.map(\.session)).count > 1 {
      sharedNames.insert(name)
    }
  }

  /// Returns the numbers of working agents and of queued tasks for the top bar, as far as there are any.
  func counts(_ palette: Palette) -> [Line] {
    let working = Line("● ", palette.success) + Line("\(workingCount) working", palette.secondary)
    return (workingCount > 0 ? [working] : [])
      + (queuedCount > 0 ? [Line("\(queuedCount) queued", palette.secondary)] : [])
  }

  /// The request that notices merges and reverts made without Transit, and cleans up after the tasks that have ended.
  /// - Parameter isFirst: Whether the board has just opened. Its first frame then goes ahead.
  static func upkeep(in context: Context, isFirst: Bool = false) -> Request {
    Request(kind: .read("upkeep"), timing: isFirst ? .afterPause : .refresh, lane: .cleanUp) {
      [tasks = context.data.overview.tasks] workspace in
      if isFirst { try workspace.handoffs.resumeChecks(among: tasks) }
      try workspace.tasks.mergeWatch.look(knowing: tasks)
      let outcomes = try workspace.cleanUp.run(usesNetwork: false)
      workspace.cleanUp.runInBackground()
      let summaries = outcomes.compactMap(\.summary)
      guard outcomes.allSatisfy(\.advice.isEmpty) else { return [.inform(title: "Cleaned up", summaries)] }
      return summaries.last.map { [.say($0)] } ?? []
    }
  }

  /// Records which questions and handoffs someone else has just replaced with new ones.
  mutating func noteReplacements(since earlier: Attention, at now: Timestamp) {
    replacements = earlier.replacements.filter { Self.isRecent($0.value, at: now) }
    for task in news(since: earlier) where earlier.needs.position(of: task.id) != nil { replacements[task.id] = now }
  }

  /// Whether the user cannot yet have read what the task now asks, so that a key would answer something unseen.
  func wasJustReplaced(_ task: TaskSummary, at now: Timestamp) -> Bool {
    replacements[task.id].map { Self.isRecent($0, at: now) } ?? false
  }

  /// When a verdict that is refused now will be accepted again.
  func endOfDelay(after now: Timestamp) -> Timestamp? {
    replacements.values.map { $0.adding(milliseconds: InboxScreen.verdictDelay) }.filter { $0 > now }.min()
  }

  private static func isRecent(_ moment: Timestamp, at now: Timestamp) -> Bool {
    (0..<InboxScreen.verdictDelay).contains(now - moment)
  }

  /// Returns the tasks that need the user now and did not before, or that need the user for a new reason.
  func news(since earlier: Attention) -> [TaskSummary] {
    let known = Dictionary(earlier.needs.map { ($0.id, $0) }) { first, _ in first }
    return needs.filter { task in
      known[task.id]?.waitingSince != task.waitingSince
        || known[task.id]?.planning.latest?.version != task.planning.latest?.version
        || known[task.id]?.unseenOnGitHub.count ?? 0 < task.unseenOnGitHub.count
        || known[task.id]?.work.claim?.request != task.work.claim?.request
    }
  }
}

extension Context {
  /// Returns a line that names the agent holding the task. The line is empty if no agent holds it.
  func holder(of task: TaskSummary, width: Int) -> Line {
    let sharesName = task.work.claim.map { attention.sharedNames.contains($0.agent.shortName) } ?? false
    return palette.holder(of: task, sharesName: sharesName, at: now, width: width)
  }
}
