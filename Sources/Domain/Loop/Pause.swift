/// Why an agent that holds a task is not going on with it. Its client's hooks report this.
package struct Pause: Equatable, Sendable {
  package enum Reason: String, Sendable, StoredValue {
    /// Its client asks the user to allow a tool.
    case permission
    /// It ended its turn with no handoff and no question.
    case stopped
    /// Its account has reached a usage limit.
    case limit
  }

  /// The most characters of an agent's last message that are kept.
  package static let messageLimit: Int = 2000

  package let reason: Reason
  /// The agent's last message. A request for permission never has one, because it could hold secrets.
  package let message: String?
  /// The end of what the window of a started agent showed. Only its own machine knows this, and it is never stored.
  package var lastLines: String?
  package let since: Timestamp

  package init(_ reason: Reason, message: String? = nil, since: Timestamp) {
    self.reason = reason
    self.message = message
    self.since = since
  }

  /// The agent's last message, after a sentence about the usage limit if that is what stopped it.
  package var summary: String? {
    let words = [reason == .limit ? "It has reached a usage limit." : nil, message].compactMap { $0 }.joined(
      separator: " ")
    return (words + (lastLines.map { " The last lines of its window were:\n" + $0 } ?? "")).unlessBlank
  }
}

extension Pause: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    reason = try stored("reason", \.reason)
    message = try stored("message", \.message)
    since = try stored("since", \.since)
  }
}
