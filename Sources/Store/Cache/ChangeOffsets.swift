import JSONKit
import SystemKit
import TransitDomain

/// A list of the byte offsets of changes in the journal. The latest offsets are stored in the task's row and older ones
/// in `past.jsonl`, so that the row stays short however long the task's history is.
struct ChangeOffsets: Sendable {
  /// A list with more offsets than this is moved to `past.jsonl`.
  private static let longest: Int = 128

  /// The byte offset of the line in `past.jsonl` that holds the earlier part of the list, if there is one.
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

  /// The first offset, or 0 if the list is empty or its start is in `past.jsonl`.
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

  /// Reads the `limit` changes that were added last, and returns them in no particular order.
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
