import JSONKit
import TestSupport
import Testing
import TransitDomain

struct AgentCompatTests {
  /// The laptop's edit and approval cross the agent's tick and second handoff.
  @Test(arguments: Release.allCases)
  func theReleasedVersionShowsWhatThisOneMadeOfACrossing(release: Release) throws {
    let origin = try Origin()
    let desk = try origin.machine()
    try desk.seed("Retry", description: "- [ ] code")
    try desk.transit("sync")
    try desk.transit("move", "1", "ready-for-review", "--author", "codex")
    try desk.transit("sync")
    let laptop = try origin.machine()
    for box in [desk, laptop] { try box.transit("sync", "off") }
    try laptop.transit("edit", "1", "-d", "Mine\n\n- [ ] code", "--label", "ui")
    try desk.transit("progress", "1", "coding", "--tick", "1", "--author", "codex")
    try desk.transit("edit", "1", "--label", "ops")
    try desk.transit("move", "1", "ready-for-review", "-c", "Rewritten", "--author", "codex")
    try laptop.transit("approve", "1")
    for box in [desk, laptop] { try box.transit("sync", "on") }
    try converge(desk, laptop)
    let old = try Sandbox()
    try old.run(release, ["sync", "setup", origin.path])
    let expected: JSON = [
      "status": "ready-for-review", "description": "Mine\n\n- [x] code", "metadata": ["labels": "ui, ops"],
    ]
    #expect(try desk.json("show", "1").holds(expected))
    #expect(try old.run(release, ["show", "1", "--json"]).json.holds(expected))
    try origin.git("branch -D transit")
    try old.run(release, ["sync"])
    #expect(try origin.machine().task(1).changes == desk.task(1).changes)
  }

  @Test func agentsOfBothVersionsShareAQueue() throws {
    let origin = try Origin()
    let new = try origin.machine()
    try new.transit("project", "add", "Orbit", "-d", "Phases")
    for name in ["One", "Two"] { try new.transit("add", name, "--queue") }
    try new.transit("claim", "--author", "codex")
    let old = try Sandbox()
    try old.run(.second, ["sync", "setup", origin.path])
    #expect(try old.run(.second, ["claim", "--author", "claude", "--json"]).json["task"]["displayId"] == 2)
    try old.run(.second, ["ask", "2", "When?", "--author", "claude"])
    try new.transit("ask", "1", "Where?", "--author", "codex")
    try new.transit("sync")
    try old.run(.second, ["sync"])
    try old.run(.second, ["answer", "1", "Here"])
    try old.run(.second, ["sync"])
    try new.transit("sync")
    try new.transit("answer", "2", "Now")
    try old.run(.second, ["sync"])
    #expect(try new.json("wait", "1", "--reply", "--author", "codex")["text"] == "Here")
    #expect(try old.run(.second, ["wait", "2", "--reply", "--author", "claude", "--json"]).json["text"] == "Now")
  }

  @Test(arguments: Release.allCases)
  func theReleasedVersionSyncsThroughTheLoopAndLosesNothing(release: Release) throws {
    let origin = try Origin()
    let new = try origin.machine()
    try new.seed("Retry")
    let old = try Sandbox()
    try old.run(release, ["sync", "setup", origin.path])
    let steps: [[String]] = [
      ["sync"], ["queue", "1"], ["claim"], ["progress", "1", "testing"], ["ask", "1", "When?", "--choice", "Now"],
      ["answer", "1", "1"],
      ["move", "1", "ready-for-review", "-c", "Look", "--author", "agent"], ["send-back", "1", "-c", "Cap it"],
      ["wait", "1", "--reply"],
      ["ask", "1", "How high?"],
    ]
    for (index, step) in steps.enumerated() {
      try new.run(step).succeeded()
      try new.transit("sync")
      try old.run(release, ["sync"])
      try old.run(release, ["edit", "1", "-m", "seen=\(index)"])
      try old.run(release, ["sync"])
      #expect(try old.run(release, ["show", "1", "--json"]).json["status"] == new.json("show", "1")["status"])
    }
    let comments = try old.run(release, ["show", "1", "--json"]).json["comments"].array?.map { $0["content"] }
    #expect(comments == ["When?\n1. Now", "Now", "Look", "Cap it", "How high?"])
    try new.transit("sync")
    try new.transit("sync", "off")
    try origin.git("branch -D transit")
    try old.run(release, ["sync"])
    let task = try origin.machine().task(1)
    #expect(try task.changes == new.task(1).changes)
    // How recent a machine's news of the agent is differs from machine to machine.
    #expect(try task.summary.work.restorable == new.task(1).summary.work.restorable)
    #expect(task.summary.work.question?.text == "How high?")

    try old.run(release, ["move", "1", "done"])
    #expect(try old.task(1).summary.work.isEmpty)
  }

  @Test(arguments: Release.allCases) func theReleasedVersionPassesAStopOn(release: Release) throws {
    let origin = try Origin()
    let new = try origin.machine()
    try new.seed("Retry")
    try new.transit("sync")
    try HookClient(new).claim(1)
    try HookClient(new).send("StopFailure", ["error": "rate_limit"])
    try new.transit("sync")
    let old = try Sandbox()
    try old.run(release, ["sync", "setup", origin.path])
    #expect(try old.run(release, ["show", "1", "--json"]).json["status"] == "in-progress")
    try origin.git("branch -D transit")
    try old.run(release, ["sync"])
    #expect(try origin.machine().inboxKinds() == ["stopped"])
  }
}
