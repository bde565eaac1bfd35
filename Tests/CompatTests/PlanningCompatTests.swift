import JSONKit
import TestSupport
import Testing
import TransitDomain

struct PlanningCompatTests {
  @Test func aBacklogThatTheReleasedVersionImportedIsCleanedInAQueryAndThreeKeys() throws {
    let box = try Sandbox()
    let lately = Timestamp.current().text
    let rows = [
      ("Old urgent", "Urgent", "2020-01-01"), ("Old high", "High", "2020-01-02"),
      ("Old medium", "Medium", "2020-01-03"),
      ("Old low", "Low", "2020-01-04"), ("Old unranked", "No priority", "2020-01-05"), ("New low", "Low", lately),
    ]
    let lines = rows.enumerated().map {
      "OR-\($0.offset),Core,\($0.element.0),Backlog,\($0.element.1),,\($0.element.2)\n"
    }
    try box.run(
      .first,
      [
        "import", box.write("linear.csv", "ID,Team,Title,Status,Priority,Cycle Number,Created\n" + lines.joined()),
      ])
    let journal = try box.bytes(of: box.journal)
    let screen = try Terminal.board(box)
    try screen.see("▲▲ Old urgent", "▲ Old high", "▽ Old low")
    #expect(try box.bytes(of: box.journal) == journal)
    let before = try box.tasks()

    try screen.type("/older:90d -priority:urgent,high\rMx")
    try screen.see("3 tasks → Abandoned")
    #expect(
      try box.tasks().filter { $0.status == .abandoned }.map(\.name) == ["Old medium", "Old low", "Old unranked"])
    try screen.press("u")
    try screen.see("Undone: 3 tasks", "Old medium", "Old low", "Old unranked")
    #expect(try box.tasks() == before)
  }

  @Test(arguments: Release.allCases)
  func theReleasedVersionCarriesThePlanAsMetadata(release: Release) throws {
    let origin = try Origin()
    let new = try origin.machine()
    try new.transit(
      "import", new.write("list.csv", "name,created,updated\nImported,2020-01-01,2021-01-01\n"), "-p", "Orbit")
    try new.transit("sync")
    try new.transit("edit", "1", "--priority", "high", "--milestone", "Beta", "--label", "ui", "--due", "2030-01-02")
    try new.transit("sync")
    let old = try Sandbox()
    try old.run(release, ["sync", "setup", origin.path])
    let expected: JSON = ["due": "2030-01-02", "labels": "ui", "milestone": "Beta", "priority": "high"]
    #expect(try old.run(release, ["show", "1", "--json"]).json["metadata"] == expected)
    try origin.git("branch -D transit")
    try old.run(release, ["sync"])
    #expect(try origin.machine().task(1) == new.task(1))
  }

  @Test(arguments: Release.allCases) func theReleasedVersionPassesLinksOn(release: Release) throws {
    let origin = try Origin()
    let new = try origin.machine()
    try new.seed("First")
    try new.transit("sync")
    try new.transit("add", "Second", "--after", "1")
    try new.transit("add", "Third", "--after", "1")
    try new.transit("edit", "3", "--after", "none", "--after", "2")
    try new.transit("sync")
    let old = try Sandbox()
    try old.run(release, ["sync", "setup", origin.path])
    try old.run(release, ["edit", "3", "--name", "Renamed"])
    try origin.git("branch -D transit")
    try old.run(release, ["sync"])
    let rows = try origin.machine().json("list").array
    #expect(rows?.map { $0["after"] } == [[], [1], [2]] && rows?.last?["name"] == "Renamed")
  }
}
