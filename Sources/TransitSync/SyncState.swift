import JSONKit
import SystemKit
import TransitCore
import TransitStore

/// What the last rounds left behind. Losing it costs one full comparison with the remote, and nothing else.
struct SyncState {
  let remote: String
  var bookmark: Bookmark?
  var failure: SyncFailure?
  /// Failed rounds in a row.
  var failures: Int = 0
  var attempted: Timestamp?
  var finished: Timestamp?
  var succeeded: Timestamp?
  /// The numbers that the latest join replaced.
  var renumbered: [Renumbering] = []

  /// The saved state if it is readable and about this remote, and otherwise a blank one.
  init(for remote: String, in places: Places) {
    self.remote = remote
    guard let json = Self.stored(in: places), json["remote"].string == remote else { return }
    bookmark = try? Bookmark(json: json["bookmark"])
    failure = json["failure"].string.flatMap(SyncFailure.Kind.init).map {
      SyncFailure($0, json["message"].string ?? "")
    }
    failures = json["failures"].int ?? 0
    attempted = json["attempted"].timestamp
    finished = json["finished"].timestamp
    succeeded = json["succeeded"].timestamp
    renumbered = (json["renumbered"].array ?? []).map {
      Renumbering(old: $0["old"].int ?? 0, new: $0["new"].int ?? 0, name: $0["name"].string ?? "")
    }
  }

  func save(in places: Places) throws {
    var bytes: [UInt8] = []
    SealedLine.append(
      [
        "remote": .string(remote), "bookmark": bookmark?.json ?? .null, "failure": JSON(failure?.kind.rawValue),
        "message": JSON(failure?.message), "failures": .int(failures), "attempted": JSON(attempted?.preciseText),
        "finished": JSON(finished?.preciseText), "succeeded": JSON(succeeded?.preciseText),
        "renumbered": .array(renumbered.map(\.json)),
      ], to: &bytes)
    try FileSystem.replace(Self.path(in: places), durably: false) { try $0.write(bytes) }
  }

  static func lastRemote(in places: Places) -> String? { stored(in: places)?["remote"].string }

  static func remove(in places: Places) throws { try FileSystem.remove(path(in: places)) }

  private static func stored(in places: Places) -> JSON? {
    try? FileSystem.contents(of: path(in: places))?.dropLast().withUnsafeBufferPointer { try SealedLine.open($0) }
  }

  private static func path(in places: Places) -> String { places.sync + "/state.json" }
}

extension Renumbering {
  package var json: JSON { ["old": .int(old), "new": .int(new), "name": .string(name)] }
}
