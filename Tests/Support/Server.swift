import Glibc
import SystemKit

/// A program that runs beside a test, and is killed with its children when the test lets go of it.
package final class Server {
  package let id: Int32
  private var status: Int?

  /// - Parameter output: The file that takes its standard output and error.
  package init(_ arguments: [String], in sandbox: Sandbox, output: String = "/dev/null") throws {
    let log = try File(output, .replace)
    let null = try File("/dev/null", .update)
    id = try ChildProcess(arguments, environment: sandbox.environment).spawn(streams: [
      null, log, log,
    ])
  }

  deinit { stop() }

  /// Nil while it runs.
  package var exitStatus: Int? {
    status = status ?? ChildProcess.reap(id, waiting: false)
    return status
  }

  /// Waits until it sleeps in `poll`, as a program does that has nothing left to do but wait.
  package func waitUntilIdle() throws {
    try eventually("process \(id) to wait") {
      let channel = try FileSystem.contents(of: "/proc/\(id)/wchan") ?? []
      return String(decoding: channel, as: UTF8.self).contains("poll")
    }
  }

  @discardableResult
  package func stop() -> Int? {
    if status == nil { kill(-id, SIGKILL) }
    status = status ?? ChildProcess.reap(id, waiting: true)
    return status
  }
}

extension Sandbox {
  /// Starts a process that holds the store's lock until it is stopped.
  package func holdTheLock() throws -> Server {
    let holder = try Server(["flock", "--no-fork", home, "sleep", "600"], in: self)
    try eventually("the lock to be taken") { try shell("flock -n home true").status != 0 }
    return holder
  }
}
