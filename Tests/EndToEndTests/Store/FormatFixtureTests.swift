import JSONKit
import TestSupport
import Testing
import TransitDomain

/// Data that format 1 wrote. When one of these fails, the code is wrong: the fixtures never change.
struct FormatFixtureTests {
  private static let fixtures: String = Sandbox.repository + "/Tests/Fixtures/format-1"

  private func expectWhole(_ box: Sandbox) throws {
    let expected = try JSON(parsing: box.bytes(of: Self.fixtures + "/export.json"))
    let actual = try JSON(parsing: box.transit("export"))
    for key in ["projects", "tasks"] { #expect(actual[key].holds(expected[key])) }
    #expect(try box.json("add", "Later", "-p", "Orbit")["status"] == "idea")
    try box.transit("sync")
    #expect(try box.tasks().map(\.number) == [1, 2, 3, 4, 5])
  }

  @Test func aStoreInFormatOneOpensWhole() throws {
    let box = try Sandbox()
    try box.shell(#"cp -r "$1/store" home"#, Self.fixtures).succeeded()
    try expectWhole(box)
    #expect(try box.workspace.settings.load().theme == "dark")
  }

  /// Transit 1.1.0 wrote this store, with a task at each stage of the agent loop, and then the export beside it.
  @Test func aStoreWithAgentsAtWorkOpensWhole() throws {
    let fixture = Sandbox.repository + "/Tests/Fixtures/release-1.1.0"
    let box = try Sandbox()
    try box.shell(#"cp -r "$1/store" home"#, fixture).succeeded()
    let expected = try JSON(parsing: box.bytes(of: fixture + "/export.json"))
    let actual = try JSON(parsing: box.transit("export"))
    #expect(actual["projects"].holds(expected["projects"]))
    #expect(actual["tasks"].holds(expected["tasks"]))
    #expect(try box.json("inbox").array?.map { [$0["displayId"], $0["kind"]] } == [[2, "question"], [3, "review"]])
    #expect(try box.json("claim", "--author", "claude")["task"]["notes"].array?.last == "me: Sent back: Cap it")
  }

  @Test func aRemoteInFormatOneOpensWhole() throws {
    let origin = try Origin()
    let git = "git --git-dir=$PWD/tasks.git --work-tree=\"$1/remote\" -c user.name=me -c user.email=me@localhost"
    try origin.host.shell(
      "\(git) symbolic-ref HEAD refs/heads/transit && \(git) add -A && \(git) commit -qm fixture", Self.fixtures
    ).succeeded()
    try expectWhole(origin.machine())
  }

  @Test func anExportInFormatOneImportsWhole() throws {
    let box = try Sandbox()
    try box.transit("import", Self.fixtures + "/export.json")
    try expectWhole(box)
  }
}
