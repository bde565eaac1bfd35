import TransitApplication
import TransitDomain

extension App {
  /// Works out again which tasks need the user. If `announcing`, a new one gets a message and may ring the bell.
  mutating func refreshAttention(announcing: Bool) {
    let known = context.attention
    context.features.attention = Attention(in: context)
    context.features.attention.noteReplacements(since: known, at: context.now)
    let hasDeleted = context.data.overview.difference?.deleted.isEmpty == false
    let hasSteps = context.data.overview.tasks.contains { $0.hasLinks && $0.hasUnsettledSteps }
    if hasDeleted || hasSteps || context.attention.endings != known.endings
      || known.expiry.map({ $0 <= context.now }) == true
    {
      apply([.request(Attention.upkeep(in: context, isFirst: known.endings == nil))], from: nil)
    }
    guard announcing, case let news = context.attention.news(since: known), let first = news.first else { return }
    let what = first.need(at: context.now).map { first.title(of: $0, at: context.now) } ?? ""
    footer.say(
      news.count == 1 ? "\(what): \(first.label) \(first.name)" : "\(news.count) more need you", at: context.now)
    if context.data.configuration.ringsBell { apply([.effect(.bell)], from: nil) }
  }
}
