import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// How much daily commands ask of git, and of the finished tasks.
struct GitCostTests {
  private let box: Sandbox

  init() throws { box = try Sandbox.withCheckout() }

  private func launches(of command: String, in folder: String) throws -> Int {
    try box.inFolder(folder, "rm -f ~/trace; touch ~/trace; GIT_TRACE=~/trace \(command)")
    return try box.text(of: "trace").lines.count { $0.contains("built-in: git") }
  }

  @Test func aHandoffLaunchesGitAtMostTwelveTimesAndAListNotAtAll() throws {
    let path = try box.makeOwnWorktree(for: 1)
    try box.inFolder(path, "transit claim 1 --author bot; put one")
    #expect(try (5...12).contains(launches(of: "transit move 1 ready-for-review --author bot", in: path)))
    #expect(try launches(of: "transit list", in: ".") == 0)
    try box.inFolder("orbit", "git merge -q --squash task-1; git commit -qm Squashed")
    #expect(try box.json("list").array?.first?["code"] == "merged")
  }

  @Test func workOnTopOfATaskThatEndedLongAgoIsStillToldApart() throws {
    let old = "GIT_AUTHOR_DATE='@\(Timestamp.current().milliseconds / 1000 - 30 * 86_400) +0000'"
    try box.inFolder("orbit", "git checkout -qb old; export \(old); put dropped; git checkout -q main")
    try box.seed("Old", .abandoned, metadata: ["git.branch": "old"], hoursAgo: 20 * 24)
    try box.inFolder(".", "rm -rf home/cache")
    try box.work(on: 1, in: "orbit", "git checkout -qb new old; put one")
    #expect(try box.refusal("merge", "1").contains("work from T-3 that you have not approved"))
  }

  @Test func aProgramThatIsReplacedWhileItRunsStillStartsAgents() throws {
    let shop = try Workshop(Sandbox())
    let box = shop.box
    try box.inFolder(
      ".", "mkdir bin; cp '\(Sandbox.binary)' bin/transit; (bin/transit run > output 2>&1 & echo $! > id)")
    defer { _ = try? box.shell("kill $(cat id)") }
    try shop.awaitOutput("Waiting for the queue")
    try box.inFolder("bin", "cp transit new; mv new transit")
    try shop.queue(1)
    try shop.awaitReview(of: 1)
    #expect(try shop.starts() == ["T-1"])
  }
}
