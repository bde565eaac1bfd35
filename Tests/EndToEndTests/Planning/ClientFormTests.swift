import JSONKit
import TestSupport
import Testing
import TransitDomain

/// Claude Code's own questions and plans, as its hooks report them.
struct ClientFormTests {
  private static let plan: JSONObject = [
    "tool_name": "ExitPlanMode", "tool_input": ["plan": "Do it", "planFilePath": "/p"],
  ]
  private static let questions: JSONObject = [
    "tool_name": "AskUserQuestion",
    "tool_input": [
      "questions": [
        ["question": "Which?", "options": [["label": "Red"], ["label": "Blue"]]],
        ["question": "Where?", "multiSelect": true, "options": [["label": "Here"], ["label": "There"]]],
      ]
    ],
  ]

  private let box: Sandbox
  private let client: HookClient

  init() throws {
    box = try Sandbox()
    client = HookClient(box)
    try box.seed("Idea")
    try client.claim(1)
  }

  private func decision(of hook: HookClient.Call) throws -> JSON {
    try JSON(parsing: hook.result().output)["hookSpecificOutput"]["decision"]
  }

  @Test func questionsAreAskedInTurnAndTheAnswersGoBack() throws {
    let hook = try client.start("PermissionRequest", Self.questions)
    for (question, answer) in [("Which?", "2"), ("Where?", "1, 2")] {
      try eventually(question) { try box.task(1).summary.work.question?.text.hasPrefix(question) == true }
      #expect(try box.inboxKinds() == ["question"])
      try box.transit("answer", "1", answer)
    }
    #expect(try decision(of: hook)["updatedInput"]["answers"] == ["Which?": "Blue", "Where?": "Here, There"])
  }

  @Test func aPlanIsASpecWhoseApprovalSetsNoMode() throws {
    let first = try client.start("PermissionRequest", Self.plan)
    try box.awaitInbox(toHave: "spec")
    try box.transit("send-back", "1", "-c", "Too vague")
    let refusal = try decision(of: first)
    #expect(refusal["behavior"] == "deny" && refusal["message"].string?.contains("Too vague") == true)
    let second = try client.start("PermissionRequest", Self.plan)
    try box.awaitInbox(toHave: "spec")
    try box.transit("approve", "1", "-c", "Mind the cache")
    #expect(try decision(of: second) == ["behavior": "allow", "updatedInput": Self.plan["tool_input"] ?? .null])
    #expect(
      try client.send("PostToolUse", ["tool_name": "ExitPlanMode", "tool_input": [:]]).contains("Mind the cache"))
    #expect(try box.task(1).summary.work.claim != nil)
  }

  @Test(arguments: [false, true]) func anAnswerInTheTerminalComesFirst(isPlan: Bool) throws {
    let form = isPlan ? Self.plan : Self.questions
    let hook = try client.start("PermissionRequest", form)
    try box.awaitInbox(toHave: isPlan ? "spec" : "question")
    try eventually("the hook to wait") { try box.shell("grep -q formRequest home/agents/*.json").status == 0 }
    try client.send("PostToolUse", form + ["tool_response": ["answers": ["Which?": "Red"]]])
    #expect(try hook.result().output.isEmpty && box.inboxKinds().isEmpty)
    let task = try box.task(1)
    #expect(task.summary.status == .inProgress && task.summary.work.claim != nil)
    #expect(isPlan ? task.summary.planning.approved?.text == "Do it" : task.comments.last?.text == "Red")
  }
}
