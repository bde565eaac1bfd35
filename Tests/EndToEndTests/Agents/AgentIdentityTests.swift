import JSONKit
import TestSupport
import Testing
import TransitDomain

/// Who an agent is, and what it is told, across restarts, subagents and dropped calls.
struct AgentIdentityTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Retry", description: "- [-] sand\n- [ ] prime\n- [ ] paint")
    try box.transit("queue", "1")
  }

  @Test func aRestartedClientHoldsItsTaskAgainAfterASendBack() throws {
    let first = try MCPClient("claude-code", in: box)
    try first.call("claim_task")
    try first.call("update_task_status", ["displayId": 1, "status": "ready-for-review"])
    first.kill()
    try box.transit("send-back", "1", "-c", "Cap it")
    let again = try MCPClient("claude-code", in: box)
    #expect(try again.call("wait_for_reply", ["displayId": 1])["text"] == "Cap it")
    #expect(try MCPClient("codex", in: box).call("claim_task")["task"].isNull)
    #expect(try box.json("show", "1")["agent"]["state"] == "working")
  }

  @Test func subagentsOfOneServerNeverHoldTheSameTask() throws {
    let server = try MCPClient("claude-code", in: box)
    let first = try server.call("claim_task")["claim"]
    let second = try server.call("claim_task", ["displayId": 1])["claim"]
    #expect(try server.call("report_progress", ["displayId": 1, "claim": first])["error"] == "STATUS_CONFLICT")
    try server.call("update_task_status", ["displayId": 1, "status": "ready-for-review", "claim": second])
    try box.transit("send-back", "1", "-c", "Cap it")
    #expect(try server.call("claim_task")["task"].isNull)
    #expect(try server.call("claim_task", ["claim": second])["claim"] == second)
  }

  @Test func theHandleComesFromTheEnvironment() throws {
    try box.seed("Other")
    let handle = try #require(box.json("claim", "--author", "codex")["claim"].string)
    try box.transit("comment", "2", "Related", with: ["TRANSIT_CLAIM": handle])
    try box.transit("move", "1", "ready-for-review", "-c", "Look", with: ["TRANSIT_CLAIM": handle])
    #expect(try box.task(1).comments.map(\.author) == [Author("codex", as: .agent)])
    #expect(try box.task(2).comments.map(\.author.isAgent) == [true])
  }

  @Test func anAgentWithNoNameDoesNotHearItsOwnNote() throws {
    try box.transit("claim")
    try box.transit("move", "1", "ready-for-review", "-c", "My own note")
    #expect(try box.transit("wait", "1", "--reply", "--timeout", "0") == "timeout, now ready-for-review\n")
  }

  @Test func aCursorBringsBackWhatADroppedCallWasGiven() throws {
    let agent = try MCPClient("codex", in: box)
    let start = try agent.call("claim_task")["cursor"]
    try agent.call("update_task_status", ["displayId": 1, "status": "ready-for-review"])
    try box.transit("comment", "1", "Why not Postgres?")
    #expect(try agent.call("wait_for_reply", ["displayId": 1, "cursor": start])["text"] == "Why not Postgres?")
    let repeated = try agent.call("wait_for_reply", ["displayId": 1, "cursor": start])
    #expect(repeated["text"] == "Why not Postgres?")
    let next = try agent.call("wait_for_reply", ["displayId": 1, "seconds": 0, "cursor": repeated["cursor"]])
    #expect(next["event"] == "timeout")
    #expect(next["cursor"] != repeated["cursor"])
  }

  @Test func theUsersNotesOutlastAnAgentsComments() throws {
    try box.transit("claim", "--author", "codex")
    try box.transit("move", "1", "ready-for-review", "--author", "codex")
    try box.transit("send-back", "1", "-c", "Never log tokens")
    for step in 1...9 { try box.transit("comment", "1", "Step \(step)", "--author", "codex") }
    let notes = try box.json("claim", "--author", "codex")["task"]["notes"]
    #expect(notes == .array(["me: Sent back: Never log tokens"] + (2...9).map { .string("codex: Step \($0)") }))
  }

  @Test func aTickNamesItsItem() throws {
    try box.transit("claim")
    #expect(try box.json("progress", "1", "priming", "--tick", "2")["ticked"] == ["paint"])
  }

  @Test func aGivenUpTaskShowsTheAgentsReason() throws {
    try box.transit("claim")
    try box.transit("progress", "1", "There is no database here", "--release")
    #expect(
      try box.json("inbox").array?.map { [$0["kind"], $0["text"]] } == [["released", "There is no database here"]])
    try box.transit("queue", "1")
    #expect(try box.json("inbox") == [])
  }

  @Test func anAgentIsNotGoneAfterTheDataFolderIsPutBack() throws {
    let agent = try MCPClient("codex", in: box)
    try agent.call("claim_task")
    try box.shell("cp -r home backup && mv home old && mv backup home").succeeded()
    try agent.call("report_progress", ["displayId": 1, "activity": "alive"])
    #expect(try box.json("show", "1")["agent"]["state"] == "working")
  }

  @Test func aClaimFromAnUnlinkedRepositoryPrefersItsNamesakeAndRecordsNoForeignBranch() throws {
    try box.seed("Later", project: "Widget")
    try box.transit("queue", "2")
    try box.shell("git init -q -b topic widget").succeeded()
    let claims = try (0..<2).map { try box.shell("cd widget && transit claim --json --author agent\($0)").json }
    #expect(claims.map { $0["task"]["displayId"] } == [2, 1])
    #expect(claims.map { $0["task"]["metadata"]["git.branch"] } == ["topic", .null])
    #expect(claims[1]["warning"].string?.contains("not a checkout of Orbit") == true)
  }
}
