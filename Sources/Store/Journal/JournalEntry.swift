import JSONKit
import SystemKit
import TransitDomain

/// One line of the journal.
package struct JournalEntry: Sendable {
  /// The entry's position, counted from 1, so that a missing line is detected.
  package let sequence: Int
  package let change: Change
  /// Whether the change came from the remote.
  package let isPulled: Bool

  init(sequence: Int, change: Change, isPulled: Bool) {
    self.sequence = sequence
    self.change = change
    self.isPulled = isPulled
  }

  init(json: JSON) throws(FormatError) {
    self.init(
      sequence: try required(json["n"].int, "n"), change: try Change(json: json["change"]),
      isPulled: json["pulled"].bool ?? false)
  }

  /// Appends the entry as one sealed line.
  /// - Parameter continues: Whether another line of the same transaction follows.
  func append(to output: inout [UInt8], continues: Bool) {
    var members: [(String, JSON)] = continues ? [("more", true)] : []
    members.append(("n", .int(sequence)))
    if isPulled { members.append(("pulled", true)) }
    members.append(("change", change.json))
    SealedLine.append(JSONObject(members), to: &output)
  }

  /// Returns whether an intact line is followed by more lines of its transaction.
  static func continues(_ line: BorrowedBytes) -> Bool { line[SealedLine.sealLength...].starts(with: #""more""#.utf8) }

  /// Returns whether the start of a damaged line shows that it was the last of its transaction.
  static func startsAsLast(_ line: BorrowedBytes) -> Bool {
    line.dropFirst(SealedLine.sealLength).starts(with: #""n""#.utf8)
  }
}
