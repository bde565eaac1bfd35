import JSONKit
import SystemKit
import TransitDomain

/// Where some changes stand in the journal. The latest offsets are kept with the row, and the others in the past file,
/// so that a row stays short however long the past is.
struct ChangeOffsets: Sendable {
  /// The length from which the list is worth moving to the past file.
  private static let longest: Int = 128

  /// The line of the past file that holds the list up to these offsets.
  private var earlier: Int?
  private var offsets: [Int] = []

  init() {}

  init(json: JSON) throws(FormatError) {
    let numbers = try required(json.array, "offsets")
    earlier = numbers.first?.int
    offsets = numbers.dropFirst().compactMap(\.int)
  }

  var json: JSON { .array([JSON(earlier)] + offsets.map(JSON.int)) }
  var isLong: Bool { offsets.count > Self.longest }

  /// The first offset, unless it is in the past file.
  var start: Int { earlier == nil ? offsets.first ?? 0 : 0 }

  mutating func append(_ offset: Int) { offsets.append(offset) }

  mutating func shorten(into past: Appender) throws {
    guard isLong else { return }
    let line = json.line
    earlier = past.end
    offsets = []
    try past.append(line)
  }

  mutating func replaceLast(with offset: Int) { offsets = offsets.dropLast() + [offset] }

  /// Reads the changes that were added last, in no set order.
  func latest(_ limit: Int, in journal: Journal, past: File?) throws -> [Change] {
    var found = Array(offsets.suffix(limit))
    var next = earlier
    while let position = next, found.count < limit {
      guard let line = try past?.line(at: position), let part = try? ChangeOffsets(json: JSON(parsing: line)),
        part.earlier ?? -1 < position
      else { throw StoreFault.staleCache(path: journal.file.path) }
      found += part.offsets.suffix(limit - found.count)
      next = part.earlier
    }
    return try found.map(journal.change(at:))
  }
}
