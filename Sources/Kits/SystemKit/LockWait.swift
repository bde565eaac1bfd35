import Glibc

/// The progress of a wait for a lock that another process holds.
package struct LockWait: Sendable {
  package typealias Handler = @Sendable (LockWait) throws -> Void

  package let path: String
  package private(set) var length: Duration = .zero
  private var lengthBefore: Duration = .zero
  private var longestPause: Int = 200

  init(path: String) { self.path = path }

  /// Returns true in the one call of the handler in which the wait first reaches `limit`.
  package func hasJustPassed(_ limit: Duration) -> Bool { lengthBefore < limit && limit <= length }

  package func hasJustPassed(multipleOf step: Duration) -> Bool { Int(lengthBefore / step) < Int(length / step) }

  /// A description of the process that holds the lock, such as `process 42 (transit export, stopped)`.
  package var holder: String {
    guard let process = holdingProcess else { return "another process" }
    let words = RunningProcess.text(of: "/proc/\(process)/cmdline").split(separator: "\0")
    guard let program = words.first?.split(separator: "/").last else { return "process \(process)" }
    // Arguments may hold a password, so show only the first, and only if it is a plain word.
    let command = words.dropFirst().prefix(1).filter { $0.allSatisfy(\.isLetter) }
    return "process \(process) (\(([program] + command).joined(separator: " "))\(holderIsStopped ? ", stopped" : ""))"
  }

  package var holderIsStopped: Bool {
    holdingProcess.map { RunningProcess.text(of: "/proc/\($0)/status").contains("State:\tT") } ?? false
  }

  private var holdingProcess: Int? {
    var info = stat()
    guard stat(path, &info) == 0 else { return nil }
    // A line reads `1: FLOCK ADVISORY WRITE 42 08:01:1234 0 EOF`, and ends its sixth word with the inode.
    let locks = RunningProcess.text(of: "/proc/locks").split(separator: "\n").map { $0.split(separator: " ") }
    let held = locks.first { $0.count > 5 && $0[1] == "FLOCK" && $0[5].hasSuffix(":\(info.st_ino)") }
    return held.flatMap { Int($0[4]) }.flatMap { $0 > 0 ? $0 : nil }
  }

  /// Sleeps for a short, random time. Only these sleeps add to `length`, so time spent suspended does not count.
  mutating func pause() {
    let pause = Duration.microseconds(Int.random(in: 100...longestPause))
    Deadline(after: pause).sleep()
    lengthBefore = length
    length += pause
    longestPause = min(longestPause * 2, length > .seconds(1) ? 40_000 : 8000)
  }
}
