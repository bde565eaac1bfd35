import TransitApplication
import TransitDomain
import TransitPresentation

extension App {
  /// When to ask GitHub next, or nil if no task has an open pull request.
  var nextLookAtGitHub: Timestamp? {
    // The pause keeps a look that is slow, or that has failed, from being asked for again and again.
    let earliest = context.features.lastLookAtGitHub?.adding(milliseconds: 30_000) ?? context.now
    return context.attention.withPullRequests.nextLookAtGitHub(at: context.now).map { max($0, earliest) }
  }

  mutating func lookAtGitHubIfDue() {
    guard let next = nextLookAtGitHub, next <= context.now else { return }
    context.features.lastLookAtGitHub = context.now
    let request = Request(kind: .read("pull requests"), timing: .refresh, lane: .gitHub, reloadsData: true) {
      let events = try $0.pullRequests.look(.whenDue)
      let hasAdvice = events.contains {
        if case .merged(let outcome) = $0 { outcome.cleanUp?.advice.isEmpty == false } else { false }
      }
      return hasAdvice ? [.inform(title: "Merged", events.map(\.sentence))] : events.suffix(1).map { .say($0.sentence) }
    }
    apply([.request(request)], from: nil)
  }
}
