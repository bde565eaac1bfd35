import Glibc
import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Pull requests on the board, in a real terminal.
struct PullRequestJourneyTests {
  /// It answers each send-back with one more commit.
  private static let agent: String = #"""
    ls > ~/saw-$TRANSIT_TASK
    for file in work fix; do
      echo "the $file" > $file-$TRANSIT_TASK; git add .; git commit -qm "Add $file"
      transit move $TRANSIT_TASK ready-for-review -c "Made the $file"
      transit wait $TRANSIT_TASK --reply >> ~/replies
    done
    """#

  @Test func oneFailureOfCITakesFiveKeys() throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    try box.write("agent.sh", Self.agent)
    try box.inFolder(".", "transit edit 2 --after 1; transit queue 1 2")
    forge.state.update { ($0.usualChecks, $0.log) = ([Desk.failed], "expected 3 retries") }
    let runner = try ChildProcess(
      [Sandbox.binary, "run", "--reviews", "1"], environment: box.environment, in: box.root
    )
    .startDetached()
    defer { kill(runner, SIGKILL) }
    let screen = try Terminal.board(box)
    var keys = 0
    func press(_ key: String, after texts: String...) throws {
      for text in texts { try screen.see(text) }
      try screen.press(key)
      keys += 1
    }
    try press("i", after: "1 needs you")
    #expect(forge.state.value.requests.isEmpty)
    try press("&", after: "Made the work", "& merge")
    try press("Enter", after: "Pull request for T-1", "* Add work")
    try press("d", after: "Made the fix", "& merge")
    #expect(try box.text(of: "replies").contains("expected 3 retries"))
    try screen.see("New since you approved it", "+ the fix")
    #expect(try !screen.screen().contains("the work"))
    forge.state.update { $0.usualChecks = [Forge.check("test", nil)] }
    try press("&", after: "& merge")
    try screen.see("Nothing needs you", "1 open pull request")
    try eventually("the first look") { try box.task(1).summary.pullRequestStanding == .checks }
    #expect(keys == 5)

    try forge.report(on: 1, Desk.passed)
    let before = forge.count(of: "TransitStatus")
    try eventually("the next task to start", limit: .seconds(240)) { try box.text(of: "saw-T-2").contains("fix-T-1") }
    #expect(try box.task(1).summary.isMerged && !FileSystem.exists(box.root + "/orbit.worktrees/T-1"))
    // The board and the runner have asked once between them, and once more to see that the merge has happened.
    #expect(forge.count(of: "TransitStatus") == before + 2 && forge.state.value.faults.isEmpty)
  }

  @Test func commentsReachTheAgentOnlyIfTheUserForwardsThem() throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    let path = try desk.open(1, "put retry 'let limit = 3'")
    let onLine = Forge.comment("1", "Why three?\u{1B}[2J\u{200B}", ["diffHunk": "@@ -0,0 +1 @@\n+let limit = 3"])
    let others: JSON = [
      Forge.comment("2", "Mine", ["viewerDidAuthor": true]),
      Forge.comment("3", "Coverage", ["author": ["__typename": "Bot"]]),
    ]
    forge.update(1) {
      $0.fields = [
        "reviewThreads": ["nodes": [["path": "retry", "line": 1, "comments": ["nodes": [onLine]]]]],
        "comments": ["nodes": others],
      ]
    }
    try forge.report(on: 1, Desk.passed)
    try desk.letPass(minutes: 1)
    let screen = try Terminal.board(box)
    try screen.see("1 needs you")
    #expect(try forge[1].state == "OPEN" && box.inboxKinds() == ["pull-request"])
    let everything =
      "transit inbox --json; transit show 1; transit show 1 --json; transit log; transit export; cat home/*.jsonl"
    #expect(try !box.inFolder(".", everything + "; transit merge 1 2>&1 || true").contains("Why three"))
    try screen.press("i")
    try screen.see("has 1 new comment", "reviewer  retry:1", "Why three?^[[2J<U+200B>", "b forward")
    try screen.press("d")
    try screen.see("+ let limit = 3", "┃ Why three?")
    try screen.press("b")
    try screen.see("with 1 comment from GitHub")
    try screen.press("Enter")
    try screen.see("Nothing needs you")
    #expect(try box.inFolder(path, "transit claim 1 --author bot").contains("> Why three?"))

    try box.work(on: 1, in: path, "put retry 'let limit = 5'")
    forge.update(1) { $0.fields["latestReviews"] = ["nodes": [Forge.comment("4", "", ["state": "CHANGES_REQUESTED"])]] }
    forge.state.update { $0.usualChecks = [Desk.passed] }
    try box.transit("diff", "1")
    #expect(try desk.merge().text.contains("has 1 new comment"))
    try screen.see("has 1 new comment", "reviewer asks for changes", "X dismiss")
    try screen.press("X")
    try screen.see("Nothing needs you")
    #expect(try desk.merge().status == 0 && box.task(1).summary.isMerged)
  }

  @Test func theBoardOffersAPullRequestWhenMainIsProtected() throws {
    let desk = try Desk("push: true")
    try desk.box.workInOwnWorktree("put one")
    try desk.box.awaitBackgroundWork()
    let screen = try Terminal.board(desk.box)
    try screen.press("i")
    try screen.see("& merge")
    try screen.press("&")
    try screen.see("main is protected", "Open a pull request")
    try screen.press("Enter")
    try screen.see("Pull request for T-1")
    try screen.type(" try")
    try screen.press("Enter")
    try screen.see("Nothing needs you")
    try screen.press("q")
    try screen.see("#1 checks")
    #expect(desk.forge[1].title == "First try")
  }
}
