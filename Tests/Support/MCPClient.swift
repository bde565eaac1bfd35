import Glibc
import JSONKit
import SystemKit

/// A running `transit mcp`, as an agent's client holds it.
package final class MCPClient {
  /// The bytes of all results' text so far, which is what a model pays for.
  package private(set) var cost: Int = 0
  private let process: Int32
  private var input: File?
  private let output: File
  private var unread: [UInt8] = []
  private var responses: [JSON] = []
  private var lastID: Int = 0
  private var status: Int?

  package init(_ name: String, in box: Sandbox, folder: String? = nil, variables: [String: String] = [:]) throws {
    let requests = try File.pipe()
    let answers = try File.pipe()
    process = try ChildProcess(
      ["env", "-C", folder ?? box.root, Sandbox.binary, "mcp"], environment: box.environment.merging(variables) { $1 }
    )
    .spawn(streams: [requests.reader, answers.writer, File("/dev/null", .update)])
    input = requests.writer
    output = answers.reader
    _ = try request("initialize", ["protocolVersion": "2025-11-25", "clientInfo": ["name": .string(name)]])
  }

  deinit { kill() }

  package func request(_ method: String, _ parameters: JSON = [:]) throws -> JSON {
    try response(to: send(method, parameters))
  }

  /// The structured result of a tool, or its error object.
  @discardableResult
  package func call(_ tool: String, _ arguments: JSON = [:]) throws -> JSON { try result(of: start(tool, arguments)) }

  /// Returns the request's id once the server has taken it up.
  package func start(_ tool: String, _ arguments: JSON = [:]) throws -> Int {
    let id = try send("tools/call", ["name": .string(tool), "arguments": arguments])
    _ = try request("ping")
    return id
  }

  package func result(of id: Int) throws -> JSON {
    let response = try response(to: id)
    guard let text = response["result"]["content"].array?.first?["text"].string else {
      throw TestFailure(response.text)
    }
    cost += text.utf8.count
    return try JSON(parsing: text)
  }

  package func hasAnswered(_ id: Int) -> Bool { responses.contains { $0["id"].int == id } }

  package func cancel(_ id: Int) throws { try notify("notifications/cancelled", ["requestId": .int(id)]) }

  package func notify(_ method: String, _ parameters: JSON = [:]) throws {
    try input?.write(JSON.object(["jsonrpc": "2.0", "method": .string(method), "params": parameters]).line)
  }

  /// Ends the server's input, reads all that it still says, and returns its exit status.
  package func close() throws -> Int? {
    input = nil
    while try read() {}
    status = ChildProcess.reap(process, waiting: true)
    return status
  }

  package func kill() {
    if status == nil { Glibc.kill(process, SIGKILL) }
    status = status ?? ChildProcess.reap(process, waiting: true)
  }

  private func send(_ method: String, _ parameters: JSON) throws -> Int {
    lastID += 1
    try input?.write(
      JSON.object(["jsonrpc": "2.0", "id": .int(lastID), "method": .string(method), "params": parameters]).line)
    return lastID
  }

  private func response(to id: Int) throws -> JSON {
    while true {
      if let response = responses.first(where: { $0["id"].int == id }) { return response }
      guard try read() else { throw TestFailure("The server ended without an answer to request \(id)") }
    }
  }

  /// False at the end.
  private func read() throws -> Bool {
    let deadline = Deadline(after: .seconds(180))
    while Deadline.wait(reading: [output], until: deadline).isEmpty {
      if deadline.hasPassed { throw TestFailure("The server says nothing") }
    }
    let bytes = try output.read(upTo: 1 << 16)
    unread += bytes
    while let end = unread.firstIndex(of: 0x0A) {
      responses.append(try JSON(parsing: Array(unread[..<end])))
      unread.removeSubrange(...end)
    }
    return !bytes.isEmpty
  }
}
