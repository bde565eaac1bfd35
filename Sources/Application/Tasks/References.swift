import TransitDomain

/// How someone names a project.
package enum ProjectReference: Equatable, Sendable {
  case id(UUID)
  case name(String)

  /// Reads the text as a UUID if it is one, and otherwise as a name.
  package init(_ text: String) { self = UUID(text: text).map(Self.id) ?? .name(text) }
}

/// How someone names a task.
package enum TaskReference: Equatable, Sendable {
  case id(UUID)
  case number(Int)
  /// The start of a UUID. If it is all digits, a task with that number comes first.
  case prefix(String)

  /// Reads `T-42`, `t-42`, `42`, a UUID or the start of one.
  package init(reading typed: String) throws(TransitError) {
    let text = typed.trimmed.lowercased()
    let digits = text.dropFirst(text.hasPrefix("t-") ? 2 : 0)
    // A short run of digits is always a number: a mistyped one must not hit some other task's UUID.
    if digits.utf8.allSatisfy({ $0 &- 48 < 10 }), let number = Int(digits),
      digits.count < 8 || digits.count < text.count
    {
      self = .number(number)
    } else if let id = UUID(text: text) {
      self = .id(id)
    } else if !text.isEmpty, text.allSatisfy({ $0.isHexDigit || $0 == "-" }) {
      self = .prefix(text)
    } else {
      throw .badInput(.notATaskReference(typed))
    }
  }

  package var text: String {
    switch self {
    case .id(let id): id.text
    case .number(let number): TaskSummary.label(for: number)
    case .prefix(let prefix): prefix
    }
  }
}
