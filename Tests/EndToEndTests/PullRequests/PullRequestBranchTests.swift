import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Pull requests whose branch is shared, renamed, stacked or changed by someone else.
struct PullRequestBranchTests {
  @Test func theUsersOwnRemoteBranchTakesThePushAndStays() throws {
    let desk = try Desk()
    try desk.box.inFolder("orbit", "git checkout -qb staging; git push -qu origin staging")
    try desk.box.work(on: 1, in: "orbit", "put one")
    desk.forge.state.update { $0.usualChecks = [Desk.passed] }
    #expect(try desk.merge().status == 0 && desk.box.task(1).summary.isMerged)
    #expect(try desk.forge.git("branch --list staging") == "staging")
  }

  @Test func aRenamedBranchStillUpdatesItsPullRequest() throws {
    let desk = try Desk()
    let path = try desk.open()
    try desk.box.transit("send-back", "1", "-c", "Again")
    try desk.box.work(on: 1, in: path, "git branch -m other; put fix")
    desk.forge.state.update { $0.usualChecks = [Desk.passed] }
    #expect(try desk.merge().status == 0 && desk.forge.git("show main:fix") == "fix")
    #expect(try desk.forge.git("branch") == "* main")
  }

  @Test func aReviewersLastCommitDoesNotHideTheMerge() throws {
    let desk = try Desk()
    try desk.open()
    try desk.forge.change("task-1", "put file1 better")
    try desk.forge.merge(1)
    #expect(try desk.merge().status == 0 && desk.box.task(1).summary.isMerged && desk.forge.git("branch") == "* main")
  }

  @Test func aStackedTaskWaitsAndIsThenSentBackToBeRebased() throws {
    let desk = try Desk()
    let box = desk.box
    try desk.open()
    try box.inFolder("orbit", "git worktree add -qb second ../second task-1")
    try box.work(on: 2, in: "second", "put two")
    #expect(try desk.merge(2).text.contains("pull request #1 is still open"))
    try desk.forge.report(on: 1, Desk.passed)
    #expect(try desk.merge().status == 0 && desk.merge(2).text.contains("It went back"))
    let command = try #require(box.task(2).comments.last?.text.split(separator: "`").dropFirst().first)
    try box.work(on: 2, in: "second", String(command))
    #expect(try desk.merge(2).status == 0 && desk.forge[2].body == "* Write two")
  }

  @Test func aTaskDoesNotStartWhileItsEarlierWorkIsOnTwoCopiesOfMain() throws {
    let desk = try Desk("")
    let box = desk.box
    try box.workInOwnWorktree(on: 1, "put one")
    try box.workInOwnWorktree(on: 2, "put two")
    desk.forge.state.update { $0.usualChecks = [Desk.passed] }
    try box.inFolder(".", "transit merge 2; transit merge 1 --pr; transit add Third --after 1 --after 2")
    #expect(try box.run(["shell", "3", "--", "ls"]).errors.contains("on only one of your main and the remote's"))
    #expect(try box.run(["revert", "1"]).errors.contains("such as on GitHub"))
  }

  @Test(arguments: ["merge: pr, push: true", "push: true"])
  func anIgnoredFileOfTheSetUpIsNeverPushed(settings: String) throws {
    let desk = try Desk()
    try desk.forge.change("main", "put .gitignore .env")
    try desk.box.startAgent(
      settings: settings + ", prepare: 'echo secret > .env'",
      "git add -f .env; git commit -qm Oops; git rm -q --cached .env; echo build > .gitignore; git commit -qam Work")
    try desk.box.awaitBackgroundWork()
    #expect(try desk.box.json("diff", "1")["files"].array?.map { $0["path"] } == [".gitignore"])
    #expect(try desk.merge().text.contains("may be secret: .env") && desk.forge.git("branch") == "* main")
  }

  @Test func aShellNeverOpensOnTheUsersBaseBranch() throws {
    let box = try Sandbox.withCheckout()
    try box.inFolder("orbit", "transit claim 1 --author bot; transit release 1")
    #expect(try box.transit("shell", "1", "--", "pwd").trimmed == box.root + "/orbit.worktrees/T-1")
  }
}
