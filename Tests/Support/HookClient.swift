import Glibc
import JSONKit
import SystemKit

/// Plays an agent's client that runs `transit hook` for one conversation.
package struct HookClient: Sendable {
  /// A hook that may still be waiting.
  package final class Call {
    package let process: RunningProcess?
    private let id: Int32
    private let streams: [File]
    private var status: Int?

    fileprivate init(_ child: ChildProcess, streams: [File]) throws {
      self.streams = streams
      id = try child.spawn(streams: streams)
      process = RunningProcess(id: Int(id))
    }

    deinit {
      guard status == nil else { return }
      kill(id, SIGKILL)
      _ = ChildProcess.reap(id, waiting: true)
    }

    package func signal(_ number: Int32) { kill(id, number) }

    /// Waits for the hook to end.
    package func result() throws -> (status: Int?, output: String, errors: String) {
      try eventually("the hook to end") {
        status = status ?? ChildProcess.reap(id, waiting: false)
        return status != nil
      }
      let texts = try streams.map { String(decoding: try $0.read(upTo: 1 << 16, at: 0), as: UTF8.self) }
      return (status, texts[1], texts[2])
    }
  }

  private let box: Sandbox
  private let conversation: String
  /// Fields that every event has, such as a subagent's id.
  package var fields: JSONObject = [:]
  package var environment: [String: String] = [:]

  package init(_ box: Sandbox, conversation: String = "first") {
    self.box = box
    self.conversation = conversation
  }

  package func event(_ name: String, _ own: JSONObject = [:]) -> JSON {
    .object(fields + own + ["hook_event_name": .string(name), "session_id": .string(conversation)])
  }

  package func start(_ name: String, _ own: JSONObject = [:], flags: [String] = []) throws -> Call {
    let streams = try FileSystem.withTemporaryDirectory(named: "hook") { folder in
      try (0..<3).map { try File("\(folder)/\($0)", .replace) }
    }
    try streams[0].write(event(name, own).bytes, at: 0)
    let child = ChildProcess(
      [Sandbox.binary, "hook"] + flags, environment: box.environment.merging(environment) { $1 })
    return try Call(child, streams: streams)
  }

  /// Runs a hook that must succeed, and returns what it prints.
  @discardableResult
  package func send(_ name: String, _ own: JSONObject = [:]) throws -> String {
    let result = try start(name, own).result()
    guard result.status == 0, result.errors.isEmpty else { throw TestFailure("The hook failed: \(result)") }
    return result.output
  }

  /// Claims a task, reports that call as the client would, and returns the claim's handle.
  @discardableResult
  package func claim(_ number: Int) throws -> String {
    let answer = try box.intent("claim-task", ["displayId": .int(number), "authorName": "claude"])
    try send("PostToolUse", ["tool_name": "mcp__transit__claim_task", "tool_response": .string(answer.text)])
    guard let handle = answer["claim"].string else { throw TestFailure("The claim failed: \(answer.text)") }
    return handle
  }

  /// Asks to run a command, and waits until the inbox shows that.
  package func askToRun(_ command: String) throws -> Call {
    let call = try start("PermissionRequest", Self.bash(command))
    try box.awaitInbox(toHave: "permission")
    return call
  }

  package static func bash(_ command: String) -> JSONObject {
    ["tool_name": "Bash", "tool_input": ["command": .string(command)]]
  }
}

extension Sandbox {
  /// The kinds of the items in the inbox.
  package func inboxKinds() throws -> [String] { try workspace.inbox.items().map(\.need.rawValue) }

  package func awaitInbox(toHave kind: String) throws {
    try eventually("an item of the kind \(kind)") { try inboxKinds().contains(kind) }
  }

  package func awaitEmptyInbox() throws { try eventually("an empty inbox") { try inboxKinds().isEmpty } }
}
