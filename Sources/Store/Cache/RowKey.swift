import JSONKit
import SystemKit
import TransitDomain

/// The prefix that a row shares with its line in the key file: `["<36 characters>",<number>,<hour>,`. A lookup parses
/// only this prefix until it finds the row that it wants.
struct RowKey {
  private static let numberStart: Int = 40

  private let id: UUID
  private let number: Int?
  /// For a finished task, the first whole hour after its last status change or its deletion, counted from 1970. It is 0 for a row that
  /// must stay in the open file.
  private let hour: Int

  init(id: UUID, summary: TaskSummary?) {
    self.id = id
    number = summary?.number
    guard let summary, number != nil, Board.expiry(of: summary) != nil else {
      hour = 0
      return
    }
    let ended = summary.isDeleted ? summary.changed : summary.finished
    hour = max(1, max(summary.standing.changed, summary.finished, ended).milliseconds / Timestamp.hour + 1)
  }

  var fields: [JSON] { [JSON(id), .int(number ?? 0), .int(hour)] }

  /// The line of the key file that points to a row at `offset`.
  static func keyLine(for row: BorrowedBytes, at offset: Int) -> [UInt8] {
    Array(row[..<hour(in: row).next]) + "\(offset)]\n".utf8
  }

  static func id(in line: BorrowedBytes) throws -> UUID {
    try required(line.count > numberStart ? UUID(bytes: BorrowedBytes(rebasing: line[2..<38])) : nil, "id")
  }

  /// Reads the display number from a line. Returns 0 if the task has none.
  static func number(in line: BorrowedBytes) -> Int { integer(in: line, from: numberStart).value }

  static func offset(inKey line: BorrowedBytes) -> Int { integer(in: line, from: hour(in: line).next).value }

  /// Returns false if the line is about a finished task whose status has not changed since `moment`, to the hour.
  static func isCurrent(_ line: BorrowedBytes, since moment: Timestamp) -> Bool {
    let hour = hour(in: line).value
    return hour == 0 || hour &* Timestamp.hour > moment.milliseconds
  }

  private static func hour(in line: BorrowedBytes) -> (value: Int, next: Int) {
    integer(in: line, from: integer(in: line, from: numberStart).next)
  }

  /// Parses the integer at `start`, and returns it with the position of the next element.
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
