import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Transit never guesses the base branch, or where a task's code is.
struct CodePlaceTests {
  private let box: Sandbox

  init() throws { box = try Sandbox.withCheckout() }

  @Test func theRemotesDefaultBranchIsTheBaseEvenWithoutALocalCopy() throws {
    try box.inFolder("orbit", "git push -q origin main:develop; git remote set-head origin develop")
    try box.workInOwnWorktree("put one")
    try box.transit("merge", "1")
    #expect(try box.files(on: "develop") == ["base", "one"] && box.files() == ["base"])
  }

  @Test func withoutAKnownBaseTheSettingIsAskedFor() throws {
    try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "git branch -m wip; git branch -qrd origin/main")
    #expect(try box.refusal("merge", "1").contains("Set base for this project"))
  }

  @Test(arguments: ["mv orbit moved", "mv orbit moved; mv orbit.worktrees moved.worktrees"])
  func aMovedCheckoutIsRepairedAndNeverStandsInForTheWorktree(move: String) throws {
    try box.workInOwnWorktree("put one; echo draft > draft")
    try box.inFolder(".", "\(move); cd moved; git checkout -qb wip; echo private > diary; transit project link")
    #expect(try box.json("diff", "1")["files"].array?.map { $0["path"] } == ["draft", "one"])
    #expect(try box.transit("merge", "1").contains("Removed its branch and its worktree"))
    #expect(try box.files(of: "moved") == ["base", "draft", "one"])
  }

  @Test func theUsersFilesAreNotTheTasksWhenTheyTryItsBranch() throws {
    let path = try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "git worktree remove \(path); git checkout -q task-1; echo private > diary")
    try box.transit("merge", "1")
    #expect(try box.files() == ["base", "one"])
    #expect(try box.inFolder("orbit", "git branch --show-current; git status --short") == "task-1\n?? diary")
  }

  @Test func aNewCloneGetsTheCommitsThatTransitHasKept() throws {
    try box.workInOwnWorktree("put one")
    try box.inFolder(".", "rm -rf orbit orbit.worktrees; git clone -q origin.git orbit; transit merge 1")
    #expect(try box.inFolder("orbit", "git fsck --no-dangling; cat one") == "one")
  }

  @Test func unapprovedWorkOfAnotherProjectNeverComesAlong() throws {
    let path = try box.workInOwnWorktree("put one")
    try box.inFolder(path, "git worktree add -qb next ~/next")
    try box.work(on: 2, in: "next", "put two")
    try box.inFolder(".", "transit project add Other -d Other; transit edit 1 -p Other")
    #expect(try box.refusal("merge", "2").contains("work from T-1 that you have not approved"))
  }

  @Test func commitsThatTheBaseHasDroppedDoNotComeBack() throws {
    try box.inFolder("orbit", "put leaked")
    try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "git reset -q --hard HEAD~")
    #expect(try box.run(["diff", "1"]).errors.contains("1 commit that main does not have any more"))
    try box.transit("merge", "1")
    #expect(try box.files() == ["base", "one"])
  }

  @Test func aForksUpstreamIsNamedAndNotShownAsTheTasks() throws {
    try box.inFolder(
      "orbit", "git remote add upstream ../none; put theirs; git update-ref refs/remotes/upstream/main HEAD")
    try box.workInOwnWorktree("git -C ~/orbit reset -q --hard HEAD~; put mine")
    let diff = try box.run(["diff", "1"])
    #expect(!diff.text.contains("theirs") && diff.errors.contains("1 commit of upstream/main"))
  }

  @Test func theWorkOfAClaimThatLostNeverStandsIn() throws {
    defer { _ = try? box.shell("tmux kill-server") }
    let origin = try Origin()
    try box.inFolder(".", "transit sync setup \(origin.path)")
    let other = try origin.machine()
    defer { _ = try? other.shell("tmux kill-server") }
    try other.inFolder(
      ".", "cp \(box.root)/.gitconfig .; git clone -q \(box.root)/origin.git orbit; transit project link orbit")
    try origin.takeAway()
    try box.startAgent(settings: "push: true", "echo a > won; git add .; git commit -qm Won")
    try other.write(
      "home/config.yml",
      "agents: {own: 'touch lost; git add .; git commit -qm Lost; touch ~/done; cat'}\nagent: own\nprojects: {Orbit: {push: true}}"
    )
    try other.transit("start", "1")
    try eventually("the other's work") { FileSystem.exists(other.root + "/done") }
    try box.awaitBackgroundWork()
    try origin.bringBack()
    try converge(box, other)
    #expect(try other.transit("merge", "1").contains("it has commits that were not merged"))
    #expect(try box.files(of: "origin.git") == ["base", "won"])
  }
}
