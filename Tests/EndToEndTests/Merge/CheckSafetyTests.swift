import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// A check cannot be skipped or passed by accident, takes its turn, and keeps its output on this machine.
final class CheckSafetyTests {
  private let box: Sandbox

  init() throws { box = try Sandbox.withCheckout() }

  deinit { _ = try? box.shell("tmux kill-server") }

  @Test(arguments: [
    ("projects: {Orbti: {check: 'false'}}", #"No project uses the settings for "Orbti""#),
    ("check: 'false'", "must be indented"), ("Orbit: {check: 'false'}", "must be indented"),
    ("projects: {orbit: {merge: squash}, Orbit: {check: 'false'}}", "appears twice"),
    ("projects: {Orbit: {tests: 'false'}}", #"no setting "tests""#),
    ("projects:\n  Orbit:\n    check: ! grep -q one one", "Put it in quotes"),
    ("projects:\n  Orbit:\n    check: |\n      false\n      true", "The check fails"),
    ("projects:\n  Orbit:\n    check: |\n      cd . && false\n      true", "The check fails"),
    ("projects:\n  Orbit:\n    check: |\n      ! grep -q one one\n      true", "The check fails"),
  ])
  func nothingIsMergedPastACheckThatWasMeant(configuration: String, message: String) throws {
    try box.workInOwnWorktree("put one")
    try box.write("home/config.yml", configuration + "\n")
    let hint = try box.refusal("merge", "1")
    #expect(hint.contains(message), "\(hint)")
  }

  @Test func aScriptOfSeveralLinesRunsAsWritten() throws {
    try box.workInOwnWorktree("put one")
    let script = [
      "# Note", "cat > made <<END", "text", "END", "if test -e one", "then", "  grep \\", "  text made", "fi", "set +e",
      "false", "test $? = 1",
    ]
    try box.write(
      "home/config.yml",
      "projects:\n  Website: {check: 'false'}\n  Orbit:\n    check: |\n" + script.map { "      \($0)\n" }.joined())
    #expect(try box.run(["merge", "1"]).succeeded().errors.contains("Running the check"))
  }

  @Test func settingsFollowARenamedProject() throws {
    try box.workInOwnWorktree("put one")
    #expect(try box.run(["diff", "1"]).errors.contains("No check"))
    try box.configureOrbit("check: 'false'")
    try box.transit("project", "edit", "Orbit", "--name", "Moon")
    #expect(try box.refusal("merge", "1").contains("The check fails") && box.run(["config"]).errors.isEmpty)
    try box.transit("project", "add", "Orbit", "-d", "Another")
    #expect(try box.refusal("merge", "1").contains("was once called"))
  }

  @Test func aCheckHasTheSubmodulesWithoutTheirRemotes() throws {
    try box.inFolder(
      "orbit",
      "git init -q ../lib; (cd ../lib; put lib); git submodule -q add ../lib; git commit -qm Lib; mv ../lib ../away")
    try box.workInOwnWorktree("put one")
    try box.configureOrbit("check: 'test -f lib/lib && test -z \"$(git status --porcelain)\"'")
    try box.transit("merge", "1")
    #expect(try box.files().contains("one"))
  }

  @Test(arguments: [true, false]) func aCheckAndNotifyHaveTheUsersEnvironment(isStarted: Bool) throws {
    let show = #"echo "$OWN/$SKIP/$TRANSIT_PROMPT" > ~/"#
    let job = "touch one; export SKIP=1; unset OWN; transit move 1 ready-for-review --author bot; true"
    try box.write(
      "home/config.yml",
      "agents: {own: '\(job)'}\nagent: own\nnotify: \(show)notified\nprojects:\n  Orbit:\n    check: \(show)checked\n")
    try box.shell("tmux new-session -d -s transit cat").succeeded()
    let script =
      isStarted ? "transit start 1" : "cd \(try box.makeOwnWorktree(for: 1)); transit claim 1 --author bot; \(job)"
    try box.shell(script, with: ["OWN": "mine"]).succeeded()
    for name in ["checked", "notified"] {
      try eventually(name) { try !box.text(of: name).isEmpty }
      #expect(try box.text(of: name) == "mine//\n")
    }
  }

  @Test func checksTakeTurns() throws {
    try box.configureOrbit("check: 'mkdir ~/turn; until [ -e ~/go ]; do sleep 0.02; done; rmdir ~/turn'")
    for number in 1...2 { try box.workInOwnWorktree(on: number, "put file-\(number)") }
    try eventually("one check to wait for the other") {
      try box.shell("test -e turn && grep -q \"> FLOCK.*:$(stat -c %i home/checks) \" /proc/locks").status == 0
    }
    try box.write("go", "")
    try box.awaitBackgroundWork()
    #expect(try (1...2).map { try box.task($0).summary.work.code.check?.hasPassed } == [true, true])
  }

  @Test(arguments: ["INT", "KILL"]) func aCheckEndsWithItsMerge(signal: String) throws {
    try box.workInOwnWorktree("put one")
    try box.configureOrbit("check: 'timeout 600 sh -c ''echo $$ > ~/pid; exec sleep 600''; true'")
    let merge = try Server([Sandbox.binary, "merge", "1"], in: box)
    try eventually("the check to run") { try !box.text(of: "pid").isEmpty }
    try box.shell("kill -\(signal) \(merge.id)").succeeded()
    try eventually("the check and its worktree to go") {
      try box.shell(
        "! grep -sq '^State:.S' /proc/$(cat pid)/status && ! ls -d home/temporary/* && ! ls -d orbit/.git/worktrees/transit-*"
      ).status == 0
    }
    #expect(try box.files() == ["base"])
  }

  @Test(arguments: [true, false]) func quittingTheBoardDoesNotCancelAMerge(passes: Bool) throws {
    try box.workInOwnWorktree("put one")
    try box.configureOrbit("check: 'touch ~/began; until [ -e ~/go ]; do sleep 0.02; done; \(passes)'")
    let screen = try Terminal.board(box)
    try screen.press("!")
    try screen.see("& merge")
    try screen.press("&")
    try eventually("the check to run") { FileSystem.exists(box.root + "/began") }
    try screen.press("q")
    #expect(try screen.exitStatus() == 0)
    try box.write("go", "")
    try box.awaitBackgroundWork()
    #expect(try box.task(1).summary.isMerged == passes)
    if !passes { try Terminal(box, "transit").see("While the board was closed", "The check fails") }
  }

  @Test func theOutputOfACommandStaysOnThisMachine() throws {
    try box.write("secret", "hunter2")
    try box.configureOrbit("check: 'cat ~/secret; false'")
    try box.workInOwnWorktree("put one")
    #expect(try box.json("wait", "1", "--reply", "--author", "bot")["text"].string?.contains("hunter2") == true)
    try box.write(
      "home/config.yml", "agents: {own: cat}\nagent: own\nprojects: {Orbit: {prepare: 'cat ~/secret; false'}}")
    #expect(try box.run(["start", "2"]).errors.contains("hunter2"))
    #expect(try box.json("inbox").text.contains("hunter2"))
    #expect(try !box.text(of: "home/journal.jsonl").contains("hunter2"))
  }
}
