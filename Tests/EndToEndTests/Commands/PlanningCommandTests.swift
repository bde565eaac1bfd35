import JSONKit
import TestSupport
import Testing
import TransitDomain

struct PlanningCommandTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Stale", metadata: ["labels": "ui", "milestone": "Beta"], hoursAgo: 24 * 100)
    try box.seed("Stale but urgent", metadata: ["priority": "urgent"], hoursAgo: 24 * 100)
    try box.seed("Shipped", .done, metadata: ["milestone": "Beta"], hoursAgo: 24 * 100)
    try box.seed("Fresh", metadata: ["git.branch": "fix/retry"])
  }

  private func listed(_ arguments: String...) throws -> [Int]? {
    try box.run(["list", "--json"] + arguments).succeeded().json.array?.compactMap { $0["displayId"].int }
  }

  @Test func addAndEditSetThePlan() throws {
    try box.transit(
      "add", "Renew", "the", "keys", "--priority", "H", "--label", "ops", "--label", "ui", "--due", "2030-01-02")
    #expect(try box.task(5).summary.name == "Renew the keys")
    #expect(try box.task(5).metadata == ["priority": "high", "labels": "ops, ui", "due": "2030-01-02"])
    #expect(try box.transit("show", "5").contains("Due           Wednesday 2 January 2030"))
    try box.transit("edit", "1", "5", "--label", "api", "--unlabel", "UI", "--milestone", "none", "--due", "none")
    #expect(try box.task(1).metadata == ["labels": "api"])
    #expect(try box.task(5).metadata == ["priority": "high", "labels": "ops, api"])
  }

  @Test func listTakesAQueryAndAnOrder() throws {
    #expect(try listed("retry") == [4])
    #expect(try listed("stale", "-priority:urgent") == [1])
    #expect(try listed("-q", "milestone:beta") == [1])
    #expect(try listed("-q", "milestone:beta", "--all") == [1, 3])
    #expect(try listed("is:finished") == [3])
    #expect(try listed("--sort", "priority") == [2, 1, 4])
    #expect(try listed("--sort", "changed")?.first == 4)
  }

  @Test func aQueryStandsForTheTasksOfABulkChange() throws {
    let query = "older:90d -priority:urgent,high"
    let journal = try box.bytes(of: box.journal)
    #expect(
      try box.transit("abandon", "--where", query, "--dry-run")
        == "T-1 moved from idea to abandoned: Stale\nThis was a dry run: nothing was written.\n")
    #expect(try box.bytes(of: box.journal) == journal)
    #expect(try box.json("abandon", "--where", query).array?.map { $0["displayId"] } == [1])
    #expect(try box.json("restore", "--where", "completed:today").array?.map { $0["status"] } == ["idea"])
    #expect(try box.json("move", "1", "2", "4", "spec").array?.count == 3)
    #expect(try box.json("move", "--where", "nothing matches", "done") == [])
    #expect(try box.json("move", "1", "planning")["previousStatus"] == "spec")
  }

  @Test(arguments: [
    (["move", "1", "2", "9", "done"], 1, "T-9"), (["move", "1", "3", "spec", "--if", "idea"], 1, "T-3 is \"done\""),
    (["abandon", "--where", "-label:uj"], 1, "Did you mean \"ui\"?"), (["abandon", "--where", " "], 1, "blank"),
    (["abandon", "1", "--where", "stale"], 2, "not both"), (["abandon"], 2, "TASK is missing"),
    (["edit", "1", "2", "--due", "tomorow"], 1, "Did you mean \"tomorrow\"?"),
    (["edit", "1", "--priority", "hihg"], 1, "Did you mean \"high\"?"),
    (["list", "stauts:idea"], 1, "Did you mean \"status\"?"),
  ])
  func oneBadPartChangesNothing(arguments: [String], status: Int, words: String) throws {
    let journal = try box.bytes(of: box.journal)
    let result = try box.run(arguments)
    #expect(result.status == status)
    #expect(result.errors.contains(words), "\(result.errors)")
    #expect(try box.bytes(of: box.journal) == journal)
  }

  @Test func milestonesAreListedAndNarrowAReport() throws {
    #expect(try box.transit("milestone") == "Orbit  1/2  Beta\n")
    try box.transit("move", "4", "done")
    #expect(try box.json("report", "--since", "20w")["done"] == 2)
    #expect(try box.json("report", "--since", "20w", "--milestone", "beta")["done"] == 1)
  }

  @Test func configPrintsItsPathWritesAStarterOnceAndNamesAMistake() throws {
    #expect(try box.transit("config", "--init") == box.home + "/config.yml\n")
    #expect(try box.text(of: "home/config.yml").contains("# add: [n, \"+\"]"))
    let screen = try Terminal.board(box)
    try box.write("home/config.yml", "keys:\n  ad: N\n")
    try screen.see("config.yml, line 2", "Stale")
    #expect(try box.run(["config", "--init"]).status == 1)
    #expect(try box.run(["config"]).succeeded().errors.contains("line 2: There is no action \"ad\""))
    try box.write("home/config.yml", "keys:\n  add: N\n")
    try screen.see("N Add")
  }
}
