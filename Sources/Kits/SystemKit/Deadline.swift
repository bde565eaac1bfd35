import Glibc

/// A moment on the monotonic clock at which a wait ends.
package struct Deadline: Comparable, Sendable {
  private let instant: ContinuousClock.Instant

  package init(after duration: Duration) { instant = .now + duration }

  package static func < (left: Deadline, right: Deadline) -> Bool { left.instant < right.instant }

  package var hasPassed: Bool { instant <= .now }

  private var remainingMicroseconds: Int { Int(max(0, min((instant - .now) / .microseconds(1), 2e9))) }

  package func sleep() {
    while !hasPassed { usleep(UInt32(min(remainingMicroseconds, 500_000))) }
  }

  /// Waits until a file can be read or written, or has ended, and returns the descriptors that are ready.
  /// The result is empty when the deadline passed or a signal came.
  package static func wait(reading: [File], writing: [File] = [], until deadline: Deadline?) -> Set<Int32> {
    var entries =
      reading.map { pollfd(fd: $0.descriptor, events: Int16(POLLIN), revents: 0) }
      + writing.map { pollfd(fd: $0.descriptor, events: Int16(POLLOUT), revents: 0) }
    let timeout = deadline.map { Int32(($0.remainingMicroseconds + 999) / 1000) } ?? -1
    guard poll(&entries, nfds_t(entries.count), timeout) > 0 else { return [] }
    return Set(entries.filter { $0.revents != 0 }.map(\.fd))
  }
}
