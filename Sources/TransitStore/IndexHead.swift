import JSONKit
import SystemKit
import TransitCore

/// The totals that the cache keeps of the journal, and the state of the files that they were true for.
struct IndexHead {
  /// Raise this when the cache's files, or the merge rule that its rows come from, change.
  private static let layout: Int = 4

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
    for (id, offsets) in try required(json["projects"].object, "projects").members {
      projectOffsets[try required(UUID(text: id), "projects")] = offsets.array?.compactMap(\.int)
    }
  }

  var json: JSONObject {
    [
      "layout": .int(Self.layout), "last": last?.json ?? .null, "journal": JSON(journalID), "size": .int(journalSize),
      "fingerprint": .string(journalFingerprint), "files": .array(fileFingerprints.map(JSON.string)),
      "entries": .int(entryCount), "local": .int(localCount), "clock": .int(clock), "highest": .int(highestNumber),
      "projects": .object(JSONObject(projectOffsets.map { ($0.key.text, .array($0.value.map(JSON.int))) })),
    ]
  }

  mutating func count(_ entry: JournalEntry, at offset: Int) {
    entryCount += 1
    last = Snapshot.Landmark(offset: offset, changeID: entry.change.id)
    if !entry.isPulled { localCount += 1 }
    clock = max(clock, entry.change.clock)
    highestNumber = max(highestNumber, entry.change.claimedNumber ?? 0)
    if case .project(let id) = entry.change.subject { projectOffsets[id, default: []].append(offset) }
  }
}
