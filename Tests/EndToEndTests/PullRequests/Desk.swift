import JSONKit
import SystemKit
import TestSupport
import TransitApplication
import TransitDomain
import TransitStore

/// One machine whose project Orbit is on a `Forge`, with two tasks.
final class Desk: Sendable {
  static let passed: JSON = Forge.check("test", "SUCCESS")
  static let failed: JSON = Forge.check("test", "FAILURE")

  let forge: Forge
  let box: Sandbox

  init(_ settings: String = "merge: pr") throws {
    forge = try Forge()
    box = try Sandbox()
    for name in ["First", "Second"] { try box.seed(name, description: "A private note") }
    try forge.connect(box)
    try Self.configure(box, settings)
  }

  deinit { _ = try? box.shell("tmux kill-server") }

  /// A runner needs an agent, though it starts none in these tests.
  static func configure(_ box: Sandbox, _ settings: String) throws {
    try box.write("home/config.yml", "agents: {own: 'sh ~/agent.sh'}\nagent: own\nprojects:\n  Orbit: {\(settings)}\n")
  }

  /// Has an agent do a task, and the user open its pull request. Returns the task's worktree.
  @discardableResult
  func open(_ number: Int = 1, _ script: String? = nil) throws -> String {
    let path = try box.workInOwnWorktree(on: number, script ?? "put file\(number)")
    try box.awaitBackgroundWork()
    try box.transit("merge", "\(number)")
    return path
  }

  /// Runs `transit merge`, and returns its exit status with all that it says.
  func merge(_ number: Int = 1) throws -> (status: Int, text: String) {
    let result = try box.run(["merge", "\(number)"])
    return (result.status, result.text + result.errors)
  }

  /// Makes the news of each pull request as it would be some minutes later.
  func letPass(minutes: Int) throws {
    var file = PullRequestFile(in: box.store.places)
    for index in file.news.indices {
      func earlier(_ moment: Timestamp) -> Timestamp { moment.adding(milliseconds: -minutes * 60_000) }
      file.news[index].date = file.news[index].date.map(earlier)
      file.news[index].nextLook = earlier(file.news[index].nextLook)
      file.news[index].waitingSince = file.news[index].waitingSince.map(earlier)
    }
    try file.save(in: box.store.places)
  }
}
