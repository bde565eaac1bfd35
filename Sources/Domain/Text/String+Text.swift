extension StringProtocol {
  /// The text without white space at either end.
  package var trimmed: String {
    let scalars = unicodeScalars
    guard let first = scalars.firstIndex(where: { !$0.properties.isWhitespace }),
      let last = scalars.lastIndex(where: { !$0.properties.isWhitespace })
    else { return "" }
    return String(self[first..<scalars.index(after: last)])
  }
}

extension String {
  package var isBlank: Bool { unicodeScalars.allSatisfy(\.properties.isWhitespace) }

  package var lines: [String] { split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init) }

  /// The text, or nil if it is blank.
  package var unlessBlank: String? { isBlank ? nil : self }

  /// The form in which two names that differ only in case are equal.
  package var caseFolded: String { utf8.allSatisfy { $0 < 0x80 } ? lowercased() : uppercased().lowercased() }

  /// The text in quotes for a message, shortened if it is long.
  package var quoted: String {
    let head = String(String.UnicodeScalarView(unicodeScalars.prefix(80)))
    return "\"\(head)\(head.utf8.count < utf8.count ? "…" : "")\""
  }

  package var asSentence: String {
    prefix(1).uppercased() + dropFirst() + (hasSuffix(".") || hasSuffix("?") ? "" : ".")
  }

  /// The last lines of a program's output, indented so that Markdown leaves them as they are.
  package func asOutputBlock(lines count: Int) -> String {
    trimmed.lines.suffix(count).map { "    " + $0.prefix(300) }.joined(separator: "\n")
  }

  /// Returns a "Did you mean" sentence with a leading space, or an empty string if no candidate is close.
  package func suggestion(from candidates: [String]) -> String {
    closest(among: candidates).map { " Did you mean \($0.quoted)?" } ?? ""
  }

  /// The text as one word of a shell command. It is put in quotes only if it needs them.
  package var asShellArgument: String {
    let isPlain = !isEmpty && allSatisfy { $0.isLetter || $0.isNumber || "/._-".contains($0) }
    return isPlain ? self : "'" + map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
  }

  /// Returns the candidate that this text is most likely a typo for, or nil if none is close.
  package func closest(among candidates: [String]) -> String? {
    let typed = Array(caseFolded.unicodeScalars.prefix(64))
    let scored = candidates.map { candidate -> (name: String, distance: Int) in
      let other = Array(candidate.caseFolded.unicodeScalars.prefix(64))
      let isPart = typed.count >= 3 && candidate.caseFolded.contains(caseFolded)
      return (candidate, Swift.min(editDistance(typed, other), isPart ? 1 : .max))
    }
    guard let best = scored.min(by: { $0.distance < $1.distance }), best.distance <= Swift.max(1, typed.count / 3)
    else { return nil }
    return best.name
  }
}

extension Int {
  /// Returns the number followed by the noun, such as "1 task" or "2 tasks".
  package func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }

  package func padded(to width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix)
    return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
  }
}

/// Counts the insertions, deletions, replacements and swaps of neighbours that turn one text into the other.
private func editDistance(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
  var rows = [Array(0...right.count)]
  for (i, letter) in left.enumerated() {
    var row = [i + 1]
    for (j, other) in right.enumerated() {
      var best = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (letter == other ? 0 : 1))
      if i > 0, j > 0, letter == right[j - 1], left[i - 1] == other { best = min(best, rows[i - 1][j - 1] + 1) }
      row.append(best)
    }
    rows.append(row)
  }
  return rows[left.count][right.count]
}

extension [String] {
  /// The texts in their order, each only once.
  package var withoutRepeats: [String] {
    var seen: Set<String> = []
    return filter { seen.insert($0).inserted }
  }
}
