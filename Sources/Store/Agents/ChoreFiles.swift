import SystemKit
import TransitDomain

/// Says which tasks this machine is checking or merging.
///
/// Each chore is a file that stays locked for as long as any process has it open. So a chore ends with its process, even
/// if that is killed, and the closing of the file wakes whoever watches the store.
package struct ChoreFiles: Sendable {
  private let folder: String

  package init(in places: Places) { folder = places.chores }

  /// Begins a chore, which lasts until the returned file is closed. A child that is given the file keeps the chore going.
  package func begin(_ chore: Chore, on task: UUID) throws -> File {
    try FileLock.holding(.exclusive, onFolder: folder, whileWaiting: { try $0.giveUpInTime() }) {
      for name in try FileSystem.names(in: folder) where try !isRunning(name) {
        try FileSystem.remove(folder + "/" + name)
      }
      let path = "\(folder)/\(task.text).\(chore.rawValue).\(UUID().shortText)"
      let file = try File(path, .update)
      try FileLock(on: file).acquire()
      // Closing a second copy tells the watchers that the chore has begun.
      _ = try File(path, .update)
      return file
    }
  }

  /// A folder that cannot be read counts as empty, which leaves each task in the inbox.
  var running: [UUID: Chore] {
    var chores: [UUID: Chore] = [:]
    for name in (try? FileSystem.names(in: folder)) ?? [] {
      let parts = name.split(separator: ".").map(String.init)
      guard parts.count == 3, let task = UUID(text: parts[0]), let chore = Chore(rawValue: parts[1]),
        chores[task] != .merging, (try? isRunning(name)) == true
      else { continue }
      chores[task] = chore
    }
    return chores
  }

  private func isRunning(_ name: String) throws -> Bool {
    try File.ifPresent(folder + "/" + name).map { try !FileLock(on: $0).attempt(.shared) } ?? false
  }
}
