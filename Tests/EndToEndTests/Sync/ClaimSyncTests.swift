import JSONKit
import TestSupport
import Testing
import TransitDomain

struct ClaimSyncTests {
  private let origin: Origin
  private let desk: Sandbox
  private let laptop: Sandbox

  init() throws {
    origin = try Origin()
    desk = try origin.machine()
    try desk.seed("First")
    try desk.transit("sync")
    try desk.transit("queue", "1")
    try desk.transit("sync")
    laptop = try origin.machine()
  }

  @Test func eightServersOnTwoMachinesClaimEachOfSixtyTasksOnce() throws {
    for index in 2...60 { try desk.seed("Task \(index)") }
    try desk.transit("queue", "--where", "is:open")
    try desk.transit("sync")
    let claims = try together(8) { [desk, laptop] index in
      let agent = try MCPClient("codex", in: index.isMultiple(of: 2) ? desk : laptop)
      var claims: [JSON] = []
      while case let claim = try agent.call("claim_task"), !claim["task"].isNull { claims.append(claim) }
      return claims
    }
    #expect(claims.joined().compactMap { $0["task"]["displayId"].int }.sorted() == Array(1...60))
    #expect(claims.joined().allSatisfy { $0["confirmed"] == true })
    try converge(desk, laptop)
    #expect(try (1...60).allSatisfy { try laptop.task($0).changes.count { $0.workEvent?.isClaim == true } == 1 })
  }

  @Test func ofTwoOfflineClaimsTheOnePublishedFirstStands() throws {
    try origin.takeAway()
    let early = try MCPClient("codex", in: desk)
    let late = try MCPClient("claude", in: laptop)
    #expect(try early.call("claim_task")["confirmed"] == false)
    #expect(try late.call("claim_task")["confirmed"] == false)
    try desk.transit("sync", "off")
    try origin.bringBack()
    try laptop.transit("sync")
    try desk.transit("sync", "on")
    try converge(desk, laptop)
    let told = try early.call("report_progress", ["displayId": 1, "activity": "testing"])
    #expect(told["error"] == "STATUS_CONFLICT")
    #expect(told["hint"].string?.contains("held by claude") == true)
    #expect(try laptop.task(1).summary.work.claim?.agent.name == "claude")
    #expect(try laptop.task(1).timeline.count { $0.headline.contains("Claimed by") } == 2)
  }

  @Test func claimsThatWaitTogetherShareAFetch() throws {
    try desk.transit("unqueue", "1")
    let ssh = try FakeSSH(for: desk)
    try desk.transit("sync", "setup", FakeSSH.address(of: origin))
    // Every connection waits for the file `go`, so all the claims are made during the first.
    try ssh.first("until [ -e go ]; do sleep 0.05; done")
    let claims = try (0..<6).map { try Server([Sandbox.binary, "claim", "--author", "agent\($0)"], in: desk) }
    try eventually("all claims to wait") {
      try claims.allSatisfy { try desk.shell("grep -qE 'sleep|poll' /proc/\($0.id)/wchan").status == 0 }
    }
    try desk.write("go", "")
    try eventually("the claims to end") { claims.allSatisfy { $0.exitStatus == 0 } }
    #expect(try ssh.connections() <= 2)
  }

  @Test func aConditionLooksAtTheRemoteFirst() throws {
    try desk.transit("move", "1", "spec")
    try desk.transit("sync")
    #expect(
      try laptop.intent("update-status", ["displayId": 1, "status": "in-progress", "ifStatus": "idea"])["error"]
        == "STATUS_CONFLICT")
  }

  @Test func aVerdictOnAnotherMachineReachesTheWaitingAgent() throws {
    let agent = try MCPClient("codex", in: desk)
    try agent.call("claim_task")
    try agent.call("update_task_status", ["displayId": 1, "status": "ready-for-review"])
    let wait = try agent.start("wait_for_reply", ["displayId": 1, "seconds": 600])
    try converge(desk, laptop)
    try laptop.transit("send-back", "1", "-c", "Cap it")
    #expect(try agent.result(of: wait).holds(["event": "sent-back", "status": "in-progress", "text": "Cap it"]))
    #expect(try desk.json("show", "1")["agent"]["state"] == "working")
  }
}
