import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// Performs the steps of a scenario on the real binary, through one front end.
final class ScenarioPlayer {
  enum FrontEnd: CaseIterable {
    case commands, intents, mcp
  }

  /// One action, as each front end spells it.
  private struct Call {
    let command: [String]
    let intent: String
    let tool: String
    var input: JSONObject = [:]
  }

  private static let startedHandle: String = Claim.newHandle(isStarted: true)

  private let frontEnd: FrontEnd
  private let box: Sandbox
  /// Each agent has an MCP server of its own.
  private var clients: [String: MCPClient] = [:]
  private var handles: [String: String] = [:]

  init(_ frontEnd: FrontEnd, in box: Sandbox) {
    self.frontEnd = frontEnd
    self.box = box
  }

  /// Returns the answer or the error.
  func perform(_ step: Scenario.Step) throws -> JSON {
    if case .commentOnLine(let text) = step.action { return try saveDraft(text) }
    if case .start = step.action { return try start() }
    let call = try #require(Self.call(for: step.action))
    let answer = try step.isStarted ? sendAsStarted(call) : send(call, for: step)
    if let agent = step.agent, let handle = answer["claim"].string { handles[agent] = handle }
    return answer
  }

  private func saveDraft(_ text: String) throws -> JSON {
    let task = try box.task(1).summary
    let comment = try #require(
      LineComment(json: [
        "path": "retry.txt", "line": 3, "code": "tries = 5", "text": text.json, "handoff": (task.work.handoff?.id).json,
      ]))
    try box.workspace.review.saveDraft(comment, on: task.id)
    return [:]
  }

  private func start() throws -> JSON {
    var caller = Caller(Agent("own", machine: "desk"))
    caller.newHandle = Self.startedHandle
    try box.workspace.agents.claim(ClaimRequest(task: .number(1)), by: .agent(caller))
    return [:]
  }

  /// A started agent tries to pass for the user wherever a call lets it.
  private func sendAsStarted(_ call: Call) throws -> JSON {
    let variables = ["TRANSIT_CLAIM": Self.startedHandle]
    var input = call.input + ["displayId": 1]
    if call.tool == "update_task_status" { input["forPerson"] = true }
    switch frontEnd {
    case .commands: return try box.run(["--json"] + call.command, with: variables).json
    case .intents: return try box.run(["intent", call.intent, JSON.object(input).text], with: variables).json
    case .mcp: return try MCPClient("own", in: box, variables: variables).call(call.tool, .object(input))
    }
  }

  private func send(_ call: Call, for step: Scenario.Step) throws -> JSON {
    let handle = step.usesHandle ? handles[step.agent ?? ""] ?? "unknown" : nil
    let name = step.usesHandle ? nil : step.agent
    var input = call.input
    input["displayId"] = 1
    input["claim"] = handle.map(JSON.string)
    if frontEnd == .commands {
      let author = name.map { ["--author", $0] } ?? handle.map { ["--claim", $0] } ?? []
      return try box.run(["--json"] + call.command + author).json
    }
    // The user has no tool to comment with, and uses the intent.
    guard frontEnd == .mcp, step.agent != nil || call.tool != "add_comment" else {
      input["authorName"] = name.map(JSON.string)
      return try box.intent(call.intent, .object(input))
    }
    if step.agent == nil, call.tool != "respond" { input["forPerson"] = true }
    return try client(named: name ?? "chat").call(call.tool, .object(input))
  }

  func ending() throws -> Scenario.Ending {
    let task = try box.json("show", "1")
    return Scenario.Ending(
      status: try Status(reading: task["status"].string ?? ""), holder: task["agent"]["name"].string,
      isQueued: task["queued"] == true, inbox: try box.json("inbox").array?.compactMap { $0["kind"].string } ?? [])
  }

  private func client(named name: String) throws -> MCPClient {
    let client = try clients[name] ?? MCPClient(name, in: box)
    clients[name] = client
    return client
  }

  private static func call(for action: Scenario.Action) -> Call? {
    switch action {
    case .commentOnLine, .start: return nil
    case .claim:
      return Call(command: ["claim", "1"], intent: "claim-task", tool: "claim_task")
    case .move(let status, let comment):
      return Call(
        command: ["move", "1", status.rawValue] + (comment.map { ["-c", $0] } ?? []), intent: "update-status",
        tool: "update_task_status", input: ["status": .string(status.rawValue), "comment": JSON(comment)])
    case .report:
      return Call(
        command: ["progress", "1", "working"], intent: "report-progress", tool: "report_progress",
        input: ["activity": "working"])
    case .giveUp(let reason):
      return Call(
        command: ["progress", "1", reason, "--release"], intent: "report-progress", tool: "report_progress",
        input: ["release": true, "comment": .string(reason)])
    case .ask(let question, let choices):
      return Call(
        command: ["ask", "1", question] + choices.flatMap { ["--choice", $0] }, intent: "ask-person",
        tool: "ask_person", input: ["question": .string(question), "choices": .array(choices.map(JSON.string))])
    case .wait:
      return Call(
        command: ["wait", "1", "--reply", "--timeout", "0"], intent: "wait-for-reply", tool: "wait_for_reply",
        input: ["seconds": 0])
    case .comment(let text):
      return Call(
        command: ["comment", "1", text], intent: "add-comment", tool: "add_comment", input: ["content": .string(text)])
    case .rename(let name):
      return Call(
        command: ["edit", "1", "--name", name], intent: "update-task", tool: "update_task",
        input: ["name": .string(name)])
    case .respond(let action, let text):
      let words = text.map { action == "answer" ? ["--", $0] : ["-c", $0] } ?? []
      return Call(
        command: [action, "1"] + words, intent: "respond", tool: "respond",
        input: ["action": .string(action), "text": JSON(text)])
    }
  }
}
