import JSONKit
import TestSupport
import Testing
import TransitDomain

struct ImportCompatTests {
  /// These are the fixtures that Transit 1.0.0 finds tasks in, however badly it reads them.
  @Test(arguments: ["github-projects.json", "taskmaster-old.json", "ticktick.csv", "plain.csv"])
  func whatTheReleasedVersionImportedIsNotAddedAgain(name: String) throws {
    let box = try Sandbox()
    let statuses = ["0=idea", "2=done", "-1=abandoned"].map { "--status=" + $0 }
    let command = ["import", ImportFixtures.folder + "/" + name, "-p", "Inbox", "--json"]
    #expect(try box.run(.first, command + statuses).json["added"].int ?? 0 > 0)
    #expect(try box.run(command).succeeded().json["added"] == 0)
  }

  @Test(arguments: Release.allCases)
  func theReleasedVersionSeesOneTaskForTwoImports(release: Release) throws {
    let origin = try Origin()
    let machines = [try Sandbox(), try Sandbox()]
    for box in machines { try box.transit("import", ImportFixtures.folder + "/plain.csv", "-p", "Inbox") }
    for box in machines { try box.transit("sync", "setup", origin.path) }
    let old = try Sandbox()
    try old.run(release, ["sync", "setup", origin.path])
    #expect(
      try old.run(release, ["list", "--all", "--json"]).json.array?.map { [$0["displayId"], $0["status"]] } == [
        [1, "in-progress"], [2, "done"],
      ])
  }
}
