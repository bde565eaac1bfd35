import Glibc

/// Reports changes to the files directly inside some directories. It keeps watching a path if its directory is
/// replaced.
///
/// It reports nothing while the first directory is missing, or is being copied or removed. The caller would otherwise
/// read an incomplete folder, or create a new one in the way of the copy. If the kernel has no inotify watches left, it
/// reports a possible change once a second.
package final class DirectoryWatcher {
  /// How long the directory must be idle after a replacement or a removal before a change is reported.
  private static let idleTime: Duration = .milliseconds(250)
  /// The longest time to wait for the directory to become idle, once it exists.
  private static let longestSettling: Duration = .seconds(3)

  private let directories: [String]
  private let keyFile: String
  private let locks: [String]
  /// When to report a closed lock file a second time. The kernel reports the close just before it releases the lock, so
  /// the first report may come too early.
  private var secondReport: Deadline?
  private var watches: Watches?
  private var nextPoll: Deadline = Deadline(after: .seconds(1))
  private var settling: (idle: Deadline, limit: Deadline)?

  /// - Parameters:
  ///   - keyFile: A file without which the first directory is not complete.
  ///   - locks: Directories in which the closing of a file counts as a change.
  package init(_ directories: [String], keyFile: String, locks: [String]) {
    self.directories = directories
    self.locks = locks
    self.keyFile = keyFile
    watches = Watches(directories, locks: locks)
  }

  /// The files to poll before calling `takeChange`.
  package var files: [File] { watches.map { [$0.file] } ?? [] }

  package var deadline: Deadline? {
    guard watches != nil else { return nextPoll }
    return settling.map { FileSystem.exists(keyFile) ? min($0.idle, $0.limit) : $0.limit } ?? secondReport
  }

  /// Returns whether anything may have changed since the last call.
  package func takeChange() -> Bool {
    guard let activity = watches?.takeActivity() else { return takePoll() }
    if activity == .replaced { watches = Watches(directories, locks: locks) }
    if activity == .closed { secondReport = secondReport ?? Deadline(after: Self.idleTime) }
    if activity >= .removed || (activity != .nothing && settling != nil) {
      settling = (Deadline(after: Self.idleTime), settling?.limit ?? Deadline(after: Self.longestSettling))
    }
    guard settling != nil else {
      guard secondReport?.hasPassed == true else { return activity != .nothing }
      secondReport = nil
      return true
    }
    guard deadline?.hasPassed == true else { return false }
    settling = nil
    return isPresent
  }

  /// Blocks until something may have changed or the deadline passes.
  package func wait(until limit: Deadline?) -> Bool {
    _ = Deadline.wait(reading: files, until: [limit, deadline].compactMap { $0 }.min())
    return takeChange()
  }

  private var isPresent: Bool { directories.first.map(FileSystem.exists) ?? false }

  private func takePoll() -> Bool {
    guard nextPoll.hasPassed else { return false }
    nextPoll = Deadline(after: .seconds(1))
    return isPresent
  }
}

/// The inotify watches on some directories and on their ancestors. They must be made anew if one is replaced.
private struct Watches {
  enum Activity: Comparable { case nothing, changed, closed, removed, replaced }

  private static let movedOrDeleted: UInt32 = UInt32(IN_MOVE_SELF | IN_DELETE_SELF)
  private static let entries: UInt32 = UInt32(IN_CREATE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE)
  private static let contents: UInt32 = UInt32(IN_MODIFY | IN_MOVED_TO | IN_DELETE)

  let file: File
  /// The watches of the directories themselves.
  private var ofDirectories: Set<Int32> = []
  /// For the watch on each ancestor, the names of its entries that lead to a watched directory.
  private var names: [Int32: Set<String>] = [:]

  init?(_ directories: [String], locks: [String]) {
    let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    guard descriptor >= 0 else { return nil }
    file = File(descriptor: descriptor, path: "a directory watch")
    for directory in directories {
      // Watch the ancestors first, so that a directory that is created meanwhile is not missed.
      watchAncestors(of: directory)
      if let watch = add(directory, Self.contents | Self.movedOrDeleted) {
        ofDirectories.insert(watch)
      } else if errno != ENOENT {
        return nil
      }
    }
    for directory in locks {
      watchAncestors(of: directory)
      _ = add(directory, UInt32(IN_CLOSE_WRITE))
    }
  }

  func takeActivity() -> Activity {
    var activity = Activity.nothing
    while let bytes = try? file.read(upTo: 1 << 14), !bytes.isEmpty {
      var offset = 0
      while offset < bytes.count {
        let event = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
        let start = offset + MemoryLayout<inotify_event>.size
        offset = start + Int(event.len)
        activity = max(
          activity, meaning(of: event, name: String(decoding: bytes[start..<offset].prefix { $0 != 0 }, as: UTF8.self)))
      }
    }
    return activity
  }

  private func meaning(of event: inotify_event, name: String) -> Activity {
    if event.mask & (Self.movedOrDeleted | UInt32(IN_Q_OVERFLOW | IN_UNMOUNT)) != 0 { return .replaced }
    if names[event.wd]?.contains(name) == true { return .replaced }
    if event.mask & UInt32(IN_CLOSE_WRITE) != 0 { return .closed }
    guard ofDirectories.contains(event.wd), event.mask & Self.contents != 0 else { return .nothing }
    return event.mask & UInt32(IN_DELETE) != 0 ? .removed : .changed
  }

  /// Watches the entries of the nearest existing ancestor. Higher ancestors are often busy, so they are only watched
  /// for being moved or deleted.
  private mutating func watchAncestors(of directory: String) {
    var path = directory
    var needsNames = true
    while case let parent = FileSystem.parent(of: path), parent != path {
      if let watch = add(parent, needsNames ? Self.movedOrDeleted | Self.entries : Self.movedOrDeleted), needsNames {
        let name = path.dropFirst(parent.count).drop { $0 == "/" }
        names[watch, default: []].insert(String(name))
        needsNames = name.isEmpty || name == "."
      }
      path = parent
    }
  }

  private func add(_ path: String, _ mask: UInt32) -> Int32? {
    let watch = inotify_add_watch(file.descriptor, path, mask | UInt32(IN_MASK_ADD))
    return watch < 0 ? nil : watch
  }
}
