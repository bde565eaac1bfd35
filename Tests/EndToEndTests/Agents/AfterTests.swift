import JSONKit
import TestSupport
import Testing
import TransitDomain

struct AfterTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("First")
    try box.seed("Second", project: "Blog")
    try box.seed("Third")
  }

  @Test func theQueueSkipsATaskUntilTheEarlierOneIsDoneAndMerged() throws {
    try box.makeWorktree()
    let edited = try box.json("edit", "2", "--after", "1", "--priority", "urgent")
    #expect(edited["after"] == [1] && edited["blocked"] == true)
    try box.transit("queue", "2")
    try box.work(on: 1, in: "work", "put one")
    try box.transit("approve", "1")
    #expect(try box.claim(as: "codex") == nil && box.transit("show", "2").contains("T-1 (not merged)"))
    #expect(try box.json("list", "-q", "is:blocked").array?.map { $0["displayId"] } == [2])
    try box.inFolder(".", "transit merge 1")
    #expect(try box.json("show", "2")["blocked"] == false && box.claim(as: "codex") == 2)
  }

  @Test func linksAreAddedReplacedAndCleared() throws {
    try box.transit("add", "Fourth", "-p", "Orbit", "--after", "T-2", "--after", "1")
    #expect(try box.json("edit", "4", "--after", "3")["after"] == [1, 2, 3])
    #expect(try box.json("edit", "4", "--after", "none")["after"] == [])
    let server = try MCPClient("claude", in: box)
    _ = try server.call("create_task", ["name": "Fifth", "type": "bug", "project": "Orbit", "after": [1, "T-2"]])
    #expect(try server.call("update_task", ["displayId": 5, "after": [2, 3]])["after"] == [2, 3])
    #expect(try server.call("update_task", ["displayId": 5, "after": []])["blocked"] == false)
    #expect(try box.intent("update-task", ["displayId": 5, "after": [99]])["error"] == "TASK_NOT_FOUND")
    #expect(try box.intent("update-task", ["displayId": 5, "after": [true]])["error"] == "INVALID_INPUT")
  }

  @Test func aCycleIsRefused() throws {
    try box.transit("edit", "2", "--after", "1")
    try box.transit("edit", "3", "--after", "2")
    try box.transit("move", "2", "done")
    #expect(try box.run(["edit", "1", "--after", "3"]).errors.contains("T-1 after T-3 after T-2 after T-1"))
    #expect(try box.run(["edit", "1", "--after", "1"]).status == 1 && box.task(1).summary.after.isEmpty)
  }

  @Test func aQueuedTaskAfterAnAbandonedOneIsInTheInbox() throws {
    try box.transit("edit", "2", "--after", "1")
    try box.transit("abandon", "1")
    #expect(try box.inboxKinds().isEmpty)
    try box.transit("queue", "2")
    #expect(try box.inboxKinds() == ["blocked"] && box.transit("inbox").contains("T-1 (abandoned)"))
    #expect(try box.claim(as: "codex") == nil)
  }

  @Test func linksFromTwoMachinesAreBothKeptAndTheirCycleIsInTheInbox() throws {
    let origin = try Origin()
    let desk = try origin.machine()
    for name in ["One", "Two", "Three", "Four"] { try desk.seed(name) }
    try desk.transit("sync")
    let laptop = try origin.machine()
    try origin.takeAway()
    try desk.shell("transit edit 1 --after 2; transit edit 4 --after 1").succeeded()
    try laptop.shell("transit edit 2 --after 1; transit edit 1 --after 3").succeeded()
    try origin.bringBack()
    for machine in [desk, laptop, desk] { try machine.transit("sync") }
    #expect(try desk.json("show", "1")["after"] == [2, 3])
    #expect(
      try desk.workspace.inbox.items().map { "\($0.listed.task.label) \($0.need)" } == ["T-1 blocked", "T-2 blocked"])
    try desk.transit("edit", "2", "--after", "none")
    #expect(try desk.inboxKinds().isEmpty)
  }

  @Test func anExportKeepsTheLinks() throws {
    try box.transit("edit", "3", "--after", "1")
    let other = try Sandbox()
    try other.transit("import", box.write("all.json", box.transit("export")))
    #expect(try other.json("show", "3")["after"] == [1])
  }
}
