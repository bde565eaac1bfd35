import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// From format 1 to format 2, and what happens with a format after that.
struct UpgradeTests {
  private static let fixture: String = "release-1.2.0"

  private func format(of box: Sandbox) throws -> JSON {
    try JSON(parsing: Array((box.text(of: "home/journal.jsonl").lines.first ?? "").utf8))["format"]
  }

  @Test func theFirstWriteRaisesTheFormatAndRewritesNoChange() throws {
    let box = try Sandbox(fixture: Self.fixture)
    let before = try box.text(of: "home/journal.jsonl").lines.dropFirst().filter { !$0.isEmpty }
    try box.transit("list")
    #expect(try format(of: box) == 1)
    try box.transit("comment", "1", "Upgraded")
    #expect(try format(of: box) == 2 && box.text(of: "home/journal.jsonl").lines.dropFirst().starts(with: before))
  }

  @Test(arguments: 1...4, ["pwrite64", "fdatasync,fsync"])
  func aKillDuringTheUpgradeLeavesAllTasks(call: Int, names: String) throws {
    let box = try Sandbox(fixture: Self.fixture)
    let before = try box.json("list", "--all").array?.map { $0["name"] }
    try box.shell("strace -f -o trace -e inject=\(names):signal=KILL:when=\(call) transit comment 1 Upgraded")
    #expect(try box.json("list", "--all").array?.map { $0["name"] } == before)
    #expect(try box.task(1).comments.isEmpty || format(of: box) == 2)
  }

  /// The laptop's store has all that the remote has, and then some changes that 1.2.0 wrote and did not publish.
  @Test func aMachineThatUpgradesLaterPublishesWhatItWroteMeanwhile() throws {
    let origin = try Origin(fixture: Self.fixture)
    let desk = try Sandbox(fixture: Self.fixture)
    try desk.transit("sync", "setup", origin.path)
    try desk.transit(
      "progress", "1", "Working", "--tick", "2", "--append", "From the desk", "--author", "codex", "--claim",
      desk.task(1).summary.work.claim?.handle ?? "")
    try desk.transit("add", "From the desk")
    try desk.transit("sync")
    #expect(try origin.git("show transit:transit.json").contains(#""format":2"#))
    let laptop = try Sandbox(fixture: Self.fixture + "-unpublished")
    try laptop.transit("sync", "setup", origin.path)
    try converge(desk, laptop)
    #expect(try desk.tasks().suffix(2).map(\.name) == ["From the desk", "From the laptop"])
    #expect(try desk.task(1).summary.description == "From the laptop\n\n- [x] One\n- [x] Two\n\nFrom the desk")
    #expect(try desk.task(8).comments.last?.text == "Green" && desk.task(8).summary.work.question == nil)
    #expect(try (1...15).allSatisfy { try desk.task($0).changes == laptop.task($0).changes })
  }

  @Test func noClaimGoesThroughAgainstANewerRemote() throws {
    let origin = try Origin()
    let box = try origin.machine()
    try box.seed("Retry")
    try box.transit("sync")
    try origin.tamper(#"sed -i 's/"format":2/"format":3/' transit.json"#)
    let journal = try box.bytes(of: box.journal)
    for _ in 1...2 {
      let result = try box.run(["claim", "1", "--author", "codex"])
      #expect(
        result.status != 0 && result.errors.contains("format 3") && result.errors.contains("Upgrade"),
        "\(result.errors)")
    }
    #expect(try box.bytes(of: box.journal) == journal)
  }

  @Test func appendsGrowTheJournalByTheirOwnSize() throws {
    let box = try Sandbox()
    try box.seed("Retry")
    var report = ProgressReport()
    report.append = String(repeating: "x", count: 1024)
    for _ in 1...100 { try box.workspace.agents.report(report, on: .number(1), by: box.agent("codex")) }
    #expect(try box.bytes(of: box.journal).count < 300_000)
    #expect(try box.task(1).summary.description?.utf8.count == 100 * 1026 - 2)
  }
}
