import CUtf8proc

/// A word that every match of a search holds. Looking for it in stored JSON spares reading most tasks.
package struct SearchClue: Sendable {
  private let letters: [UInt8]

  /// Takes the longest run of plain letters, which JSON spells as they are. Nil if none is long enough to help.
  /// - Parameter phrases: Folded phrases that a task must all hold.
  init?(phrases: [String]) {
    let runs = phrases.flatMap { $0.utf8.split { !(97...122).contains($0) } }
    guard let longest = runs.max(by: { $0.count < $1.count }), longest.count >= 3 else { return nil }
    letters = Array(longest)
  }

  /// Other characters, as they are or escaped, may fold into the letters, so a line that has any is not ruled out.
  package func mayOccur(inJSON line: UnsafeBufferPointer<UInt8>) -> Bool {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: line.count) { lowercased in
      var allBits: UInt8 = 0
      for index in 0..<line.count {
        allBits |= line[index]
        lowercased[index] = line[index] | 0x20
      }
      return allBits >= 0x80 || memmem(lowercased.baseAddress, line.count, letters, letters.count) != nil
        || memmem(line.baseAddress, line.count, #"\u"#, 2) != nil
    }
  }
}
