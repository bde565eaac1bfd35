import Glibc

/// Tells when a file directly inside some directories changes, and follows their paths when they are replaced.
///
/// While the first directory is missing, or is being copied or removed, it keeps quiet: whoever it told would read half
/// a folder, or make a new one in the copy's way. Where the kernel has no watches left, it guesses once a second.
package final class DirectoryWatcher {
  /// How long nothing must happen after a replacement or a removal.
  private static let quiet: Duration = .milliseconds(250)
  /// How long to keep quiet at most, once the directory is there.
  private static let patience: Duration = .seconds(3)

  private let directories: [String]
  private let keyFile: String
  private let locks: String
  /// The kernel tells of a closed file just before it lets go of its lock, so that news is told a second time.
  private var echo: Deadline?
  private var watches: Watches?
  private var nextGuess: Deadline = Deadline(after: .seconds(1))
  private var settling: (quiet: Deadline, limit: Deadline)?

  /// - Parameters:
  ///   - keyFile: A file without which the first directory is not complete.
  ///   - locks: A directory in which the closing of a file is the news.
  package init(_ directories: [String], keyFile: String, locks: String) {
    self.directories = directories
    self.locks = locks
    self.keyFile = keyFile
    watches = Watches(directories, locks: locks)
  }

  /// What to wait on before calling `takeChange`.
  package var files: [File] { watches.map { [$0.file] } ?? [] }

  package var deadline: Deadline? {
    guard watches != nil else { return nextGuess }
    return settling.map { FileSystem.exists(keyFile) ? min($0.quiet, $0.limit) : $0.limit } ?? echo
  }

  /// Whether anything may have changed since the last call.
  package func takeChange() -> Bool {
    guard let news = watches?.takeNews() else { return takeGuess() }
    if news == .replaced { watches = Watches(directories, locks: locks) }
    if news == .closed { echo = echo ?? Deadline(after: Self.quiet) }
    if news >= .removed || (news != .nothing && settling != nil) {
      settling = (Deadline(after: Self.quiet), settling?.limit ?? Deadline(after: Self.patience))
    }
    guard settling != nil else {
      guard echo?.hasPassed == true else { return news != .nothing }
      echo = nil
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

  private func takeGuess() -> Bool {
    guard nextGuess.hasPassed else { return false }
    nextGuess = Deadline(after: .seconds(1))
    return isPresent
  }
}

/// The kernel's watches on some directories as they are now, and on the way to them.
private struct Watches {
  enum News: Comparable { case nothing, changed, closed, removed, replaced }

  private static let ownFate: UInt32 = UInt32(IN_MOVE_SELF | IN_DELETE_SELF)
  private static let entries: UInt32 = UInt32(IN_CREATE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE)
  private static let contents: UInt32 = UInt32(IN_MODIFY | IN_MOVED_TO | IN_DELETE)

  let file: File
  /// The watches of the directories themselves.
  private var ofDirectories: Set<Int32> = []
  /// For the watch of a parent, the names in it that lead to a directory.
  private var names: [Int32: Set<String>] = [:]

  init?(_ directories: [String], locks: String) {
    let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    guard descriptor >= 0 else { return nil }
    file = File(descriptor: descriptor, path: "a directory watch")
    for directory in directories {
      // The way comes first, so that a directory that appears meanwhile is not missed.
      watchWay(to: directory)
      if let watch = add(directory, Self.contents | Self.ownFate) {
        ofDirectories.insert(watch)
      } else if errno != ENOENT {
        return nil
      }
    }
    watchWay(to: locks)
    _ = add(locks, UInt32(IN_CLOSE_WRITE))
  }

  func takeNews() -> News {
    var news = News.nothing
    while let bytes = try? file.read(upTo: 1 << 14), !bytes.isEmpty {
      var offset = 0
      while offset < bytes.count {
        let event = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
        let start = offset + MemoryLayout<inotify_event>.size
        offset = start + Int(event.len)
        news = max(
          news, meaning(of: event, name: String(decoding: bytes[start..<offset].prefix { $0 != 0 }, as: UTF8.self)))
      }
    }
    return news
  }

  private func meaning(of event: inotify_event, name: String) -> News {
    if event.mask & (Self.ownFate | UInt32(IN_Q_OVERFLOW | IN_UNMOUNT)) != 0 { return .replaced }
    if names[event.wd]?.contains(name) == true { return .replaced }
    if event.mask & UInt32(IN_CLOSE_WRITE) != 0 { return .closed }
    guard ofDirectories.contains(event.wd), event.mask & Self.contents != 0 else { return .nothing }
    return event.mask & UInt32(IN_DELETE) != 0 ? .removed : .changed
  }

  /// The nearest parent that exists tells of the names in it. Those above tell only of themselves, as they are busy.
  private mutating func watchWay(to directory: String) {
    var path = directory
    var needsNames = true
    while case let parent = FileSystem.parent(of: path), parent != path {
      if let watch = add(parent, needsNames ? Self.ownFate | Self.entries : Self.ownFate), needsNames {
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
