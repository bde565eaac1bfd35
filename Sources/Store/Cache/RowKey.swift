import JSONKit
import SystemKit
import TransitDomain

/// How a row and its line in the key file both start: `["<36 characters>",<number>,<hour>,`. A search reads no further
/// unless it wants the row.
struct RowKey {
  private static let numberStart: Int = 40

  private let id: UUID
  private let number: Int?
  /// The hour, from 1970, after the last move of a finished task. 0 for a row that every start-up has to read.
  private let hour: Int

  init(id: UUID, summary: TaskSummary?) {
    self.id = id
    number = summary?.number
    guard let summary, number != nil, Board.expiry(of: summary) != nil else {
      hour = 0
      return
    }
    hour = max(1, max(summary.standing.changed, summary.finished).milliseconds / Timestamp.hour + 1)
  }

  var fields: [JSON] { [JSON(id), .int(number ?? 0), .int(hour)] }

  /// The line of the key file that points to a row at `offset`.
  static func keyLine(for row: BorrowedBytes, at offset: Int) -> [UInt8] {
    Array(row[..<hour(in: row).next]) + "\(offset)]\n".utf8
  }

  static func id(in line: BorrowedBytes) throws -> UUID {
    try required(line.count > numberStart ? UUID(bytes: BorrowedBytes(rebasing: line[2..<38])) : nil, "id")
  }

  /// 0 for a task without a number.
  static func number(in line: BorrowedBytes) -> Int { integer(in: line, from: numberStart).value }

  static func offset(inKey line: BorrowedBytes) -> Int { integer(in: line, from: hour(in: line).next).value }

  /// False only for a finished task that has not moved since then.
  static func isCurrent(_ line: BorrowedBytes, since moment: Timestamp) -> Bool {
    let hour = hour(in: line).value
    return hour == 0 || hour &* Timestamp.hour > moment.milliseconds
  }

  private static func hour(in line: BorrowedBytes) -> (value: Int, next: Int) {
    integer(in: line, from: integer(in: line, from: numberStart).next)
  }

  /// - Returns: Also where the element after it starts.
  private static func integer(in line: BorrowedBytes, from start: Int) -> (value: Int, next: Int) {
    var value = 0
    var index = start
    while index < line.count, line[index] &- 48 < 10 {
      value = value &* 10 &+ Int(line[index] &- 48)
      index &+= 1
    }
    return (value, min(index + 1, line.count))
  }
}
