/// How soon a task should be done. The most pressing comes first.
package enum Priority: String, Vocabulary, Comparable {
  case urgent, high, medium, low

  package static let noun: String = "priority"
  package static let errorCode: TransitError.Code = .invalidInput

  /// The priority of a task for which nobody chose one.
  package static let standard: Priority = .medium

  /// Parses a priority. It also accepts other tools' words, such as `critical` and `p1`.
  package init?(spelled text: String) {
    switch text.trimmed.lowercased() {
    case "urgent", "highest", "critical", "blocker", "p0", "0": self = .urgent
    case "high", "major", "h", "p1", "1": self = .high
    case "medium", "normal", "m", "p2", "2": self = .medium
    case "low", "minor", "lowest", "trivial", "l", "p3", "p4", "3", "4": self = .low
    default: return nil
    }
  }

  package static func < (left: Priority, right: Priority) -> Bool { left.rank < right.rank }

  /// The position in order of urgency, from 0 for urgent.
  package var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }

  /// Returns the priority that is `steps` more urgent, stopping at urgent or low.
  package func raised(by steps: Int) -> Priority { Self.allCases[min(max(rank - steps, 0), Self.allCases.count - 1)] }
}
