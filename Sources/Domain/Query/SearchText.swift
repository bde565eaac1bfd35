/// A phrase to look for in a task's name, description or ID, without regard to case or accents.
package struct SearchText: Equatable, Sendable {
  package let text: String
  let folded: FoldedText
  /// The phrase, folded.
  let plain: String
  /// The digits of `T-42` or `42`, which match the start of a display number.
  private let digits: String?

  package init(_ typed: String) {
    text = typed.trimmed
    folded = FoldedText(text)
    plain = folded.text
    let rest = plain.dropFirst(plain.hasPrefix("t-") ? 2 : 0)
    digits = rest.utf8.allSatisfy { $0 &- 48 < 10 } ? String(rest) : nil
  }

  package var isEmpty: Bool { text.isEmpty }

  func matches(_ task: TaskSummary) -> Bool {
    isEmpty || matchesID(task) || occurs(in: task.name) || task.description.map(occurs(in:)) == true
  }

  /// Returns whether the phrase matches the task's ID or occurs in `text`, which is the task's `searchableText`.
  func matches(_ task: TaskSummary, text: FoldedText) -> Bool { text.contains(folded) || matchesID(task) }

  package var exactNumber: Int? { digits.flatMap { Int($0) } }

  private func matchesID(_ task: TaskSummary) -> Bool {
    guard let number = task.number else {
      return plain == "t-•" || (plain.utf8.count >= 6 && task.id.text.hasPrefix(plain))
    }
    return digits.map { String(number).utf8.starts(with: $0.utf8) } ?? false
  }

  private func occurs(in haystack: String) -> Bool { FoldedText(haystack).contains(folded) }
}
