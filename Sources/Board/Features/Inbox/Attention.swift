import TerminalKit
import TransitDomain
import TransitPresentation

/// What needs the person, in every project and whatever the filter, and who is at work.
struct Attention: Sendable {
  /// The most pressing first.
  private(set) var needs: [TaskSummary] = []
  /// When this may be out of date by time alone, as an agent turns quiet and the ages on cards move on.
  private(set) var expiry: Timestamp?
  /// The names under which several sessions hold tasks.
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

  /// What has come to need the person, or needs them anew.
  func news(since earlier: Attention) -> [TaskSummary] {
    let known = Dictionary(earlier.needs.map { ($0.id, $0.waitingSince) }) { first, _ in first }
    return needs.filter { known[$0.id] != $0.waitingSince }
  }
}

extension Context {
  /// Who holds the task, or nothing.
  func holder(of task: TaskSummary, width: Int) -> Line {
    let hasNamesake = task.work.claim.map { attention.sharedNames.contains($0.agent.shortName) } ?? false
    return palette.holder(of: task, hasNamesake: hasNamesake, at: now, width: width)
  }
}
