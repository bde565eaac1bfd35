import TextKit

/// A word that every match of a search must contain. The store looks for it in raw JSON, which avoids parsing most
/// tasks.
package struct SearchClue: Sendable {
  private static let unicodeEscape: [UInt8] = Array(#"\u"#.utf8)

  private let letters: [UInt8]

  /// Takes the longest run of plain letters, which JSON spells as they are. Nil if none is long enough to help.
  /// - Parameter phrases: Folded phrases that a task must all hold.
  init?(phrases: [String]) {
    let runs = phrases.flatMap { $0.utf8.split { !(97...122).contains($0) } }
    guard let longest = runs.max(by: { $0.count < $1.count }), longest.count >= 3 else { return nil }
    letters = Array(longest)
  }

  /// A clue for the tasks that name a branch.
  package static let branch: SearchClue? = SearchClue(phrases: ["branch"])

  /// Returns false only if the task in a line of JSON cannot match. A line with non-ASCII characters, raw or escaped,
  /// always passes, because they may fold into the letters.
  package func mayOccur(inJSON line: Span<UInt8>) -> Bool {
    !Bytes.isASCII(line) || Bytes.contains(lettersInAnyCase: letters, in: line)
      || Bytes.contains(Self.unicodeEscape, in: line)
  }
}
