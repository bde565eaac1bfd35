import Glibc

/// Tells when a file directly inside some directories changes.
///
/// Where the kernel has no watches left, it reports a possible change every second instead.
package final class DirectoryWatcher {
  private let events: File?
  private var nextGuess: Deadline = Deadline(after: .seconds(1))

  package init(_ directories: [String]) {
    let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    let file = descriptor < 0 ? nil : File(descriptor: descriptor, path: "a directory watch")
    let mask = UInt32(IN_MODIFY | IN_MOVED_TO | IN_DELETE)
    events = directories.allSatisfy { inotify_add_watch(descriptor, $0, mask) >= 0 } ? file : nil
  }

  /// What to wait on before calling `takeChange`.
  package var files: [File] { events.map { [$0] } ?? [] }
  package var deadline: Deadline? { events == nil ? nextGuess : nil }

  /// Whether anything may have changed since the last call.
  package func takeChange() -> Bool {
    guard let events else {
      guard nextGuess.hasPassed else { return false }
      nextGuess = Deadline(after: .seconds(1))
      return true
    }
    var changed = false
    while let bytes = try? events.read(upTo: 4096), !bytes.isEmpty { changed = true }
    return changed
  }

  /// Blocks until something may have changed or the deadline passes.
  package func wait(until limit: Deadline?) -> Bool {
    _ = Deadline.wait(reading: files, until: [limit, deadline].compactMap { $0 }.min())
    return takeChange()
  }
}
