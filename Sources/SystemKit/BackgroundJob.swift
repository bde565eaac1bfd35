/// A child process whose output a `poll` loop collects. Its standard error is dropped.
package final class BackgroundJob {
  /// Becomes readable when `collect` has something to do.
  package let file: File
  private let child: Int32
  private var output: [UInt8] = []

  package init(_ process: ChildProcess) throws(SystemError) {
    let null = try File("/dev/null", .update)
    let pipe = try File.pipe()
    child = try process.spawn(streams: [null, pipe.writer, null])
    file = pipe.reader
  }

  /// Reads once, and returns the whole output if the child has finished.
  package func collect() throws(SystemError) -> [UInt8]? {
    let bytes = try file.read(upTo: 1 << 16)
    output += bytes
    guard bytes.isEmpty else { return nil }
    _ = ChildProcess.reap(child, waiting: true)
    return output
  }
}
