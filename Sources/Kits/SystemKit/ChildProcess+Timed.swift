extension ChildProcess {
  package struct TimedResult: Sendable {
    /// The exit status, or nil if the program was stopped at the time limit.
    package let status: Int?
    /// The end of all that it wrote, to either stream.
    package let output: String
  }

  /// Ends every process of the session `$1`. A program such as `timeout` leaves its process group, but not its session.
  private static let endSession: String = #"""
    session=$1
    kill -9 "-$session"
    for file in /proc/[0-9]*/stat; do
      read -r line < "$file" || continue
      set -- ${line##*) }
      [ "$4" != "$session" ] || kill -9 "-$3"
    done
    """#

  /// Runs without a terminal for at most `limit`. Whatever the program has started ends with it, and with this process.
  /// - Parameter byteCount: How much of the end of the output to keep.
  package func run(within limit: Duration, keepingLast byteCount: Int) throws(SystemError) -> TimedResult {
    let child: Int32
    let reader: File
    do {
      let pipe = try File.pipe()
      child = try spawn(streams: [File("/dev/null", .update), pipe.writer, pipe.writer])
      reader = pipe.reader
    }
    let watchdog = try Watchdog(Self.endSession, arguments: ["\(child)"])
    let deadline = Deadline(after: limit)
    var output: [UInt8] = []
    var status: Int?
    var isOpen = true
    while !deadline.hasPassed {
      let pause = Deadline(after: .milliseconds(status != nil ? 0 : isOpen ? 50 : 2))
      if Deadline.wait(reading: isOpen ? [reader] : [], until: pause).isEmpty {
        if status != nil { break }
      } else {
        let bytes = try reader.read(upTo: 1 << 16)
        isOpen = !bytes.isEmpty
        output += bytes
        if output.count > 2 * byteCount { output.removeFirst(output.count - byteCount) }
      }
      guard status == nil, let ended = Self.reap(child, waiting: false) else { continue }
      status = ended
      watchdog.finish()
    }
    if status == nil {
      watchdog.finish()
      _ = Self.reap(child, waiting: true)
    }
    return TimedResult(status: status, output: String(decoding: output.suffix(byteCount), as: UTF8.self))
  }
}
