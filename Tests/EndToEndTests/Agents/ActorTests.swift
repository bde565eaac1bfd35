import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// The user, an agent and Transit each act as themselves, and a read changes nothing.
struct ActorTests {
  @Test(
    arguments: [["merge", "1"], ["revert", "1"], ["clean", "--yes"], ["approve", "1"]], ["run-1f0c22ab", "1f0c22ab"])
  func aProcessWithAClaimCannotTakeTheUsersSteps(command: [String], handle: String) throws {
    let box = try Sandbox()
    try box.seed("Retry")
    let answer = try box.run(["--json"] + command, with: ["TRANSIT_CLAIM": handle]).json
    #expect(answer["error"] == "STATUS_CONFLICT" && answer["hint"].string?.contains("Hand your work over") == true)
  }

  @Test func anAgentCannotConfirmATaskThatItQueued() throws {
    let box = try Sandbox()
    try box.seed("First")
    let client = try MCPClient("codex", in: box)
    try box.transit("add", "More", "--queue", "--author", "codex")
    let response: JSON = ["displayId": 2, "action": "queue"]
    #expect(try client.call("respond", response)["error"] == "STATUS_CONFLICT")
    #expect(try box.task(2).summary.work.queue?.isByAgent == true)
    #expect(try MCPClient("chat", in: box).call("respond", response)["error"].isNull)
    #expect(try box.task(2).summary.work.queue?.isByAgent == false)
  }

  @Test(arguments: ["transit", "transit doctor"]) func aUserWithTransitsNameIsHeard(login: String) throws {
    let box = try Sandbox()
    try box.seed("Retry")
    try box.transit("claim", "1", "--author", "codex")
    try box.run(["comment", "1", "Hurry"], with: ["LOGNAME": login, "USER": login]).succeeded()
    #expect(try box.task(1).comments.map(\.author.name) == [login])
    #expect(try box.json("progress", "1", "Working", "--author", "codex")["replies"] == ["Hurry"])
  }

  @Test func aFailedCheckSpeaksAsTransit() throws {
    let box = try Sandbox.withCheckout()
    try box.configureOrbit("check: 'false'")
    try box.workInOwnWorktree("put one")
    try eventually("the send-back") { try box.task(1).summary.status == .inProgress }
    #expect(try box.task(1).comments.last?.author == .transit)
    let heard = try box.transit("progress", "1", "Working", "--author", "bot")
    #expect(heard.contains("Transit wrote: The project's check failed") && !heard.contains("The person"), "\(heard)")
  }

  @Test func aReadShowsAMergeByHandAndLeavesTheJournalToTheNextSync() throws {
    let box = try Sandbox.withCheckout()
    try box.transit("edit", "2", "--after", "1")
    try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "transit approve 1; git merge -q --no-ff -m Merge task-1")
    try box.awaitBackgroundWork()
    let journal = try box.bytes(of: box.journal)
    #expect(try box.json("inbox") == [] && box.json("show", "1")["code"] == "merged")
    #expect(try box.json("list").array?.map { $0["blocked"] } == [false])
    for command in ["check-in", "export", "log"] { try box.transit(command) }
    #expect(try box.bytes(of: box.journal) == journal)
    let origin = try Origin()
    try box.inFolder(".", "transit sync setup \(origin.path); transit sync")
    #expect(try origin.machine().task(1).summary.isMerged && box.task(1).changes.last?.author == .transit)
  }

  @Test func switchingMergingOffForAWhileChangesNothing() throws {
    let box = try Sandbox.withCheckout()
    try box.workInOwnWorktree("put one")
    try box.transit("approve", "1")
    try box.configureOrbit("merge: off")
    #expect(try box.json("inbox") == [])
    let origin = try Origin()
    try box.inFolder(".", "transit sync setup \(origin.path); transit sync; rm home/config.yml")
    #expect(try box.json("inbox").array?.map { $0["kind"] } == ["unmerged"])
    #expect(try origin.machine().inboxKinds() == ["unmerged"])
  }
}
