import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// What a task's worktree starts with, and the user's own work in it.
struct WorktreeTests {
  private func shell(_ box: Sandbox, _ number: Int = 1, _ script: String) throws -> String {
    try box.transit("shell", "\(number)", "--", "sh", "-c", script).trimmed
  }

  @Test func includedFilesAreCopiedButNothingTrackedLinkedOutOrOverwritten() throws {
    let box = try Sandbox.withCheckout(
      #"""
      printf '*.env\nlocal/\nlinked\n' > .gitignore; printf '\357\273\277*.env\r\nlocal/\r\nlinked\r\nbase\r\n*.txt\r\n../outside\r\n' > .worktreeinclude
      echo committed > tracked.env; mkdir ../elsewhere; ln -s ../../elsewhere local; git add -f .; git commit -qm Lists
      """#)
    try box.inFolder(
      "orbit",
      """
      git switch -qc mine; git rm -q --cached tracked.env local; git commit -qm Untrack; rm local; echo mine > tracked.env
      mkdir -p local 'deep er'; echo x > local/x; echo key > .env; chmod 600 .env; echo deep > 'deep er/-a.env'; echo edited > base
      echo secret > ../outside; ln -s ../outside out.env; ln -s "$PWD/.env" absolute.env; ln -s .env in.env; ln -s .. linked
      echo note > unignored.txt
      """)
    try box.configureOrbit("check: test ! -e .env")
    let listed = try shell(
      box, 1,
      "find . -name '*.env' -o -name '*.txt' -o -name linked | LC_ALL=C sort; cat in.env tracked.env base; stat -c %a .env"
    )
    #expect(
      listed.lines == ["./.env", "./deep er/-a.env", "./in.env", "./tracked.env", "key", "committed", "base", "600"])
    #expect(try FileSystem.names(in: box.root + "/elsewhere").isEmpty)
    _ = try shell(box, 1, "echo new > new; git add -A; git commit -qm New; transit move 1 ready-for-review")
    try box.transit("merge", "1")
    #expect(try !box.files().contains(".env") && !FileSystem.exists(box.root + "/orbit.worktrees"))
  }

  @Test func eachWorktreeKeepsTenPortsOfItsOwn() throws {
    let box = try Sandbox.withCheckout()
    let note = #"echo "$TRANSIT_PORT" >> "$HOME/ports""#
    try box.configureOrbit("prepare: '\(note)', check: '\(note)', cleanup: '\(note)'")
    let ports = try [1, 2, 1].map { try shell(box, $0, "echo $TRANSIT_PORT") }
    _ = try shell(box, 1, "touch new; transit move 1 ready-for-review")
    try box.awaitBackgroundWork()
    try box.transit("merge", "1")
    let noted = try box.text(of: "ports").trimmed.lines
    #expect(ports[0] == ports[2] && noted.first == ports[0] && noted.last == ports[0])
    #expect(Set(noted.compactMap { Int($0).map { $0 / 10 } }).count == 3)
  }

  @Test(arguments: [("echo no; false", "status 1 (no)"), ("sleep 600", "stopped after 1 second")])
  func aCleanupThatFailsOrHangsIsReportedAndTheMergeCounts(script: String, words: String) throws {
    let box = try Sandbox.withCheckout()
    try box.configureOrbit("cleanup: '\(script)', check-timeout: 1")
    try box.workInOwnWorktree("put one")
    let output = try box.run(["merge", "1"]).succeeded()
    #expect((output.text + output.errors).contains(words))
    #expect(try box.task(1).summary.isMerged && box.transit("clean").lowercased().contains("your cleanup command"))
    try box.transit("clean", "--yes")
    #expect(!FileSystem.exists(box.root + "/orbit.worktrees/T-1"))
  }

  @Test func theUsersHandoffRecordsTheirBranchOnlyIfItHasNewWork() throws {
    let box = try Sandbox.withCheckout()
    try box.seed("Third")
    try box.inFolder("orbit", "put on-main; transit move 3 ready-for-review; git switch -qc mine; put mine")
    #expect(try box.inFolder("orbit", "transit move 1 ready-for-review").hasSuffix("with the branch mine"))
    try box.inFolder("orbit", "transit move 2 ready-for-review; git switch -q main")
    #expect(try box.tasks().map(\.branch) == ["mine", nil, nil] && box.transit("diff", "1").contains("+mine"))
    try box.transit("merge", "1")
    #expect(try box.files().contains("mine") && box.inFolder("orbit", "git branch --list mine") == "mine")
  }

  @Test func aCommandsStatusIsPassedOnAndAFinishedTaskGetsNoWorktree() throws {
    let box = try Sandbox.withCheckout()
    #expect(try box.run(["shell", "1", "--", "sh", "-c", "exit 7"]).status == 7)
    try box.transit("move", "2", "done")
    #expect(try box.run(["shell", "2", "--", "true"]).errors.contains("T-2 is finished"))
  }

  @Test func aFailingPostCheckoutHookIsOnlyAWarning() throws {
    let box = try Sandbox.withCheckout()
    try box.installHook("post-checkout", "echo No packages >&2; exit 1")
    let result = try box.run(["shell", "1", "--", "ls"]).succeeded()
    #expect(result.text == "base\n" && result.errors.contains("No packages"))
  }

  @Test func aWorktreeThatWasNeverFinishedIsMadeAgain() throws {
    let box = try Sandbox.withCheckout("echo 'm filter=f' > .gitattributes; git add .; put m; put z")
    let dies = #"if [ -e ~/dies ]; then rm ~/dies; kill -9 $(cat ~/transit) 0; fi; cat"#
    try box.inFolder("orbit", "git config filter.f.smudge '\(dies)'; touch ~/dies")
    #expect(try box.shell("echo $$ > transit; exec transit shell 1 -- true").status == 137)
    #expect(!FileSystem.exists(box.root + "/orbit.worktrees/T-1/z"))
    #expect(try shell(box, 1, "ls; git status --short").lines == ["base", "m", "z"])
  }

  @Test func aGitCryptRepositoryIsWorkedOnAndMerged() throws {
    let box = try Sandbox.withCheckout("git-crypt init; put .gitattributes 'secret filter=git-crypt'; put secret one")
    try box.configureOrbit("check: grep -q two secret")
    #expect(
      try shell(box, 1, "cat secret; echo two > secret; git commit -qam Two; transit move 1 ready-for-review >&2")
        == "one")
    try box.transit("merge", "1")
    #expect(try box.inFolder("orbit", "cat secret; git cat-file blob main:secret | grep -ac GITCRYPT") == "two\n1")
  }

  @Test func prepareCanProvideTheKeyOfAnyOtherFilter() throws {
    let box = try Sandbox.withCheckout("put .gitattributes 'secret filter=f'; put secret")
    try box.inFolder(
      "orbit",
      #"git config filter.f.required true; git config filter.f.clean cat; git config filter.f.smudge 'test -e "$(git rev-parse --git-dir)/key" && cat'"#
    )
    #expect(try box.run(["shell", "1", "--", "true"]).errors.contains("have the project's prepare command provide it"))
    try box.configureOrbit(#"prepare: 'touch "$(git rev-parse --git-dir)/key"'"#)
    #expect(try shell(box, 1, "cat base secret; git status --short") == "base\nsecret")
  }

  @Test(arguments: [false, true]) func anEarlierBranchMovesUpOrIsToldThatItIsBehind(hasCommits: Bool) throws {
    let shop = try Workshop(Sandbox())
    try shop.queue(2)
    try shop.box.transit("edit", "2", "--after", "1")
    _ = try shell(shop.box, 2, hasCommits ? "git commit -q --allow-empty -m Early" : "true")
    try shop.script("T-2", #"echo "$TRANSIT_PROMPT" > "$HOME/prompt""#)
    try shop.box.transit("run", "--once")
    try shop.box.transit("merge", "1")
    try shop.box.transit("run", "--once")
    #expect(try shop.box.text(of: "saw-T-2").contains("T-1.txt") == !hasCommits)
    #expect(try shop.box.text(of: "prompt").contains("behind main") == hasCommits)
    #expect(try shop.box.json("diff", "2")["files"].array?.map { $0["path"].string } == ["T-2.txt"])
  }

  @Test func theRunnerFetchesAMergeThatWasMadeElsewhere() throws {
    let box = try Sandbox.withCheckout()
    defer { _ = try? box.shell("tmux kill-server") }
    try box.startAgent(settings: "push: true, merge: {run: 'true'}", "echo one > one; git add one; git commit -qm One")
    try box.awaitBackgroundWork()
    try box.inFolder(
      ".", "transit edit 2 --after 1; transit queue 2; transit merge 1; git -C origin.git branch -f main t-1-first")
    try box.write("agent.sh", "ls > ~/saw; transit move 2 ready-for-review")
    try box.transit("run", "--once")
    #expect(try box.text(of: "saw") == "base\none\n")
  }

  @Test func aProjectForASubfolderUsesTheCheckoutThatHoldsIt() throws {
    let box = try Sandbox.withCheckout("mkdir web; put web/page")
    try box.inFolder("orbit", "transit project add Web -d Site --repo web; transit add Page -p Web")
    #expect(try shell(box, 3, "ls") == "base\nweb")
  }
}
