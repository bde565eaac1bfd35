import JSONKit
import SystemKit
import TransitDomain

/// Where some changes stand in the journal. The latest offsets are kept with the row, and the others in the past file,
/// so that a row stays short however long the past is.
struct ChangeOffsets: Sendable {
  /// The length from which a trail is worth moving to the past file.
  private static let longest: Int = 128

  /// The line of the past file that holds the trail up to these offsets.
  private var earlier: Int?
  private var offsets: [Int] = []

  init() {}

  init(json: JSON) throws(FormatError) {
    let numbers = try required(json.array, "trail")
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

  /// In no set order.
  func changes(in journal: Journal, past: File?) throws -> [Change] {
    var changes = try offsets.map(journal.change(at:))
    var next = earlier
    while let position = next {
      guard let line = try past?.line(at: position), let part = try? ChangeOffsets(json: JSON(parsing: line)),
        part.earlier ?? -1 < position
      else { throw StoreFault.staleCache(path: journal.file.path) }
      changes += try part.offsets.map(journal.change(at:))
      next = part.earlier
    }
    return changes
  }
}
