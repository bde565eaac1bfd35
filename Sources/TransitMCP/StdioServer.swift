import JSONKit
import SystemKit
import TransitCore
import TransitSync
import TransitWorkspace

/// Serves MCP on standard input and output, one message a line, until the input ends.
package enum StdioServer {
  package static func run(workspace: Workspace) throws {
    var dispatcher = Dispatcher(workspace: workspace)
    var monitor = ConnectivityMonitor(workspace.sync)
    // Nil while the rest of an oversized line is being passed over.
    var line: [UInt8]? = []
    func finishLine() throws {
      if let answer = line.flatMap({ dispatcher.answer($0) }) { try File.standardOutput.write(answer.line) }
      line = []
    }
    while true {
      guard !Deadline.wait(reading: [.standardInput], until: monitor.tick()).isEmpty else { continue }
      let chunk = try File.standardInput.read(upTo: 1 << 16)
      guard !chunk.isEmpty else { return try finishLine() }
      for (index, piece) in chunk.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated() {
        if index > 0 { try finishLine() }
        line?.append(contentsOf: piece)
        guard line?.count ?? 0 > Limits.requestBytes else { continue }
        line = nil
        try File.standardOutput.write(RPCError.invalidRequest(Limits.requestTooLarge.message).response(to: .null).line)
      }
    }
  }
}
