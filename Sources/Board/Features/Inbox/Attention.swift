import TerminalKit
import TransitDomain
import TransitPresentation

/// The tasks that need the user, across all projects and regardless of the filter.
struct Attention: Sendable {
  /// The tasks that need the user, with the most urgent first.
  private(set) var needs: [TaskSummary] = []
  /// When to work this out again without a store change, because an agent may have turned quiet and ages have moved on.
  private(set) var expiry: Timestamp?
  /// The agent names that more than one session is using.
  fileprivate private(set) var sharedNames: Set<String> = []

  init() {}

  init(in context: Context) {
    let tasks = context.data.overview.tasks.withAgents.filter { context.project(of: $0)?.isArchived == false }
    needs = tasks.filter { $0.need(at: context.now) != nil }.sorted(by: TaskSummary.inInboxOrder(at: context.now))
    let agents = tasks.compactMap(\.work.claim?.agent)
    expiry = agents.isEmpty ? nil : context.inAMinute
    for (name, namesakes) in Dictionary(grouping: agents, by: \.shortName) where Set(namesakes.map(\.session)).count > 1
    {
      sharedNames.insert(name)
    }
  }

  /// Returns the tasks that need the user now and did not before, or that need the user for a new reason.
  func news(since earlier: Attention) -> [TaskSummary] {
    let known = Dictionary(earlier.needs.map { ($0.id, $0.waitingSince) }) { first, _ in first }
    return needs.filter { known[$0.id] != $0.waitingSince }
  }
}

extension Context {
  /// Returns a line that names the agent holding the task. The line is empty if no agent holds it.
  func holder(of task: TaskSummary, width: Int) -> Line {
    let hasNamesake = task.work.claim.map { attention.sharedNames.contains($0.agent.shortName) } ?? false
    return palette.holder(of: task, hasNamesake: hasNamesake, at: now, width: width)
  }
}
