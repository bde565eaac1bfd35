import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Cleaning up loses nothing, and leaves nothing lying about.
final class CleanUpTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox.withCheckout(#"put .gitignore "$(printf 'lib/\nnode_modules\n*.local\nenv\nout\n')""#)
  }

  deinit { _ = try? box.shell("tmux kill-server") }

  private func leftInWorktrees() throws -> [String] {
    try box.shell("cd orbit.worktrees && find * -name .git -prune -print -o -type f -print | sort").text.lines.filter {
      !$0.isEmpty
    }
  }

  private func windows() throws -> String { try box.shell("tmux list-windows -a -F '#W'").text.trimmed }

  private func kept() throws -> [String] { try box.json("clean").array?.compactMap { $0["kind"].string } ?? [] }

  @Test func anEditedFileInACacheIsKept() throws {
    try box.workInOwnWorktree(
      "mkdir node_modules; touch node_modules/{a,b}; git add -f node_modules/a; put one; echo x > node_modules/a")
    try box.transit("abandon", "1")
    #expect(try leftInWorktrees() == ["kept/T-1/node_modules/a"])
  }

  @Test func aPushedCopyDoesNotMakeABranchSafeToDelete() throws {
    try box.configureOrbit("push: true")
    try box.workInOwnWorktree("put one")
    try box.awaitBackgroundWork()
    try box.transit("abandon", "1")
    let reasons = try box.json("clean").array?.map { $0["reason"] }
    #expect(
      reasons == [
        "The task is abandoned. It has 1 commit that no other branch has.",
        "The task is abandoned. Its commits were not merged.",
      ])
  }

  @Test(arguments: ["mv docs manual", "rm -r docs; mkdir manual; touch manual/other"])
  func aFolderThatBecomesALinkMerges(script: String) throws {
    try box.workInOwnWorktree("mkdir docs; put docs/page; \(script); ln -s manual docs")
    try box.transit("merge", "1")
    #expect(try box.files().contains("docs") && leftInWorktrees() == [])
  }

  @Test func ignoredWorkIsNamedAndKeptAndCachesAreNot() throws {
    try box.workInOwnWorktree(
      """
      mkdir -p lib node_modules/a env/bin out; echo code > lib/util.py; echo notes > notes.local; put one
      touch node_modules/a/index.js env/pyvenv.cfg env/bin/python out/object; chmod 500 node_modules/a
      echo 'Signature: 8a477f597d28d172789f06886806bc55' > out/CACHEDIR.TAG; git init -q lib/fork; (cd lib/fork; put patch)
      git update-index --assume-unchanged base; echo hidden > base
      """)
    #expect(try box.json("diff", "1")["leftOut"] == ["lib/fork/", "lib/util.py", "notes.local"])
    let said = try box.transit("merge", "1")
    #expect(said.contains("orbit.worktrees/kept/T-1: base, lib/fork/, lib/util.py, notes.local"), "\(said)")
    #expect(
      try leftInWorktrees()
        == ["base", "lib/fork/.git", "lib/fork/patch", "lib/util.py", "notes.local"].map { "kept/T-1/" + $0 })
    #expect(try box.inFolder("orbit.worktrees/kept/T-1/lib/fork", "git log --format=%s") == "Write patch")
    #expect(try kept() == ["files"] && box.transit("clean").contains(" KB") && leftInWorktrees().count == 5)
    try box.transit("clean", "--yes")
    #expect(try kept() == [] && !FileSystem.exists(box.root + "/orbit.worktrees"))
  }

  @Test func whatPrepareHasMadeGoesUnlessItWasChanged() throws {
    try box.startAgent(settings: "prepare: 'mkdir lib; touch lib/a lib/b x.local'", "echo edit > lib/b; touch one")
    try box.transit("merge", "1")
    #expect(try leftInWorktrees() == ["kept/T-1/lib/b"])
    #expect(try windows() == "" && box.shell("ls home/agents/run-* home/reviews/*-*").text == "")
  }

  @Test(
    arguments: [
      ("git checkout -qb feature", nil), ("git branch -m feature", nil),
      ("git worktree lock .", "it is locked"),
      ("git init -q ~/sub; (cd ~/sub; put s); git submodule -q add ~/sub; git commit -qm Sub", nil),
      (
        "git init -q ~/sub; (cd ~/sub; put s); git submodule -q add ~/sub; git commit -qm Sub; (cd sub; git checkout -qb try; put t; git checkout -q main)",
        "its submodule sub has commits that no remote has"
      ),
    ] as [(String, String?)])
  func aWorktreeStaysOnlyForATrueReason(script: String, reason: String?) throws {
    let path = try box.workInOwnWorktree("\(script); put one")
    let said = try box.transit("merge", "1")
    #expect(said.contains(reason.map { "because " + $0 } ?? "Removed its branch and its worktree"), "\(said)")
    #expect(FileSystem.exists(path) == (reason != nil) && !said.contains("Moved"))
  }

  @Test func aCommitThatComesDuringTheMergeKeepsTheWorktree() throws {
    let path = try box.workInOwnWorktree("put one")
    try box.configureOrbit("check: 'git -C \(path) commit -q --allow-empty -m Late'")
    #expect(try box.transit("merge", "1").contains("because it has commits that were not merged"))
    #expect(try kept() == ["worktree", "branch"] && box.transit("clean").contains("1 commit that no other branch has"))
    try box.transit("clean", "1", "--yes")
    #expect(try box.inFolder("orbit", "git worktree list | wc -l; git branch") == "1\n* main" && kept() == [])
  }

  @Test func anAbandonedTaskLosesItsAgentAndWorktreeAndKeepsItsWork() throws {
    try box.startAgent("touch one; git add .; git commit -qm One; echo draft > draft")
    #expect(
      try box.transit("abandon", "1").contains(
        "T-1: Stopped its agent. Removed its worktree. Kept its branch t-1-first."))
    #expect(try windows() == "" && leftInWorktrees() == ["kept/T-1/draft"] && kept() == ["branch", "files"])
    try box.write("agent.sh", "ls > ~/saw")
    try box.inFolder(".", "transit restore 1; transit start 1")
    try eventually("the new agent to see the earlier work") { try box.text(of: "saw") == "base\none\n" }
  }

  @Test func aReleasedTaskLosesOnlyItsAgent() throws {
    try box.startAgent("echo draft > draft")
    #expect(try box.transit("release", "1").contains("Stopped its agent"))
    try box.inFolder(".", "transit move 1 in-progress; transit clean --yes")
    #expect(try windows() == "" && leftInWorktrees().contains("T-1/draft") && kept() == ["worktree", "branch"])
  }

  @Test func aMergeByAnotherRouteIsCleanedUpButNotByARead() throws {
    let path = try box.workInOwnWorktree("put one")
    try box.inFolder(
      "orbit",
      "transit approve 1; git merge -q --squash task-1; git commit -qm Squash; transit inbox; transit list; transit clean"
    )
    #expect(try box.json("show", "1")["code"] == "merged" && FileSystem.exists(path))
    try Terminal.board(box).see("T-1: Removed its branch and its worktree")
    #expect(try box.inFolder("orbit", "git branch") == "* main" && !FileSystem.exists(path))
  }

  @Test func theMachineWithTheWorktreeCleansUpAfterAnothersMerge() throws {
    let origin = try Origin()
    try box.configureOrbit("push: true")
    let path = try box.workInOwnWorktree("put one")
    try box.awaitBackgroundWork()
    try box.transit("sync", "setup", origin.path)
    let other = try origin.machine()
    try other.configureOrbit("push: true")
    try other.inFolder(
      ".",
      "cp \(box.root)/.gitconfig .; git clone -q \(box.root)/origin.git orbit; transit project link orbit; transit merge 1"
    )
    try converge(other, box)
    try eventually("the remote's branch to go") { try box.inFolder("origin.git", "git branch") == "* main" }
    #expect(try box.inFolder("orbit", "git branch") == "* main" && !FileSystem.exists(path))
  }

  @Test func onATerminalEachItemIsConfirmed() throws {
    try box.workInOwnWorktree("put one; touch draft")
    try box.transit("abandon", "1")
    let screen = try Terminal(box, "transit clean; echo $? > status")
    try screen.see("branch task-1", "Remove it?")
    try screen.press("n", "Enter")
    try screen.see("files ")
    try screen.press("y", "Enter")
    #expect(try screen.exitStatus() == 0 && kept() == ["branch"])
  }
}
