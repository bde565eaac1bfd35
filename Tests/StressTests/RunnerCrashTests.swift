import Glibc
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct RunnerCrashTests {
  @Test(arguments: [false, true]) func aRunnerThatIsKilledAgainAndAgainStartsEachTaskOnce(hasRemote: Bool) throws {
    let origin = try Origin()
    let shop = try Workshop(hasRemote ? origin.machine() : Sandbox())
    let count = max(10, scaled(60))
    try shop.queue(count)
    var dice = Dice(seed: 1)
    var kills = 0
    var longestLife = 60
    while try shop.starts().count < count {
      let before = try shop.starts().count
      let runner = try shop.startRunner("-n 3 --reviews 1000")
      Deadline(after: .milliseconds(Int.random(in: 1...longestLife, using: &dice))).sleep()
      kill(runner, SIGKILL)
      kills += 1
      // On a slow machine, a runner must live longer to get anywhere.
      longestLife = try shop.starts().count > before ? max(20, longestLife * 2 / 3) : longestLife + 10
      try #require(longestLife < 3000, "The runner has stopped starting tasks.")
    }
    try shop.box.transit("run", "--once", "--reviews", "1000")
    #expect(try shop.starts().sorted() == (1...count).map { "T-\($0)" }.sorted())
    #expect(try shop.box.tasks().allSatisfy { $0.status == .readyForReview })
    print("The runner was killed \(kills) times while it started \(count) tasks.")
  }
}
