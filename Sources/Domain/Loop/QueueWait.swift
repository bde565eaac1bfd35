/// Why a runner starts nothing, although tasks are queued.
package struct QueueWait: Equatable, Sendable {
  package enum Reason: String, CaseIterable, Sendable, StoredValue {
    /// The subject is the number of agents' handoffs that wait for the user.
    case reviews
    /// The subject is the number of agents that may work at once.
    case slots
    /// The subject is an agent's name.
    case usageLimit, failures
    /// The subject is a task.
    case cannotStart, blocked, proposed
  }

  package let reason: Reason
  package let subject: String
  /// Full sentences about the cause and what to do.
  package let explanation: String

  package init(_ reason: Reason, _ subject: String, because explanation: String) {
    self.reason = reason
    self.subject = subject
    self.explanation = explanation
  }

  /// A few words, for the top bar.
  package var words: String {
    switch reason {
    case .reviews: "Queue waits for \(subject) review\(subject == "1" ? "" : "s")"
    case .slots: "Queue waits for a free slot"
    case .usageLimit: "Queue waits: \(subject) is at its limit"
    case .failures: "Queue waits: \(subject) keeps failing"
    case .cannotStart: "Queue cannot start \(subject)"
    case .blocked: "Queue waits for \(subject)"
    case .proposed: "Queue waits for you to confirm"
    }
  }
}

extension QueueWait: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    reason = try stored("reason", \.reason)
    subject = try stored("subject", \.subject)
    explanation = try stored("explanation", \.explanation)
  }
}
