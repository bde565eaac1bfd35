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

extension LastShown: StoredObject {
  init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    version = try stored("code", \.version)
    hasLines = try stored("lines", \.hasLines)
  }
}

extension ReviewService {
  func lastShown(of task: UUID) throws -> LastShown? {
    try FileSystem.contents(of: folder(of: task) + "/shown").flatMap { LastShown(json: try JSON(parsing: $0)) }
  }

  /// Records that the user has been shown some code, so that `transit merge` takes no other.
  package func noteShown(_ version: CodeVersion, of task: TaskSummary, withLines: Bool) throws {
    guard !task.isMerged, FileSystem.isWritable(store.places.data) else { return }
    try FileLock.holding(.exclusive, onFolder: folder(of: task.id), whileWaiting: store.whileWaiting) {
      guard try withLines || lastShown(of: task.id)?.hasLines != true else { return }
      let shown = LastShown(version: version, hasLines: withLines)
      try FileSystem.replace(folder(of: task.id) + "/shown", with: shown.json.line)
    }
  }
}
