import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Data that earlier releases wrote, beside what they showed of it. When one of these fails, the code is wrong: the
/// fixtures never change.
struct FormatFixtureTests {
  private static let releases: [String] = ["1.0.0", "1.1.0", "1.2.0", "2.0.0"]

  /// Returns nil for what that release did not have.
  private func shown(_ name: String, by release: String, in box: Sandbox) throws -> JSON? {
    try FileSystem.contents(of: "\(Sandbox.fixture("release-" + release))/\(name).json").map { try JSON(parsing: $0) }
  }

  private func expectWhole(_ box: Sandbox, as release: String) throws {
    let expected = try #require(try shown("export", by: release, in: box))
    let actual = try JSON(parsing: box.transit("export"))
    #expect(actual["projects"].holds(expected["projects"]))
    // How an agent is doing depends on the time and on the machine that looks.
    let tasks = try #require(expected["tasks"].array).map { task in
      JSON.object(JSONObject((task.object?.members ?? []).filter { $0.key != "agent" }))
    }
    #expect(actual["tasks"].holds(.array(tasks)))
    // The earlier releases did not list the tasks that agents had queued.
    func needs(_ inbox: JSON) -> [JSON] {
      (inbox.array ?? []).filter { !["quiet", "gone", "proposed"].contains($0["kind"]) }
    }
    if let inbox = try shown("inbox", by: release, in: box) {
      #expect(try JSON.array(needs(box.json("inbox"))).holds(.array(needs(inbox))))
    }
    if let log = try shown("log", by: release, in: box) {
      #expect(try box.json("log", "--since", "2020-01-01").holds(log))
    }
    try box.transit("add", "Later", "-p", "Orbit")
    try box.transit("sync")
    let numbers = tasks.compactMap { $0["displayId"].int }
    #expect(try box.tasks().map(\.number) == numbers + [(numbers.last ?? 0) + 1])
  }

  @Test(arguments: releases) func aStoreOfEachReleaseOpensWhole(release: String) throws {
    try expectWhole(Sandbox(fixture: "release-" + release), as: release)
  }

  @Test(arguments: releases) func aRemoteOfEachReleaseOpensWhole(release: String) throws {
    let origin = try Origin(fixture: "release-" + release)
    try expectWhole(origin.machine(), as: release)
    withExtendedLifetime(origin) {}
  }

  @Test(arguments: releases) func anExportOfEachReleaseImportsWhole(release: String) throws {
    let box = try Sandbox()
    try box.transit("import", Sandbox.fixture("release-" + release) + "/export.json")
    try expectWhole(box, as: release)
  }

  @Test func whatOnlyFormat2HoldsOpensToo() throws {
    let box = try Sandbox(fixture: "release-2.0.0")
    #expect(try box.task(3).summary.pullRequestApproval != nil && box.task(3).summary.work.code.seenOnGitHub == ["1"])
    #expect(try box.task(7).summary.stepIDs.count == 2 && box.task(8).summary.planning.latest?.text == "A second plan")
    try box.transit("restore", "6")
    #expect(try box.task(6).summary.status == .planning)
  }

  @Test func theSettingsAndAnAgentsNotesOpenToo() throws {
    let first = try Sandbox(fixture: "release-1.0.0")
    #expect(try first.transit("list").contains("T-") && first.workspace.settings.load().theme == "dark")
    let claimed = try Sandbox(fixture: "release-1.1.0").json("claim", "--author", "claude")
    #expect(claimed["task"]["notes"].array?.last == "me: Sent back: Cap it")
  }

  /// These are the files that Transit 1.0.0 finds tasks in, however badly it reads them.
  @Test(arguments: ["github-projects.json", "taskmaster-old.json", "ticktick.csv", "plain.csv"])
  func whatTheFirstReleaseImportedIsNotAddedAgain(name: String) throws {
    let box = try Sandbox(fixture: "imported-by-1.0.0")
    #expect(try box.json("import", ImportFixtures.folder + "/" + name, "-p", "Inbox")["added"] == 0)
  }
}
