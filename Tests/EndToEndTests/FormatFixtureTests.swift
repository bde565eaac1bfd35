import JSONKit
import TestSupport
import Testing
import TransitCore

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
