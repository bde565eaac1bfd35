import JSONKit
import SystemKit
import TransitDomain
import TransitStore

/// The code of a task that a diff has last shown to the user on this machine.
struct LastShown {
  let version: CodeVersion
  /// False if only the names of the files were shown, as JSON. A script may ask for those at any time.
  let hasLines: Bool
}

extension ReviewService {
  func lastShown(of task: UUID) throws -> LastShown? {
    guard let bytes = try FileSystem.contents(of: folder(of: task) + "/shown") else { return nil }
    let json = try JSON(parsing: bytes)
    return CodeVersion(json: json["code"]).map { LastShown(version: $0, hasLines: json["lines"] == true) }
  }

  /// Records that the user has been shown some code, so that `transit merge` takes no other.
  package func noteShown(_ version: CodeVersion, of task: TaskSummary, withLines: Bool) throws {
    guard !task.isMerged, FileSystem.isWritable(store.places.data) else { return }
    try FileLock.holding(.exclusive, onFolder: folder(of: task.id), whileWaiting: store.whileWaiting) {
      guard try withLines || lastShown(of: task.id)?.hasLines != true else { return }
      let json: JSON = ["code": version.json, "lines": .bool(withLines)]
      try FileSystem.replace(folder(of: task.id) + "/shown", with: json.line)
    }
  }
}
