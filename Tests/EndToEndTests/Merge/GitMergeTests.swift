import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// A merge is git's own, with the user's drivers, hooks and signing.
struct GitMergeTests {
  @Test func aMergeDriverRunsInTheMergeAndNotInTheReview() throws {
    let box = try Sandbox.withCheckout("git config merge.own.driver 'touch ~/ran'; put .gitattributes 'base merge=own'")
    try box.workInOwnWorktree("put base theirs; put one")
    try box.inFolder("orbit", "put base ours")
    let review = try box.run(["diff", "1"]).errors
    #expect(
      review.contains("cannot tell beforehand") && !review.contains("Merges cleanly") && !review.contains("Conflicts"))
    #expect(!FileSystem.exists(box.root + "/ran"))
    try box.transit("merge", "1")
    #expect(try box.inFolder("orbit", "cat base one") == "ours\none")
  }

  @Test func theBranchsMergeOptionsApply() throws {
    let box = try Sandbox.withCheckout("git config branch.main.mergeOptions '-X theirs'")
    try box.workInOwnWorktree("put base theirs")
    try box.inFolder("orbit", "put base ours; transit merge 1")
    #expect(try box.inFolder("orbit", "cat base") == "theirs")
  }

  @Test func aSquashKeepsMessagesAndTrailers() throws {
    let box = try Sandbox.withCheckout()
    try box.configureOrbit("merge: squash")
    try box.workInOwnWorktree(
      "put one; git commit -q --amend -m 'feat: one' -m '# Because.' -m 'Acked-by: me <me@localhost>'; put two")
    try box.transit("merge", "1", "-m", "feat: both")
    let expected = "feat: both\n\n* feat: one\n\n# Because.\n\n* Write two\n\nAcked-by: me <me@localhost>"
    #expect(try box.inFolder("orbit", "git log -1 --format=%B") == expected)
  }

  @Test func aBaseThatIsBehindMovesUpBeforeASquash() throws {
    let box = try Sandbox.withCheckout("put theirs")
    try box.configureOrbit("merge: squash")
    try box.workInOwnWorktree("put one")
    try box.inFolder("orbit", "git reset -q --hard HEAD~; put mine")
    #expect(try box.refusal("merge", "1").contains("would swallow commits of origin/main"))
    try box.inFolder("orbit", "git reset -q --hard HEAD~")
    #expect(try box.transit("merge", "1").contains("It is not pushed: main is 1 commit ahead of origin/main"))
    #expect(try box.inFolder("orbit", "git show --name-only --format=") == "one")
  }

  @Test(arguments: ["pre-commit", "pre-merge-commit", "commit-msg"]) func aHookCanRefuse(hook: String) throws {
    let box = try Sandbox.withCheckout()
    try box.workInOwnWorktree("put one")
    try box.installHook(hook, "echo 'Not today'; exit 1")
    let hint = try box.refusal("merge", "1")
    #expect(hint.contains("Not today") && hint.contains("--no-verify"))
    try box.transit("merge", "1", "--no-verify")
    #expect(try box.files() == ["base", "one"])
  }

  @Test func theHooksAreTheCheckoutsAndFindWhatPrepareInstalls() throws {
    let box = try Sandbox.withCheckout("git config core.hooksPath .hooks")
    try box.configureOrbit("prepare: 'touch tool; echo changed > base; git add .'")
    try box.workInOwnWorktree(
      #"mkdir .hooks; printf '#!/bin/sh\ntouch ~/agents' > .hooks/pre-commit; chmod +x .hooks/*; put one; git add .; git commit -qnm Hook; rm ~/agents"#
    )
    try box.installHook("commit-msg", #"test -e tool && grep -q ^feat "$1""#, in: "orbit/.hooks")
    for name in ["post-merge", "post-commit"] { try box.installHook(name, "echo \(name) >> ~/log", in: "orbit/.hooks") }
    #expect(try box.refusal("merge", "1").contains("refused the commit"))
    try box.transit("merge", "1", "-m", "feat: one")
    #expect(try box.files() == [".hooks/pre-commit", "base", "one"] && box.inFolder("orbit", "cat base") == "base")
    #expect(try box.text(of: "log") == "post-merge\n" && !FileSystem.exists(box.root + "/agents"))
  }

  @Test func aRefusedMessageIsEditedOnTheBoard() throws {
    let box = try Sandbox.withCheckout()
    try box.workInOwnWorktree("put one")
    try box.installHook("commit-msg", #"grep -q ^feat "$1" || { echo Start with feat; exit 1; }"#)
    let screen = try Terminal.board(box)
    try screen.press("i")
    try screen.see("& merge")
    try screen.press("&")
    try screen.see("Start with feat", "Edit the message")
    try screen.press("Enter")
    try screen.see("Merge T-1: First")
    try screen.press("C-u", "feat: one", "Enter")
    try screen.see("Merged T-1 into main")
    #expect(try box.inFolder("orbit", "git log -1 --format=%s") == "feat: one")
  }

  @Test func theBoardHandsTheTerminalToPinentry() throws {
    let box = try Sandbox.withCheckout()
    try box.workInOwnWorktree("put one")
    defer { _ = try? box.shell("gpgconf --kill gpg-agent") }
    try box.inFolder(
      "orbit",
      """
      mkdir -m 700 ~/.gnupg; printf 'pinentry-program %s\\ns2k-count 65536\\n' "$(command -v pinentry-curses)" > ~/.gnupg/gpg-agent.conf
      gpg -q --batch --pinentry-mode loopback --passphrase 'cd ex' --quick-gen-key 'me <me@localhost>' ed25519
      gpgconf --kill gpg-agent; git config commit.gpgSign true
      """)
    let screen = try Terminal(box, "GPG_TTY=$(tty) transit")
    try screen.see("q quit")
    try screen.press("i")
    try screen.see("& merge")
    try screen.press("&")
    try screen.see("Passphrase:")
    try screen.press("cd ex", "Enter")
    try screen.see("Merged T-1 into main")
    #expect(try box.inFolder("orbit", "git log -1 --format=%G?") == "G")
  }

  @Test func aCommandAsksForTheSigningKeysPassphrase() throws {
    let box = try Sandbox.withCheckout()
    try box.workInOwnWorktree("put one")
    try box.inFolder(
      "orbit",
      "ssh-keygen -q -t ed25519 -N secret -f ~/key; git config gpg.format ssh; git config user.signingKey ~/key; git config commit.gpgSign true"
    )
    #expect(try box.refusal("merge", "1").contains("run the command in a terminal"))
    let screen = try Terminal(box, "transit merge 1")
    try screen.see("passphrase")
    try screen.press("secret", "Enter")
    try screen.see("Merged T-1 into main")
  }

  @Test func aFailingFilterChangesNothing() throws {
    let box = try Sandbox.withCheckout(
      "git config filter.f.clean cat; git config filter.f.smudge 'test ! -e ~/offline && cat'; git config filter.f.required true; put .gitattributes 'data filter=f'; put data"
    )
    try box.workInOwnWorktree("put one; put data new")
    try box.write("offline", "")
    #expect(try box.refusal("merge", "1").contains("smudge filter f failed"))
    try box.inFolder("orbit", "rm ~/offline; transit merge 1")
    #expect(try box.inFolder("orbit", "cat data") == "new")
  }

  @Test func aSubmoduleCommitThatNoRemoteHasStopsTheMerge() throws {
    let box = try Sandbox.withCheckout(
      "git init -q ../lib; (cd ../lib; put lib); git submodule -q add ~/lib; git commit -qm Lib")
    let path = try box.workInOwnWorktree("git submodule -q update; (cd lib; put fix); git commit -qam 'Use the fix'")
    #expect(try box.refusal("merge", "1").contains("The submodule lib is at"))
    try box.inFolder(path + "/lib", "git push -q origin HEAD:refs/heads/fix")
    #expect(try box.transit("merge", "1").contains("Removed its branch and its worktree"))
    #expect(try box.inFolder("orbit", "git submodule -q update; cat lib/fix") == "fix")
  }

  @Test func onlyWhatTheUserLastSawIsMerged() throws {
    let box = try Sandbox.withCheckout()
    let path = try box.workInOwnWorktree("put seen")
    try box.transit("diff", "1")
    try box.work(on: 1, in: path, "put unseen")
    try box.transit("diff", "1", "--json")
    #expect(try box.refusal("merge", "1").contains("has changed since you last saw it"))
    let commit = try box.inFolder(path, "transit diff 1 > /dev/null; touch draft; git rev-parse HEAD")
    #expect(try box.refusal("merge", "1", "--commit", commit).contains("has changed since you last saw it"))
    try box.transit("diff", "1")
    #expect(try box.transit("merge", "1").contains("Committed its uncommitted files: draft"))
  }

  @Test func aStartedAgentCanNeitherMergeNorRevertNorClean() throws {
    let box = try Sandbox.withCheckout()
    try box.workInOwnWorktree("put one")
    for command in ["merge", "revert", "clean"] {
      let answer = try box.run(["--json", command, "1"], with: ["TRANSIT_CLAIM": Claim.newHandle(isStarted: true)]).json
      #expect(answer["error"] == "STATUS_CONFLICT")
    }
    #expect(try box.files() == ["base"])
  }
}
