import TransitApplication
import TransitDomain

// The only place where the shell meets single features. It calls these, and knows no feature by name.
extension App {
  /// The title of the terminal's window or tab.
  var title: String { context.attention.needs.isEmpty ? "Transit" : "(\(context.attention.needs.count)) Transit" }

  var nextChangeOfFeatures: Timestamp? {
    [context.attention.expiry, context.attention.endOfDelay(after: context.now), nextLookAtGitHub].compactMap { $0 }
      .min()
  }

  mutating func start() {
    // The popup needs the checkout's project to open, while the board should show as soon as it can.
    let needsCheckoutFirst = stack.front.view is QuickAddScreen
    if !needsCheckoutFirst { reload(.beforeNextKey) }
    apply([.request(AddTaskState.inspectCheckout(offersProject: !needsCheckoutFirst))], from: nil)
    if needsCheckoutFirst { reload(.beforeNextKey) } else { apply([.request(BoardMerge.unreadReports)], from: nil) }
  }

  /// Carries out what a request has returned. A write that records no step of its own still counts as the user's latest.
  mutating func finish(_ request: Request, with directives: [Directive], from sender: Int?) {
    let count = context.features.history.recordCount
    apply(directives, from: sender)
    guard let description = request.writeDescription, !request.isIncidental,
      context.features.history.recordCount == count
    else { return }
    context.features.history.record(.final(description), from: .edit)
  }

  mutating func featuresFollowTime() {
    if let expiry = context.attention.expiry, expiry <= context.now { refreshAttention(announcing: true) }
    lookAtGitHubIfDue()
  }

  /// Runs while the context still holds the earlier data.
  mutating func featuresWillLoad(_ fresh: SharedData) {
    announceSyncResult(fresh.sync)
    if fresh.features.hasNotifyFailed, !context.data.features.hasNotifyFailed {
      let request = Request(kind: .read("notify"), timing: .refresh) {
        try $0.notifier.takeNewProblem().map { [.fail($0)] } ?? []
      }
      apply([.request(request)], from: nil)
    }
  }

  mutating func featuresDidLoad(isFromElsewhere: Bool) {
    if !context.hasAgents {
      context.features.hasMetAgent = context.data.overview.tasks.contains { $0.work.stage != .idle || $0.awaitsMerge }
    }
    refreshAttention(announcing: isFromElsewhere)
    context.features.filter.projectIDs.formIntersection(context.activeProjects.map(\.id))
  }
}
