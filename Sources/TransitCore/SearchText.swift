/// Text to look for in a task's name, description or ID, ignoring case.
package struct SearchText: Equatable, Sendable {
  package let text: String
  private let folded: String
  /// The folded bytes, if they are all ASCII.
  private let ascii: [UInt8]?
  /// The digits of `T-42` or `42`, which match the start of a display number.
  private let digits: String?

  package init(_ typed: String) {
    text = typed.trimmed
    folded = text.caseFolded
    ascii = folded.utf8.allSatisfy { $0 < 0x80 } ? Array(folded.utf8) : nil
    let rest = folded.dropFirst(folded.hasPrefix("t-") ? 2 : 0)
    digits = rest.utf8.allSatisfy { $0 &- 48 < 10 } ? String(rest) : nil
  }

  package var isEmpty: Bool { text.isEmpty }

  func matches(_ task: TaskSummary) -> Bool {
    isEmpty || matchesID(task) || occurs(in: task.name) || task.description.map(occurs(in:)) == true
  }

  private func matchesID(_ task: TaskSummary) -> Bool {
    guard let number = task.number else {
      return folded == "t-•" || (folded.utf8.count >= 6 && task.id.text.hasPrefix(folded))
    }
    return digits.map(String(number).hasPrefix) ?? false
  }

  private func occurs(in haystack: String) -> Bool {
    guard let needle = ascii else {
      return haystack.utf8.contains { $0 >= 0x80 } && haystack.caseFolded.contains(folded)
    }
    var haystack = haystack
    return haystack.withUTF8 { bytes in
      func lower(_ byte: UInt8) -> UInt8 { byte &- 65 < 26 ? byte | 0x20 : byte }
      let first = needle[0]
      for start in 0..<max(0, bytes.count - needle.count + 1) where lower(bytes[start]) == first {
        if needle.indices.allSatisfy({ lower(bytes[start + $0]) == needle[$0] }) { return true }
      }
      return false
    }
  }
}
