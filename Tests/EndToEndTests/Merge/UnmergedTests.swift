import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct UnmergedTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Retry")
    try box.makeWorktree()
  }

  private func inbox() throws -> [JSON]? { try box.json("inbox").array?.map { $0["kind"] } }

  @Test(arguments: [
    "git merge -q retry", "git merge -q --squash retry; git commit -qm Squashed",
    "put theirs; git cherry-pick main..retry",
    "git merge -q --squash retry; git commit -qm Squashed; put one 'changed again'",
    "git update-ref refs/remotes/origin/main $(git commit-tree retry^{tree} -p main -m 'Pull request')",
  ])
  func aDoneTaskIsNotMergedUntilItsCodeArrives(route: String) throws {
    try box.work(on: 1, in: "work", "put one; put two")
    try box.inFolder("orbit", "transit approve 1; git rev-parse main")
    #expect(try inbox() == ["unmerged"])
    #expect(try box.json("list", "is:unmerged").array?.map { $0["code"] } == ["unmerged"])
    try box.inFolder("orbit", route)
    #expect(try inbox() == [])
    #expect(try box.json("show", "1")["code"] == "merged")
  }

  @Test(arguments: ["merge", "approve"]) func aHandoffOfAnotherTasksCommitsArrivesWithThem(verdict: String) throws {
    try box.seed("The same again")
    try box.work(on: 1, in: "work", "put one")
    try box.inFolder("orbit", "git worktree add -qb again ../again main")
    try box.work(on: 2, in: "again", "git merge -q retry")
    try box.inFolder("orbit", "transit merge 1; transit \(verdict) 2")
    #expect(try inbox() == [])
    #expect(try box.json("show", "2")["code"] == "merged")
  }

  @Test func aBranchThatHasLostTheApprovedCodeIsNamed() throws {
    try box.work(on: 1, in: "work", "put one")
    let main = try box.inFolder("work", "transit approve 1 >/dev/null; git reset -q --hard main; git rev-parse main")
    #expect(
      try box.run(["merge", "1", "--commit", main]).errors.contains("no longer holds the code that you approved"))
    #expect(try inbox() == ["unmerged"])
  }

  @Test func halfOfTheWorkIsNotEnough() throws {
    try box.work(on: 1, in: "work", "put one; put two")
    try box.inFolder("orbit", "transit approve 1; git cherry-pick retry~")
    #expect(try inbox() == ["unmerged"])
    #expect(try box.transit("dismiss", "1") == "Dismissed T-1\n")
    #expect(try inbox() == [])
  }

  @Test func aTaskThatIsMovedStraightToDoneIsFollowedAndStaysOnTheBoard() throws {
    try box.inFolder("work", "transit claim 1 --author bot; put one; transit move 1 done --author bot")
    #expect(try inbox() == ["unmerged"])
    #expect(try Board.expiry(of: box.task(1).summary) == nil)
  }

  @Test(arguments: [("true", "merge"), ("put one", "off")])
  func aTaskWithoutCodeOrWithMergingOffNeverSaysIt(script: String, style: String) throws {
    try box.configureOrbit("merge: \(style)")
    try box.work(on: 1, in: "work", script)
    try box.transit("approve", "1")
    #expect(try inbox() == [])
    #expect(try box.json("show", "1")["code"].isNull)
  }

  @Test func approvingAndEveryToolLeaveTheRepositoryAlone() throws {
    try box.work(on: 1, in: "work", "put one; echo draft > draft")
    let state = "find orbit/.git -type f -exec md5sum {} + | sort"
    let before = try box.inFolder(".", state)
    #expect(try box.intent("respond", ["displayId": 1, "action": "merge"])["error"] == "INVALID_INPUT")
    try box.inFolder(".", "transit diff 1; transit approve 1; transit inbox")
    #expect(try box.inFolder(".", state) == before)
  }
}
