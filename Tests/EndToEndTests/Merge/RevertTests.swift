import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// "Merged" is true now, and a merge can be taken back.
final class RevertTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox.withCheckout()
    try box.transit("edit", "2", "--after", "1")
  }

  deinit { _ = try? box.shell("tmux kill-server") }

  private func isSecondBlocked() throws -> Bool { try box.json("show", "2")["blocked"] == true }

  @Test(arguments: ["merge: merge", "merge: squash", "push: true"]) func aRevertReopensTheTaskWithItsWork(
    settings: String
  ) throws {
    try box.configureOrbit(settings)
    try box.workInOwnWorktree("put one; touch draft")
    #expect(try box.refusal("revert", "1").contains("nothing to revert"))
    try box.awaitBackgroundWork()
    try box.inFolder("orbit", "transit merge 1; put later; git push -q")
    let answer = try box.json("revert", "1")
    #expect(answer["status"] == "ready-for-review" && answer["merged"] == false)
    #expect(try box.files() == ["base", "later"] && isSecondBlocked())
    #expect(try box.json("diff", "1")["files"].array?.map { $0["path"] } == ["draft", "one"])
    try box.transit("merge", "1")
    #expect(try box.files() == ["base", "draft", "later", "one"] && !isSecondBlocked())
    #expect(try box.inFolder("orbit", "git branch") == "* main")
  }

  @Test func anAgentGoesOnWithRevertedWork() throws {
    try box.startAgent("touch one")
    try box.inFolder("orbit", "transit merge 1; transit revert 1; transit send-back 1 -c Again; put later")
    try box.startAgent("git rebase -q main; touch fix")
    try eventually("the handoff") { try box.task(1).summary.status == .readyForReview }
    try box.transit("merge", "1")
    #expect(try box.files() == ["base", "fix", "later", "one"])
  }

  @Test func aBranchOfTheUsersOwnStaysAndStillMergesWhole() throws {
    try box.inFolder("orbit", "git worktree add -qb own ../own")
    try box.work(on: 1, in: "own", "put one")
    try box.inFolder("orbit", "transit merge 1; transit revert 1; transit send-back 1 -c Again")
    try box.work(on: 1, in: "own", "put fix")
    try box.transit("merge", "1")
    #expect(try box.files() == ["base", "fix", "one"])
  }

  @Test(arguments: ["git merge -q --no-ff -m Merge task-1", "git merge -q --squash task-1; git commit -qm Squash"])
  func revertedWorkThatStillHasItsWorktreeSurvivesARebase(merge: String) throws {
    let worktree = try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "\(merge); transit revert 1; transit send-back 1 -c Again; put later")
    try box.work(on: 1, in: worktree, "git rebase -q main; put fix")
    try box.transit("merge", "1")
    #expect(try box.files() == ["base", "fix", "later", "one"])
  }

  @Test(arguments: ["merge", "squash"]) func aRevertLeavesTheTaskThatTheWorkWasBuiltOn(style: String) throws {
    try box.configureOrbit("merge: \(style)")
    try box.workInOwnWorktree("put one")
    try box.workInOwnWorktree(on: 2, "git merge -q task-1; put two")
    try box.inFolder("orbit", "transit approve 1; transit merge 2; transit revert 2")
    #expect(try box.files() == ["base", "one"] && box.json("show", "1")["code"] == "merged")
    #expect(try box.json("diff", "2")["files"].array?.map { $0["path"] } == ["two"])
  }

  @Test func aMergedTaskThatWasReopenedCanStillBeReverted() throws {
    try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "transit merge 1; transit move 1 in-progress; transit move 1 done; transit revert 1")
    #expect(try box.files() == ["base"])
  }

  @Test func aRevertIsCheckedAndRefusedOnAConflict() throws {
    try box.workInOwnWorktree("put one")
    try box.transit("merge", "1")
    try box.configureOrbit("check: 'test -e one'")
    #expect(try box.refusal("revert", "1").contains("The check fails on main without T-1"))
    try box.inFolder("orbit", "put one changed")
    #expect(try box.refusal("revert", "1").contains("changed the same lines as T-1 in one"))
  }

  @Test(
    arguments: ["merge", "squash"],
    [
      "git reset -q --hard HEAD~", "git revert --no-edit -m 1 HEAD",
      "put later; git revert --no-edit -m 1 HEAD~; put one other; git rm -q one; git commit -qm Remove",
    ])
  func aMergeThatWasTakenOutIsNotMergedAndMergesAgain(style: String, script: String) throws {
    try box.configureOrbit("merge: \(style)")
    try box.workInOwnWorktree("put one; put two")
    try box.inFolder("orbit", "transit merge 1; \(script)")
    #expect(try isSecondBlocked() && box.json("inbox").array?.map { $0["kind"] } == ["unmerged"])
    try box.inFolder("orbit", "git reflog expire --expire=now --all; git gc -q --prune=now; transit merge 1")
    #expect(try Set(box.files()).isSuperset(of: ["one", "two"]) && !isSecondBlocked())
  }

  @Test(arguments: [
    "put one changed", "git rm -q one two; put replacement", "git rebase -q --force-rebase origin/main",
    "git revert --no-edit -m 1 HEAD; git revert --no-edit HEAD; put one changed",
  ])
  func laterWorkAndARebaseLeaveATaskMerged(script: String) throws {
    try box.workInOwnWorktree("put one; put two")
    try box.inFolder("orbit", "transit merge 1; \(script)")
    #expect(try box.json("show", "1")["code"] == "merged" && !isSecondBlocked())
  }

  @Test func theRunnerNoticesARevertWithAnyMessage() throws {
    try box.startAgent("touch one")
    try box.inFolder("orbit", "transit merge 1; git revert -n -m 1 HEAD; git commit -qm Oops; transit queue 2")
    #expect(try box.transit("run", "--once").contains("It comes after T-1 (not merged)"))
  }

  @Test func theSameChangeTriedAndRevertedIsNoMerge() throws {
    try box.workInOwnWorktree("put base changed")
    try box.inFolder("orbit", "echo changed > base; git commit -qam Try; git revert --no-edit HEAD")
    #expect(try box.transit("merge", "1").hasPrefix("Merged T-1") && box.inFolder("orbit", "cat base") == "changed")
  }

  @Test func aMergeThatThisMachineHasNotPulledStaysMerged() throws {
    let origin = try Origin()
    try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "git push -q origin task-1; transit merge 1; transit sync setup \(origin.path)")
    let other = try origin.machine()
    try other.inFolder(".", "git clone -q \(box.root)/origin.git orbit; transit project link orbit")
    #expect(try other.json("show", "1")["code"] == "merged")
  }

  @Test func aCommitCostsNothingForATaskWhoseFilesItDoesNotTouch() throws {
    func launches() throws -> Int {
      try box.inFolder(
        "orbit", "transit inbox; put unrelated $RANDOM$RANDOM; rm -f ~/trace; GIT_TRACE=~/trace transit inbox")
      return try box.text(of: "trace").lines.count
    }
    try box.workInOwnWorktree(on: 1, "put one")
    try box.transit("approve", "1")
    let withOne = try launches()
    try box.workInOwnWorktree(on: 2, "put two")
    try box.transit("approve", "2")
    #expect(try launches() == withOne)
    #expect(try box.inFolder(".", "GIT_TRACE=~/idle transit inbox > /dev/null; ls idle 2> /dev/null || true") == "")
  }
}
