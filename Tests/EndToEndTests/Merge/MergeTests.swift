import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct MergeTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["First", "Second"] { try box.seed(name) }
    try box.makeWorktree()
  }

  private func filesOnMain() throws -> [String] { try box.inFolder("orbit", "git ls-tree --name-only main").lines }

  /// Runs a merge that must be refused and change nothing, and returns its error.
  private func refusal(_ arguments: String...) throws -> (
    code: String?, hint: String
  ) {
    let state = "git for-each-ref; git worktree list; git ls-files -s; cat $(git ls-files -co) 2>&1 || true"
    let before = try box.inFolder("orbit", state)
    let result = try box.run(["--json", "merge"] + arguments)
    #expect(result.status == 1)
    #expect(try box.inFolder("orbit", state) == before)
    return (try result.json["error"].string, try result.json["hint"].string ?? "")
  }

  @Test(arguments: [("merge", 2), ("squash", 1)])
  func aMergeApprovesAndKeepsTheUsersOwnChanges(style: String, parents: Int) throws {
    try box.configureOrbit("merge: \(style)")
    try box.work(on: 1, in: "work", "put one; put two")
    try box.inFolder("orbit", "put later; echo edited >> retry.txt; echo staged > staged; git add staged; touch notes")
    let answer = try box.json("merge", "1")
    #expect(try filesOnMain() == ["later", "one", "retry.txt", "two"])
    #expect(try box.inFolder("orbit", "git status --short; cat one") == "M retry.txt\nA  staged\n?? notes\none")
    #expect(try box.inFolder("orbit", "git log -1 --format=%P").split(separator: " ").count == parents)
    #expect(try answer["commit"].string == box.inFolder("orbit", "git rev-parse main") && answer["status"] == "done")
    #expect(try box.task(1).timeline.last?.headline.hasPrefix("Merged into main as ") == true)
    #expect(try box.json("merge", "1") == answer)
    #expect(try box.inFolder("orbit", "git fsck --no-dangling; git -C ../work branch --show-current") == "retry")
  }

  @Test func theUsersBranchIsNotSwitched() throws {
    try box.work(on: 1, in: "work", "put one")
    try box.inFolder("orbit", "git checkout -qb private; transit merge 1")
    #expect(try filesOnMain() == ["one", "retry.txt"])
    #expect(try box.inFolder("orbit", "git branch --show-current; ls") == "private\nretry.txt")
  }

  @Test func codeThatCameAfterTheHandoffNeedsItsCommitNamed() throws {
    try box.work(on: 1, in: "work", "put one")
    let late = try box.inFolder("work", "put late; git rev-parse HEAD")
    #expect(try box.run(["approve", "1"]).succeeded().errors.contains("has changed since the handoff"))
    let error = try refusal("1")
    #expect(error.code == "STATUS_CONFLICT" && error.hint.contains("--commit \(late.prefix(12))"))
    #expect(try refusal("1", "--commit", "abcdef0").hint.contains("The latest commit of T-1 is \(late.shortHash)"))
    try box.transit("merge", "1", "--commit", late.shortHash)
    #expect(try filesOnMain() == ["late", "one", "retry.txt"])
  }

  @Test(arguments: [true, false]) func aConflictGoesBackToTheAgent(isApprovedFirst: Bool) throws {
    try box.work(on: 1, in: "work", "put retry.txt mine")
    try box.inFolder("orbit", "put retry.txt theirs")
    if isApprovedFirst { try box.transit("approve", "1") }
    // An approval has ended the agent's claim.
    let recipient = isApprovedFirst ? "the queue" : "its agent"
    let error = try refusal("1")
    #expect(error.code == "STATUS_CONFLICT")
    #expect(error.hint.hasPrefix("T-1 conflicts with main in retry.txt. It went back to " + recipient))
    let task = try box.task(1)
    #expect(task.summary.work.queue != nil && task.comments.last?.text.contains("- `retry.txt`") == true)
  }

  @Test func anotherTasksUnapprovedWorkNeverComesAlong() throws {
    try box.work(on: 1, in: "work", "put one")
    try box.work(on: 2, in: "work", "put two")
    #expect(try refusal("2").hint.contains("work from T-1 that you have not approved"))
    try box.transit("merge", "1")
    #expect(try filesOnMain() == ["one", "retry.txt"])
    try box.transit("merge", "2")
    #expect(try filesOnMain() == ["one", "retry.txt", "two"])
  }

  @Test func unapprovedWorkThatItsTaskHasRewrittenSinceNeverComesAlong() throws {
    try box.work(on: 1, in: "work", "put one")
    try box.inFolder("orbit", "git worktree add -qb next ../next retry")
    try box.work(on: 2, in: "next", "put two")
    try box.transit("send-back", "1", "-c", "Wrong")
    try box.work(on: 1, in: "work", "echo better > one; git commit -qa --amend -m Better")
    #expect(try refusal("2").hint.contains("work from T-1 that you have not approved"))
  }

  @Test func aMergeWaitsForOneFromAnotherDataFolder() throws {
    try box.work(on: 1, in: "work", "put one")
    let lock = FileLock(on: try File(box.root + "/orbit/.git"))
    #expect(try lock.attempt(.exclusive))
    var steps: [MergeService.Step] = []
    _ = try box.workspace.merges.merge(.number(1), by: .user("me")) { step in
      steps.append(step)
      lock.release()
    }
    #expect(try steps == [.waitingForAnotherMerge] && filesOnMain() == ["one", "retry.txt"])
  }

  @Test func workOnTopOfASquashedTaskMerges() throws {
    try box.configureOrbit("merge: squash")
    try box.work(on: 1, in: "work", "put one first")
    try box.work(on: 2, in: "work", "put one second")
    try box.transit("merge", "1", "2")
    #expect(try box.inFolder("orbit", "cat one") == "second")
  }

  @Test func theBaseOnlyMovesToATreeThatPassedTheCheck() throws {
    try box.configureOrbit("check: 'echo both; ! ls one clash'")
    try box.work(on: 1, in: "work", "put one")
    try box.inFolder("orbit", "put clash")
    let error = try refusal("1")
    #expect(error.code == "STATUS_CONFLICT" && error.hint.contains("The check fails") && error.hint.contains("both"))
    try box.inFolder("orbit", "git rm -q clash; git commit -qm Remove; transit merge 1")
    #expect(try filesOnMain() == ["one", "retry.txt"])
  }

  @Test(arguments: [
    ("echo mine > one", "would be overwritten"),
    ("echo one > .git/info/exclude; echo mine > one", "would be overwritten"),
    ("touch ../work/draft; cd ../work; transit move 1 ready-for-review --author bot", "has uncommitted files in"),
    ("touch .git/index.lock", "index.lock"),
    ("put later; git rebase -q --exec false HEAD~ || true", "A rebase is in progress in"),
    ("cd ../work; git rebase -q --exec false HEAD~ || true", "A rebase is in progress in"),
    ("echo 'projects: {Orbit: {base: gone}}' > ../home/config.yml", #"The base branch "gone" does not exist"#),
    ("echo 'projects: {Orbit: {merge: off}}' > ../home/config.yml", "Merging is off for Orbit"),
    ("echo 'projects: {Orbit: {chek: make}}' > ../home/config.yml", "config.yml, line 1"),
    ("git config commit.gpgSign true; git config gpg.program false", "Git could not make the commit"),
    ("transit send-back 1 -c More", "Only a task that is ready for review or done"),
  ])
  func whatStandsInTheWayIsNamed(script: String, message: String) throws {
    try box.work(on: 1, in: "work", "put one")
    try box.inFolder("orbit", script)
    let hint = try refusal("1").hint
    #expect(hint.contains(message), "\(hint)")
    #expect(try box.task(1).summary.status != .done)
  }

  @Test func anOldGitMergesAndPredictsNothing() throws {
    try box.work(on: 1, in: "work", "put one")
    try box.inFolder("orbit", "put later")
    // Before 2.38, git answers `merge-tree --write-tree` with its usage and the status 129.
    let path = try box.inFolder(
      ".",
      #"mkdir old; printf '#!/bin/sh\ncase "$*" in *--write-tree*) exit 129;; esac\nexec %s "$@"' "$(command -v git)" > old/git; chmod +x old/git; echo "$PWD/old:$PATH""#
    )
    let diff = try box.run(["diff", "1"], with: ["PATH": path]).succeeded()
    #expect(
      diff.text.contains("+one") && diff.errors.contains("cannot tell") && !diff.errors.contains("Merges cleanly"))
    try box.transit("merge", "1", with: ["PATH": path])
    #expect(try filesOnMain() == ["later", "one", "retry.txt"])
  }

  @Test func committedWorkIsMergedAfterItsWorktreeWasDeleted() throws {
    try box.work(on: 1, in: "work", "put one")
    try box.inFolder("orbit", "rm -r ../work")
    #expect(try box.run(["diff", "1"]).errors.contains("/work is gone"))
    try box.transit("merge", "1")
    #expect(try filesOnMain() == ["one", "retry.txt"])
  }

  @Test func inItsOwnWorktreeTransitCommitsTheFilesAndCleansUp() throws {
    try box.work(on: 1, in: box.makeOwnWorktree(for: 1), "put one; echo draft > draft; rm retry.txt")
    #expect(try box.transit("merge", "1").contains("Removed its branch and its worktree"))
    #expect(try filesOnMain() == ["draft", "one"])
    #expect(
      try box.inFolder("orbit", "git branch --format='%(refname:short)'; ls -d ../orbit*") == "main\nretry\n../orbit")
    #expect(try box.json("diff", "1")["files"].array?.count == 3)
  }

  @Test func aFileThatIsWrittenDuringTheMergeIsKept() throws {
    let path = try box.makeOwnWorktree(for: 1)
    try box.configureOrbit("check: 'touch \(path)/late'")
    try box.inFolder(path, "transit claim 1 --author bot; put one")
    try box.handOver(1, as: "bot")
    #expect(try box.json("merge", "1")["movedTo"].string == box.root + "/orbit.worktrees/kept/T-1")
    #expect(try box.inFolder("orbit.worktrees", "find * -type f") == "kept/T-1/late")
  }

  @Test func aCommandCanTakeThePlaceOfTheMerge() throws {
    try box.configureOrbit(#"merge: {run: 'echo "$TRANSIT_BRANCH into $TRANSIT_BASE"'}"#)
    try box.work(on: 1, in: "work", "put one")
    #expect(try box.transit("merge", "1").contains("retry into main"))
    #expect(try box.task(1).summary.isUnmerged && filesOnMain() == ["retry.txt"])
  }
}
