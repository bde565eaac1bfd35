import CLinux
import Glibc
import Synchronization

/// A program to run from an argument list, never through a shell.
package struct ChildProcess {
  package struct Result {
    /// The exit status, or 128 plus the signal that ended it.
    package let status: Int
    package let output: [UInt8]
    package let errors: String
    package let timedOut: Bool

    package var text: String { String(decoding: output, as: UTF8.self) }
  }

  private static let detached: Mutex<[pid_t]> = Mutex([])

  private let arguments: [String]
  private let environment: [String: String]
  private let folder: String?

  package init(_ arguments: [String], environment: [String: String] = Environment.all, in folder: String? = nil) {
    self.folder = folder
    self.arguments = arguments
    self.environment = environment
  }

  /// Runs without a controlling terminal and collects the output.
  /// The child and its own children are killed once they have been silent for `timeout`.
  /// - Parameter inputFile: Stands in for `input`.
  /// - Parameter outputLimit: The child is also killed once it has written more bytes than this.
  /// - Parameter keepsTerminal: Lets the child ask the user on this process's terminal, and be interrupted with it.
  package func run(
    input: [UInt8] = [], inputFile: File? = nil, timeout: Duration, outputLimit: Int = .max, keepsTerminal: Bool = false
  ) throws(SystemError) -> Result {
    var feed: File?
    let child: pid_t
    let readers: [File]
    do {
      let stdin = try File.pipe()
      let stdout = try File.pipe()
      let stderr = try File.pipe()
      child = try spawn(
        streams: [inputFile ?? stdin.reader, stdout.writer, stderr.writer], keepsTerminal: keepsTerminal)
      stdin.writer.makeNonBlocking()
      feed = input.isEmpty ? nil : stdin.writer
      readers = [stdout.reader, stderr.reader]
    }
    var collected: [[UInt8]] = [[], []]
    var open = [0, 1]
    var sent = 0
    var deadline = Deadline(after: timeout)
    var status: Int?
    var pause = 50
    // Wait for the child's exit rather than for the end of its output. A helper that it leaves behind, such as an ssh
    // master, may keep the pipes open.
    while !deadline.hasPassed, collected[0].count + collected[1].count <= outputLimit {
      if open.isEmpty {
        status = status ?? Self.reap(child, waiting: false)
        if status != nil { break }
        Deadline(after: .microseconds(pause)).sleep()
        pause = min(pause * 2, 20_000)
        continue
      }
      let ready = Deadline.wait(
        reading: open.map { readers[$0] }, writing: feed.map { [$0] } ?? [],
        until: Deadline(after: .milliseconds(status == nil ? 50 : 0)))
      if ready.isEmpty {
        if status != nil { break }
        status = Self.reap(child, waiting: false)
        continue
      }
      deadline = Deadline(after: timeout)
      for index in open where ready.contains(readers[index].descriptor) {
        let bytes = try readers[index].read(upTo: 1 << 16)
        if bytes.isEmpty {
          open.removeAll { $0 == index }
        } else {
          collected[index] += bytes
        }
      }
      if let descriptor = feed?.descriptor, ready.contains(descriptor) {
        let count = input[sent...].withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
        sent += max(count, 0)
        if sent == input.count || (count < 0 && errno != EAGAIN && errno != EINTR) { feed = nil }
      }
    }
    if status == nil { kill(keepsTerminal ? child : -child, SIGKILL) }
    return Result(
      status: status ?? Self.reap(child, waiting: true) ?? -1, output: collected[0],
      errors: String(decoding: collected[1], as: UTF8.self), timedOut: status == nil)
  }

  /// Runs without a terminal and without a time limit, and returns the end of the output. The child keeps running if
  /// this process exits.
  package func runUnattended() throws -> (status: Int, lastOutput: String) {
    let log = try FileSystem.withTemporaryDirectory(named: "transit") { try File($0 + "/output", .replace) }
    let status = Self.reap(try spawn(streams: [File("/dev/null", .update), log, log]), waiting: true) ?? -1
    let tail = try log.read(upTo: 4096, at: max(0, log.status().size - 4096))
    return (status, String(decoding: tail, as: UTF8.self))
  }

  /// Runs on this process's terminal and returns the exit status.
  package func runInForeground() throws(SystemError) -> Int {
    Self.reap(try spawn(streams: nil), waiting: true) ?? -1
  }

  /// Turns this process into the program, which must be given by its path.
  package func replaceThisProcess() throws(SystemError) -> Never {
    let argv = arguments.map { strdup($0) } + [nil]
    execve(arguments[0], argv, environment.map { strdup("\($0.key)=\($0.value)") } + [nil])
    throw SystemError("run", arguments[0], code: errno)
  }

  /// Starts the program in a new session and does not wait for it. It inherits none of this process's files.
  /// - Parameter input: Its standard input. The program keeps any lock on that file for as long as it runs.
  @discardableResult
  package func startDetached(input: File? = nil) throws(SystemError) -> Int32 {
    let null = try File("/dev/null", .update)
    let child = try spawn(streams: [input ?? null, null, null])
    Self.detached.withLock { children in
      children.removeAll { Self.reap($0, waiting: false) != nil }
      children.append(child)
    }
    return child
  }

  /// Starts the program and returns its process id. If its three standard streams are given, it gets a new session.
  /// Otherwise it shares this process's terminal.
  package func spawn(streams: [File]?, keepsTerminal: Bool = false) throws(SystemError) -> Int32 {
    var actions = posix_spawn_file_actions_t()
    var attributes = posix_spawnattr_t()
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    let argv = arguments.map { strdup($0) } + [nil]
    let envp = environment.map { strdup("\($0.key)=\($0.value)") } + [nil]
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for string in argv + envp { free(string) }
    }
    for (target, file) in (streams ?? []).enumerated() {
      posix_spawn_file_actions_adddup2(&actions, file.descriptor, Int32(target))
    }
    if let folder { posix_spawn_file_actions_addchdir_np(&actions, folder) }
    posix_spawn_file_actions_addclosefrom_np(&actions, 3)
    var signals = sigset_t()
    sigemptyset(&signals)
    posix_spawnattr_setsigmask(&attributes, &signals)
    sigfillset(&signals)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    let session = streams == nil || keepsTerminal ? 0 : SPAWN_NEW_SESSION
    let flags = Int16(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK) | session
    posix_spawnattr_setflags(&attributes, flags)
    var child: pid_t = 0
    let code = posix_spawnp(&child, arguments[0], &actions, &attributes, argv, envp)
    if code != 0 { throw SystemError("run", arguments[0], code: code) }
    return withExtendedLifetime(streams) { child }
  }

  /// Returns the exit status of a child, or nil if it is still running.
  package static func reap(_ child: Int32, waiting: Bool) -> Int? {
    var status: Int32 = 0
    guard let found = try? systemCall("wait for", "a child", { waitpid(child, &status, waiting ? 0 : WNOHANG) })
    else { return -1 }
    if found == 0 { return nil }
    return Int(status & 0x7f == 0 ? (status >> 8) & 0xff : 128 + status & 0x7f)
  }
}
