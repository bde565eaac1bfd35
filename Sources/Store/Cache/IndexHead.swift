import JSONKit
import SystemKit
import TransitDomain

/// The header of the cache. It holds totals for the whole journal, and fingerprints of the files, which show whether
/// the cache is still valid.
struct IndexHead {
  /// Raise this when the cache's files, or the merge rule that its rows come from, change.
  private static let layout: Int = 13

  let journalID: UUID
  var journalSize: Int
  var journalFingerprint: String = ""
  var fileFingerprints: [String] = []
  var entryCount: Int = 0
  var localCount: Int = 0
  var last: Snapshot.Landmark?
  var clock: Int = 0
  var highestNumber: Int = 0
  var projectOffsets: [UUID: [Int]] = [:]
  /// How many changes are about something that only a later version knows.
  var unknownCount: Int = 0
  /// The sequence number of the latest local entry that should be pushed at once.
  var lastImmediatePush: Int = 0
  /// The offsets of the rows in the finished file that later ones have replaced.
  private(set) var superseded: Set<Int> = []
  private var supersededBytes: Int = 0

  init(journalID: UUID, journalSize: Int) {
    self.journalID = journalID
    self.journalSize = journalSize
  }

  init(json: JSON) throws(FormatError) {
    _ = try required(json["layout"].int == Self.layout ? true : nil, "layout")
    journalID = try required(json["journal"].uuid, "journal")
    journalSize = try required(json["size"].int, "size")
    journalFingerprint = try required(json["fingerprint"].string, "fingerprint")
    fileFingerprints = try required(json["files"].array, "files").compactMap(\.string)
    entryCount = try required(json["entries"].int, "entries")
    localCount = try required(json["local"].int, "local")
    last = Snapshot.Landmark(json: json["last"])
    clock = try required(json["clock"].int, "clock")
    highestNumber = try required(json["highest"].int, "highest")
    unknownCount = try required(json["unknown"].int, "unknown")
    lastImmediatePush = try required(json["pressing"].int, "pressing")
    superseded = Set(try required(json["superseded"].array, "superseded").compactMap(\.int))
    supersededBytes = try required(json["supersededBytes"].int, "supersededBytes")
    for (id, offsets) in try required(json["projects"].object, "projects").members {
      projectOffsets[try required(UUID(text: id), "projects")] = offsets.array?.compactMap(\.int)
    }
  }

  var json: JSONObject {
    [
      "layout": .int(Self.layout), "last": last?.json ?? .null, "journal": JSON(journalID), "size": .int(journalSize),
      "fingerprint": .string(journalFingerprint), "files": .array(fileFingerprints.map(JSON.string)),
      "entries": .int(entryCount), "local": .int(localCount), "clock": .int(clock), "highest": .int(highestNumber),
      "unknown": .int(unknownCount), "pressing": .int(lastImmediatePush),
      "superseded": .array(superseded.map(JSON.int)),
      "supersededBytes": .int(supersededBytes),
      "projects": .object(JSONObject(projectOffsets.map { ($0.key.text, .array($0.value.map(JSON.int))) })),
    ]
  }

  /// Returns whether the finished file has so many superseded rows that it should be rewritten without them.
  func isWasteful(finishedSize: Int) -> Bool { superseded.count > 500 || supersededBytes > finishedSize / 4 }

  mutating func supersede(_ row: Range<Int>) {
    superseded.insert(row.lowerBound)
    supersededBytes += row.count
  }

  mutating func forgetSuperseded() {
    superseded = []
    supersededBytes = 0
  }

  /// Updates the totals with one more journal entry.
  /// - Parameter task: The entry's task as it was before, if that is known.
  mutating func count(_ entry: JournalEntry, at offset: Int, to task: TaskSummary?) {
    entryCount += 1
    last = Snapshot.Landmark(offset: offset, changeID: entry.change.id)
    if !entry.isPulled { localCount += 1 }
    if !entry.isPulled, entry.change.needsImmediatePush(for: task) { lastImmediatePush = entryCount }
    if entry.change.subject == .unknown { unknownCount += 1 }
    clock = max(clock, entry.change.clock)
    highestNumber = max(highestNumber, entry.change.grantedNumber ?? 0)
    if case .project(let id) = entry.change.subject { projectOffsets[id, default: []].append(offset) }
  }
}
