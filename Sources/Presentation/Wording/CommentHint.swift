import TransitDomain

/// The words with which a search says that more tasks match in their comments.
package enum CommentHint {
  /// Returns nil if `count` is zero.
  package static func text(count: Int, isShort: Bool = false) -> String? {
    guard count > 0 else { return nil }
    guard !isShort else { return "\(count) more with comment:" }
    return "\(count) more \(count == 1 ? "task matches" : "tasks match") in comments (comment:WORD)"
  }
}
