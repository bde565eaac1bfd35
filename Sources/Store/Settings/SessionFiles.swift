import SystemKit
import TransitDomain

/// The files by which one process can tell whether another's `transit mcp` still runs.
///
/// Each server holds a lock on a file of its own. The kernel drops the lock when the process ends, for any reason.
package enum SessionFiles {
  /// Creates a session's file and locks it. The lock lasts for as long as the returned file stays open.
  package static func lock(_ id: String, in places: Places) throws -> File {
    let path = places.sessions + "/" + id
    try FileSystem.makeDirectory(places.sessions)
    // The file gets its name only once it is locked, so it is never taken for an ended session's.
    let file = try File(path + ".new", .update)
    try FileLock(on: file).acquire(.exclusive, within: .seconds(1))
    try FileSystem.move(path + ".new", to: path)
    return file
  }

  /// Whether the session's file is there and locked. It is not after the data folder was put back from a backup.
  package static func isLocked(_ id: String, in places: Places) -> Bool {
    FileSystem.exists(places.sessions + "/" + id) && !hasEnded(id, in: places)
  }

  /// Whether the session's process has ended. It is false for another machine's session, which has no file here.
  static func hasEnded(_ id: String, in places: Places) -> Bool {
    // The id may have come from a remote, and must not lead out of the folder.
    guard id.allSatisfy(\.isHexDigit), !id.isEmpty, let file = try? File(places.sessions + "/" + id) else {
      return false
    }
    return (try? FileLock(on: file).attempt(.shared)) == true
  }

  /// Removes the files of ended sessions, except those that a task still names.
  package static func removeEnded(in places: Places, except named: Set<String>) throws {
    for id in try FileSystem.names(in: places.sessions) where !named.contains(id) && hasEnded(id, in: places) {
      try FileSystem.remove(places.sessions + "/" + id)
    }
  }
}
