import JSONKit
import TestSupport
import Testing
import TransitDomain

struct AgentLoopTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Retry", description: (1...8).map { "- [ ] Step \($0)" }.joined(separator: "\n"))
    try box.transit("queue", "1")
  }

  @Test func theWholeLoopCostsUnderFiveKilobytes() throws {
    try box.seed("Elsewhere", project: "Rune", metadata: ["priority": "urgent"])
    try box.transit("queue", "2")
    let worktree = try box.makeWorktree()
    let agent = try MCPClient("codex-mcp-client", in: box)
    let claim = try agent.call("claim_task", ["cwd": .string(worktree)])
    #expect(claim["task"]["metadata"] == ["git.branch": "retry", "git.worktree": .string(worktree)])
    #expect([claim["task"]["displayId"], claim["confirmed"]] == [1, true])
    for step in 1...8 {
      try agent.call("report_progress", ["displayId": 1, "activity": "working", "tick": [.int(step)]])
    }
    try agent.call("ask_person", ["displayId": 1, "question": "When?", "choices": ["Nightly", "On merge"]])
    #expect(try box.json("show", "1")["agent"]["state"] == "asking")
    #expect(try box.transit("inbox", "--count") == "1\n")
    try box.transit("answer", "1", "2")
    #expect(
      try agent.call("wait_for_reply", ["displayId": 1]).holds([
        "event": "answered", "status": "in-progress", "text": "On merge",
      ]))
    for (verdict, event) in [("send-back", "sent-back"), ("approve", "approved")] {
      try agent.call("update_task_status", ["displayId": 1, "status": "ready-for-review", "comment": "Look"])
      #expect(try box.json("inbox").array?.map { [$0["kind"], $0["text"]] } == [["review", "Look"]])
      try box.transit(verdict, "1", "-c", "Because")
      #expect(try agent.call("wait_for_reply", ["displayId": 1])["event"].string == event)
    }
    #expect(try box.task(1).summary.checklist == Progress(done: 8, total: 8))
    #expect(agent.cost < 5000)
    print("The loop cost \(agent.cost) bytes of answers.")
  }

  @Test func aReplyArrivesBeforeDuringOrBetweenWaits() throws {
    let agent = try MCPClient("codex", in: box)
    try agent.call("claim_task")
    for moment in ["before", "during", "between"] {
      try agent.call("ask_person", ["displayId": 1, "question": "Well?"])
      if moment == "between" {
        #expect(try agent.call("wait_for_reply", ["displayId": 1, "seconds": 0])["event"] == "timeout")
      }
      if moment != "during" { try box.transit("answer", "1", moment) }
      let wait = try agent.start("wait_for_reply", ["displayId": 1, "seconds": 600])
      if moment == "during" {
        #expect(!agent.hasAnswered(wait))
        try box.transit("answer", "1", moment)
      }
      #expect(try agent.result(of: wait)["text"].string == moment)
      #expect(try agent.call("wait_for_reply", ["displayId": 1])["text"].string == moment)
    }
  }

  @Test func theServerGoesOnWhileCallsWaitAndEndsWithItsInput() throws {
    try box.transit("unqueue", "1")
    let agent = try MCPClient("codex", in: box)
    let cancelled = try agent.start("claim_task", ["seconds": 600, "query": "retry"])
    let served = try agent.start("claim_task", ["seconds": 600])
    try agent.cancel(cancelled)
    #expect(try agent.call("query_tasks")["total"] == 1)
    try box.transit("add", "Later", "--queue")
    #expect(try agent.result(of: served)["task"]["name"] == "Later")
    let open = try agent.start("wait_for_reply", ["displayId": 2, "seconds": 600])
    #expect(try agent.close() == 0)
    #expect(try agent.result(of: open)["event"] == "timeout")
    #expect(!agent.hasAnswered(cancelled))
  }

  @Test func aKilledServerShowsAsGoneAndTheNextAgentIsToldHowFarItGot() throws {
    let screen = try Terminal.board(box, width: 160)
    let first = try MCPClient("gemini-cli", in: box)
    try first.call("claim_task")
    try first.call("report_progress", ["displayId": 1, "activity": "step 3 of 8", "comment": "The flake is DNS"])
    try screen.see("● gemini", "step 3 of 8")
    let next = try MCPClient("claude-code", in: box)
    #expect(try next.call("claim_task", ["displayId": 1])["error"] == "STATUS_CONFLICT")
    first.kill()
    try screen.see("gemini · ", "Stalled: exited")
    #expect(try next.call("claim_task")["task"].isNull)
    #expect(
      try next.call("claim_task", ["displayId": 1])["task"]["notes"] == [
        "gemini: Was last at: step 3 of 8", "gemini: The flake is DNS",
      ])
    try screen.see("● claude")
  }

  @Test func overMCPAloneTheReaderForgives() throws {
    let agent = try MCPClient("codex", in: box, folder: box.makeWorktree())
    for id in ["1", "T-1", .number("1.0")] as [JSON] {
      #expect(
        try agent.call("query_tasks", ["displayId": id, "taskId": "", "status": [], "brief": "true"])["total"] == 1)
      #expect(try box.intent("query-tasks", ["displayId": id])["error"] == "INVALID_INPUT")
    }
    #expect(try agent.call("query_tasks", ["displayId": 0, "status": #"["idea"]"#, "project": ""])["total"] == 1)
    #expect(try agent.call("update_metadata", ["displayId": 1, "metadata": #"{"k":"v"}"#])["metadata"] == ["k": "v"])
    #expect(try agent.call("query_tasks", ["displayId": "1.5"])["error"] == "INVALID_INPUT")
    #expect(try agent.call("get_projects")["projects"].array?.count == 1)
    try box.seed("Other", project: "Rune")
    #expect(try agent.call("create_task", ["name": "Here", "type": "bug"])["displayId"] == 3)
    #expect(try box.json("show", "3")["projectName"] == "Orbit")
  }

  @Test func anAgentCanQueueAndTheHistoryNamesIt() throws {
    try box.transit("unqueue", "1")
    _ = try MCPClient("codex", in: box).call("respond", ["displayId": 1, "action": "queue"])
    try box.transit("add", "Follow up", "--queue", "--author", "codex")
    let tasks = try [1, 2].map { try box.task($0) }
    #expect(tasks.allSatisfy { $0.summary.work.queue != nil })
    #expect(tasks.map { $0.changes.last?.author.name } == ["me via codex", "codex"])
  }

  @Test func respondNamesTheClientThatItCameThrough() throws {
    try box.transit("move", "1", "ready-for-review")
    #expect(
      try MCPClient("claude-code", in: box).call("respond", ["displayId": 1, "action": "approve"]) == [
        "displayId": 1, "status": "done", "text": .null,
      ])
    #expect(try box.task(1).timeline.last?.author == Author("me via claude"))
  }

  @Test func anAgentWithOnlyAShellRunsTheLoop() throws {
    try box.makeWorktree()
    func agent(_ command: String) throws -> String { try box.shell("cd work && transit " + command).succeeded().text }
    #expect(try agent("claim --author builder").hasPrefix("Claimed T-1: Retry\n\n- [ ] Step 1"))
    try box.transit("comment", "1", "Mind the jitter")
    #expect(
      try agent("progress 1 testing --tick 1 --author builder")
        == "Noted on T-1\nTicked: Step 1\nThe person wrote: Mind the jitter\n")
    _ = try agent("ask 1 When --choice Now --author builder")
    try box.transit("answer", "1", "1")
    #expect(try agent("wait 1 --reply --author builder") == "answered, now in-progress\nNow\n")
    try box.transit("edit", "1", "--name", String(repeating: "写", count: 1000))
    let brief = try agent("brief")
    #expect(
      brief.hasPrefix(
        "This checkout is the project Orbit. Queued: 0 tasks.\nThis branch's task is T-1 (in-progress, held by builder)"
      ))
    #expect(brief.utf8.count < 2000 && brief.contains("写…\n"))
    #expect(try box.transit("release", "1") == "Released T-1\n")
    #expect(try box.run(["progress", "1", "more", "--author", "builder"]).errors.contains("me has taken T-1 back"))
  }
}
