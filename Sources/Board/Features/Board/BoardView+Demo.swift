import TransitDomain

extension BoardView {
  /// When the demo has loaded, selects a review that has code, and suggests a first key.
  mutating func welcomeToDemo(in context: Context) -> [Directive] {
    guard isDemo, !isReady,
      let review = context.attention.needs.first(where: { $0.status == .readyForReview && $0.hasCode })
    else { return [] }
    select(review.id)
    return [
      .updateFeatures { $0.isDemo = true },
      .suggest("This is sample data. Press \(context.key(.diff)) to review \(review.label)."),
    ]
  }
}
