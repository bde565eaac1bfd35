import Glibc

/// Another process on this machine. It is known by its start time too, because process ids are used again.
package struct RunningProcess: Equatable, Sendable {
  package let id: Int
  /// When it started, in clock ticks since the machine did.
  package let start: Int
  package let name: String
  package let group: Int
  package let session: Int
  /// Whether it belongs to the job that has its terminal's keyboard.
  package let isInForeground: Bool
  private let parentID: Int

  /// Returns nil if there is no such process, or if it has ended.
  package init?(id: Int) {
    // The line reads `42 (name) S 41 ...`, and the name may hold any character.
    let line = Self.text(of: "/proc/\(id)/stat")
    guard let open = line.firstIndex(of: "("), let close = line.lastIndex(of: ")") else { return nil }
    let fields = line[close...].dropFirst().split(separator: " ")
    guard fields.count > 19, fields[0] != "Z", let parentID = Int(fields[1]), let start = Int(fields[19]) else {
      return nil
    }
    self.id = id
    self.start = start
    self.parentID = parentID
    group = Int(fields[2]) ?? 0
    session = Int(fields[3]) ?? 0
    isInForeground = fields[5] == fields[2]
    name = String(line[open..<close].dropFirst())
  }

  package static var current: RunningProcess? { RunningProcess(id: Int(getpid())) }

  package var parent: RunningProcess? { RunningProcess(id: parentID) }
  package var hasEnded: Bool { RunningProcess(id: id)?.start != start }
  /// Its arguments, with a space between them.
  package var commandLine: String { Self.text(of: "/proc/\(id)/cmdline").split(separator: "\0").joined(separator: " ") }

  /// The variables that it was started with, without those that it has exported since. It is empty for another user's.
  package var startingEnvironment: [String: String] { Environment.variables(in: Self.text(of: "/proc/\(id)/environ")) }

  /// Asks the process to end, unless it has.
  package func terminate() { if !hasEnded { kill(pid_t(id), SIGTERM) } }

  package var children: [RunningProcess] {
    let threads = (try? FileSystem.names(in: "/proc/\(id)/task")) ?? []
    let ids = threads.flatMap { Self.text(of: "/proc/\(id)/task/\($0)/children").split(separator: " ") }
    return ids.compactMap { Int($0) }.compactMap(RunningProcess.init)
  }

  /// Returns what a file under `/proc` holds. It is empty if the process has ended.
  static func text(of path: String) -> String {
    String(decoding: (try? FileSystem.contents(of: path)) ?? [], as: UTF8.self)
  }
}
