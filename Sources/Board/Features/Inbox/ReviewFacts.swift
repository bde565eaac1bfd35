import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The size, the check and the conflicts of each review, for the inbox's list. Git works them out in the background.
struct ReviewFacts: Sendable {
  /// How many of the first reviews are looked at.
  private static let limit: Int = 40

  private var summaries: [UUID: (handed: CodeVersion?, summary: ChangeSummary)] = [:]
  private var asked: [UUID: CodeRecord] = [:]
  private var endings: Set<String>?
  private var askedAt: Timestamp?

  /// Returns the reviews to read again. That is all of them when one has come, changed or been merged, since a merge can make the
  /// others conflict, and otherwise once a minute.
  mutating func takeDue(in context: Context) -> [TaskSummary] {
    let reviews = Array(context.attention.needs.filter(\.awaitsMerge).prefix(Self.limit))
    let records = Dictionary(reviews.map { ($0.id, $0.work.code) }) { $1 }
    guard
      records != asked || context.attention.endings != endings || askedAt.map({ context.now - $0 >= 60_000 }) == true
    else { return [] }
    (asked, endings, askedAt) = (records, context.attention.endings, context.now)
    return reviews
  }

  mutating func take(_ summary: ChangeSummary?, of task: TaskSummary) {
    summaries[task.id] = summary.map { (task.work.code.handed, $0) }
  }

  /// Returns the facts, or nothing until they are known.
  func line(for task: TaskSummary, _ palette: Palette) -> Line {
    guard task.awaitsMerge, let (handed, summary) = summaries[task.id], handed == task.work.code.handed else {
      return Line()
    }
    var parts = [palette.counts(of: summary.files)]
    if case .failed = summary.check { parts.append(Line("✗ check", palette.danger)) }
    if !summary.conflicts.isEmpty { parts.append(Line("✗ conflict", palette.danger)) }
    if case .passed = summary.check, parts.count == 1 { parts.append(Line("✓", palette.success)) }
    return parts.joined(by: Line(" "))
  }
}
