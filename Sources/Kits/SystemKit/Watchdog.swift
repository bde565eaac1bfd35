/// A shell script that tidies up after this process, even if the process is killed.
///
///     let watchdog = try Watchdog(#"rm -rf "$1""#, arguments: [folder])
///     work(in: folder)
///     watchdog.finish()
///
/// The script waits in a session of its own for a pipe to close. It can test `$killed` to learn why it runs.
package final class Watchdog {
  private var pipe: File?
  private let child: Int32

  package init(_ script: String, arguments: [String]) throws(SystemError) {
    let (reader, writer) = try File.pipe()
    let null = try File("/dev/null", .update)
    let waiting = "killed=; read -r line || killed=yes\n" + script
    child = try ChildProcess(["sh", "-c", waiting, "transit-watchdog"] + arguments, in: "/")
      .spawn(streams: [reader, null, null])
    pipe = writer
  }

  deinit { finish() }

  /// Runs the script now, waits for it, and returns whether it succeeded.
  @discardableResult
  package func finish() -> Bool {
    guard let writer = pipe else { return true }
    pipe = nil
    do { try writer.write("\n") } catch {
      // The script has been killed, which its status shows.
    }
    return ChildProcess.reap(child, waiting: true) == 0
  }
}
