import JSONKit
import SystemKit
import TransitApplication
import TransitDomain

/// Serves MCP on standard input and output, one message a line, until the input ends.
package enum StdioServer {
  package static func run(workspace: Workspace) throws {
    var dispatcher = try Dispatcher(workspace: workspace)
    var monitor = RemoteWatch(workspace)
    // The line read so far. It is nil while the rest of an oversized line is being skipped.
    var line: [UInt8]? = []
    func send(_ responses: [JSON]) throws {
      for response in responses { try File.standardOutput.write(response.line) }
    }
    func finishLine() throws {
      if let answer = line.flatMap({ dispatcher.answer($0) }) { try send([answer]) }
      try send(dispatcher.takeMessages())
      line = []
    }
    while true {
      let nextLook = monitor.tick()
      let ready = Deadline.wait(
        reading: [.standardInput, dispatcher.waits.file], until: dispatcher.deadline ?? nextLook)
      try send(dispatcher.takeMessages() + dispatcher.waits.takeResponses())
      guard ready.contains(File.standardInput.descriptor) else { continue }
      let chunk = try File.standardInput.read(upTo: 1 << 16)
      guard !chunk.isEmpty else {
        try finishLine()
        return try send(dispatcher.takeMessages(isEnding: true) + dispatcher.waits.finish())
      }
      for (index, piece) in chunk.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated() {
        if index > 0 { try finishLine() }
        line?.append(contentsOf: piece)
        guard line?.count ?? 0 > Limits.requestBytes else { continue }
        line = nil
        try send([RPCError.invalidRequest(Limits.requestTooLarge.message).response(to: .null)])
      }
    }
  }
}
