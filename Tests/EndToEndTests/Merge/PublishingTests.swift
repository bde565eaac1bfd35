import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// With `push: true`, Transit publishes a task's own commits and its merge, and nothing else.
final class PublishingTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox.withCheckout()
    try box.configureOrbit("push: true")
  }

  deinit { _ = try? box.shell("tmux kill-server") }

  private func published() throws -> [String] {
    try box.awaitBackgroundWork()
    return try box.inFolder("origin.git", "git log --all --format=%s | sort -u").lines
  }

  @Test func theUsersUnpushedCommitsStayPrivate() throws {
    try box.inFolder("orbit", "put private")
    try box.startAgent(settings: "push: true", "touch one; git add .; git commit -qm One")
    #expect(try published() == ["One", "Write base"])
    let said = try box.transit("merge", "1")
    #expect(
      said.contains("and pushed it") && said.contains("git pull --rebase origin main")
        && said.contains("Deleted origin/t-1-first"))
    try box.transit("merge", "1")
    #expect(try published() == ["Merge T-1: First", "One", "Write base"] && box.files() == ["base", "private"])
    #expect(try box.inFolder("origin.git", "git branch") == "* main" && box.task(1).summary.isMerged)
  }

  @Test func workOnTopOfPrivateCommitsIsNeitherPushedNorMerged() throws {
    try box.inFolder("orbit", "put private")
    try box.workInOwnWorktree("put one")
    #expect(try published() == ["Write base"])
    #expect(try box.run(["diff", "1"]).errors.contains("1 commit from outside the task"))
    #expect(try box.refusal("merge", "1").contains("built on 1 commit of main that the remote does not have"))
  }

  @Test func aCommitThatAForcePushHasRemovedIsNotPushedBack() throws {
    try box.inFolder("orbit", "put leaked; git push -q")
    try box.workInOwnWorktree("put one")
    try box.awaitBackgroundWork()
    try box.inFolder(
      "orbit", "git reset -q --hard HEAD~; git -C ../origin.git update-ref refs/heads/main main~; transit merge 1")
    #expect(try box.files(of: "origin.git") == ["base", "one"] && !published().contains("Write leaked"))
  }

  @Test func aHandoffNeverPushesToABranchThatOthersUse() throws {
    try box.inFolder("orbit", "git checkout -qb shared; put theirs; git push -qu origin shared")
    try box.work(on: 1, in: "orbit", "put one")
    #expect(try published() == ["Write base", "Write theirs"])
    #expect(try box.run(["diff", "1"]).errors.contains("origin has a branch shared with other work"))
  }

  @Test func aHandoffRunsTheUsersHookAndNotTheAgents() throws {
    try box.installHook("pre-push", "echo user >> ~/log", in: "orbit/.hooks")
    try box.inFolder("orbit", "git add .; git commit -qm Hooks; git push -q; git config core.hooksPath .hooks")
    try box.workInOwnWorktree("put one; echo 'echo agent >> ~/log' >> .hooks/pre-push")
    #expect(try published().contains("Write one") && box.text(of: "log") == "user\n")
    try box.work(on: 2, in: "orbit", "git checkout -qb here; put two; echo 'echo agent >> ~/log' >> .hooks/pre-push")
    #expect(try !published().contains("Write two") && box.text(of: "log") == "user\n")
  }

  @Test func aPushGoesWhereGitWouldSendIt() throws {
    try box.inFolder(
      "orbit", "git init -q --bare ../fork.git; git remote add mine ../fork.git; git config remote.pushDefault mine")
    try box.workInOwnWorktree("put one")
    try box.awaitBackgroundWork()
    try box.transit("merge", "1")
    #expect(try published() == ["Write base"] && box.files(of: "fork.git") == ["base", "one"])
  }

  @Test func aPushThatFailedIsTriedAgain() throws {
    try box.workInOwnWorktree("put one; mv ~/origin.git ~/away")
    try box.awaitBackgroundWork()
    #expect(try box.run(["diff", "1"]).errors.contains("The work was not pushed."))
    try box.inFolder(
      ".", "mv away origin.git; git init -q --bare tasks.git; transit sync setup tasks.git; transit sync")
    #expect(try published().contains("Write one") && !box.run(["diff", "1"]).errors.contains("not pushed"))
  }

  @Test func aRejectionIsShownWhole() throws {
    try box.workInOwnWorktree("put one")
    try box.awaitBackgroundWork()
    try box.installHook("pre-receive", "echo Use a pull request; seq 9; exit 1", in: "origin.git/hooks")
    #expect(try box.refusal("merge", "1").contains("remote: Use a pull request"))
  }

  @Test func aPushCountsEvenIfTheCheckoutCannotFollow() throws {
    try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "echo mine > one")
    let said = try box.transit("merge", "1")
    #expect(said.contains("Your own main does not have it yet") && said.contains("would be overwritten"))
    #expect(try box.task(1).summary.isMerged && box.inFolder("orbit", "cat one") == "mine")
    try box.inFolder("orbit", "rm one; transit merge 1")
    #expect(try box.files() == ["base", "one"])
  }

  @Test func whatPrepareHasMadeIsNeverCommitted() throws {
    let prepare = "prepare: 'echo secret > .env; echo prepared >> base', push: true"
    try box.startAgent(
      settings: prepare, "touch one; git add one .; git reset -q base; git commit -qm One; touch draft")
    #expect(try box.json("diff", "1")["files"].array?.map { $0["path"] } == ["draft", "one"])
    let said = try box.transit("merge", "1")
    #expect(said.contains("Committed its uncommitted files: draft\n") && !said.contains("Moved"))
    #expect(try box.files(of: "origin.git") == ["base", "draft", "one"] && box.inFolder("orbit", "cat base") == "base")
  }

  @Test func aPreparedFileThatTheAgentForcesInIsNotPushedUnread() throws {
    try box.startAgent(settings: "prepare: 'echo secret > .env', push: true", "git add -f .env; git commit -qm Forced")
    #expect(try published() == ["Write base"])
    #expect(try box.run(["diff", "1"]).errors.contains("came from prepare or .worktreeinclude: .env"))
  }
}
