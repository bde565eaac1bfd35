import Synchronization
import SystemKit
import TransitDomain

/// The life of one `transit mcp` process, which others can see without asking it: it holds a lock on a file of its own.
/// The lock goes when the process does, by whatever cause, and the kernel tells a watcher that the file was closed.
package final class Session: Sendable {
  package let id: String = String(UUID().text.filter { $0 != "-" }.prefix(12))
  private let file: Mutex<File?> = Mutex(nil)

  package init() {}

  /// Takes the lock, before the session's first claim. Most sessions never need one.
  package func announce(in places: Places) throws(TransitError) {
    do {
      try file.withLock { held in
        let path = places.sessions + "/" + id
        guard held == nil || !FileSystem.exists(path) else { return }
        try FileSystem.makeDirectory(places.sessions)
        // The file gets its name only once it is locked, so it is never taken for an ended session's.
        let fresh = try File(path + ".new", .update)
        try FileLock(on: fresh).acquire(.exclusive, within: .seconds(1))
        try FileSystem.move(path + ".new", to: path)
        held = fresh
      }
    } catch {
      throw TransitError(fromStore: error)
    }
  }

  /// False also for a session of another machine, which has no file here.
  static func hasEnded(_ id: String, in places: Places) -> Bool {
    // The id may have come from a remote, and must not lead out of the folder.
    guard id.allSatisfy(\.isHexDigit), !id.isEmpty, let file = try? File(places.sessions + "/" + id) else {
      return false
    }
    return (try? FileLock(on: file).attempt(.shared)) == true
  }

  /// Removes the files of ended sessions that no task names.
  package static func removeEnded(in places: Places, except named: Set<String>) throws {
    for id in try FileSystem.names(in: places.sessions) where !named.contains(id) && hasEnded(id, in: places) {
      try FileSystem.remove(places.sessions + "/" + id)
    }
  }
}
