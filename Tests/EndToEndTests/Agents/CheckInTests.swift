import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct CheckInTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["Asked", "Handed over", "Worked on", "Queued"] { try box.seed(name) }
    try box.seed("Late", project: "Harbor", metadata: ["due": "2020-01-01"])
    try box.seed("Fresh", .done, hoursAgo: 2)
    try box.seed("Old", .done, hoursAgo: 100)
    try box.claim(1, as: "codex")
    try box.ask("When?", choices: ["Nightly", "On merge"], on: 1, as: "codex")
    try box.handOver(2, note: "Look at the jitter", as: "gemini")
    try box.claim(3, as: "claude", activity: "running the tests")
    try box.respond(.queue, 4)
  }

  private func numbers(_ list: JSON) -> [Int]? { list.array?.compactMap { $0["displayId"].int } }

  @Test func oneCallSaysWhereTheProjectsStand() throws {
    let answer = try box.intent("check-in")
    #expect(
      answer["needsYou"].array?.map { [$0["displayId"], $0["kind"], $0["text"]] } == [
        [1, "question", "When?"], [2, "review", "Look at the jitter"],
      ])
    #expect(["working", "queued", "overdue", "finished"].map { numbers(answer[$0]) } == [[3], [4], [5], [6]])
    #expect(
      answer["projects"].array?.map { [$0["name"], $0["idea"], $0["inProgress"], $0["finished"]] } == [
        ["Harbor", 1, 0, 0], ["Orbit", 1, 3, 1],
      ])
    #expect(try numbers(box.intent("check-in", ["since": "1w"])["finished"]) == [6, 7])
    #expect(
      try box.json("check-in", "-p", "harbor")["totals"] == [
        "needsYou": 0, "working": 0, "queued": 0, "overdue": 1, "finished": 0, "projects": 1,
      ])
    #expect(try box.intent("check-in", ["since": "soon"])["error"] == "INVALID_INPUT")

    try box.transit("project", "archive", "Harbor")
    #expect(try box.intent("check-in")["overdue"] == [])
  }

  @Test func theCheckInIsPrintedAndItsListsAreCapped() throws {
    for index in 8...30 { try box.seed("Task \(index)", .readyForReview) }
    let answer = try box.intent("check-in")
    #expect([JSON(answer["needsYou"].array?.count), answer["totals"]["needsYou"]] == [20, 25])
    let text = try box.transit("check-in")
    for part in [
      "Needs you  25", "Asked: When?", "and 5 more", "Worked on: running the tests", "Overdue  1", "IDEA  PLAN",
    ] {
      #expect(text.contains(part))
    }
    #expect(try Sandbox().transit("check-in") == "Nothing needs you.\n")
  }

  @Test func aVerdictFromAfarAppliesOnlyToWhatWasShown() throws {
    let since = try #require(try box.intent("check-in")["needsYou"].array?[1]["since"])
    let approval: JSONObject = ["displayId": 2, "action": "approve"]
    for stale: JSONObject in [["ifStatus": "ready-for-implementation"], ["ifSince": "2020-01-01T00:00:00Z"]] {
      #expect(try box.intent("respond", .object(approval + stale))["error"] == "STATUS_CONFLICT")
    }
    #expect(
      try box.intent("respond", .object(approval + ["ifStatus": "ready-for-review", "ifSince": since]))["status"]
        == "done")
  }

  @Test func aMoveForThePersonIsTheirsAndClaimsNothing() throws {
    let client = try MCPClient("chat", in: box)
    try client.call("update_task_status", ["displayId": 5, "status": "in-progress", "forPerson": true])
    try client.call("update_task", ["displayId": 5, "name": "Later", "forPerson": true])
    let task = try box.task(5)
    #expect(task.summary.work.claim == nil)
    #expect(task.history.suffix(2).map(\.author) == [Author("me via chat"), Author("me via chat")])
  }
}
