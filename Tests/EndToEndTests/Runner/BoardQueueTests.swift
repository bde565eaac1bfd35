import Glibc
import SystemKit
import TestSupport
import Testing
import TransitDomain
import TransitStore

/// Running the queue from the board, in a real terminal.
struct BoardQueueTests {
  private let shop: Workshop
  private var box: Sandbox { shop.box }

  init() throws { shop = try Workshop(Sandbox()) }

  private func choose(_ words: String, on screen: Terminal) throws {
    try screen.type(":" + words)
    try screen.press("Enter")
  }

  @Test func sixTasksReachMainThroughACrashAFailedCheckAndAConflict() throws {
    try shop.configure(
      "notify: echo \"$TRANSIT_TASK $TRANSIT_KIND\" >> \"$HOME/notified\"\nprojects:\n  Orbit: {check: test ! -e broken}\n"
    )
    for number in 1...6 { try box.seed("Task \(number)") }
    try shop.script("T-2", #"[ -e "$HOME/crashed" ] || { touch "$HOME/crashed"; kill -9 $$; }"#)
    try shop.script("T-3", #"if [ -e broken ]; then git rm -q broken; else touch broken; git add broken; fi"#)
    try shop.script("T-5", "echo five > shared; git add shared")
    // The first version of T-6 is written on the old main, and handed over once T-5 is merged.
    try shop.script(
      "T-6",
      """
      if [ -e shared ]; then git rebase -q -X theirs main; else
        echo six > shared; git add shared; until git cat-file -e main:shared 2>/dev/null; do sleep 0.05; done
      fi
      """)
    try shop.script("all", #"[ $TRANSIT_TASK != T-5 ] || until grep -q T-6 "$HOME/log"; do sleep 0.05; done"#)
    let screen = try Terminal.board(box, width: 140)
    try screen.press("1", "M", "A")
    try screen.see("Queue off")
    try screen.press("Escape")
    try choose("run queue", on: screen)
    try screen.see("Started the queue")
    try screen.press("i")
    for merged in 1...6 {
      // An item counts as announced once the command has run, and the user only then goes to it.
      try eventually("a notification for each review") {
        let items = try box.workspace.inbox.items().map(\.listed.task.typedID)
        return try !items.isEmpty && items.allSatisfy(box.text(of: "notified").contains)
      }
      try screen.see("& merge")
      try screen.press("&")
      try eventually("merge \(merged) on:\n\(screen.screen())") {
        try box.tasks().count { $0.isMerged } == merged
      }
      try box.awaitBackgroundWork()
    }
    try screen.see("Nothing needs you")
    #expect(try box.files(of: "Orbit") == (1...6).map { "T-\($0).txt" } + ["shared"])
    #expect(try shop.starts().sorted() == [1, 2, 2, 3, 3, 4, 5, 6, 6].map { "T-\($0)" })
    let notified = try box.text(of: "notified").trimmed.lines.sorted()
    #expect(notified == (1...6).map { "T-\($0) review" })
    #expect(try box.task(6).comments.contains { $0.author.role == .transit && $0.text.contains("`shared`") })
  }

  @Test func theRunnerOutlivesTheBoardIsFoundAgainAndIsStopped() throws {
    try box.seed("Idle")
    let screen = try Terminal.shell(box)
    try screen.type("transit\n")
    try screen.see("q quit")
    try choose("start the queue", on: screen)
    try screen.see("Queue running")
    try screen.press("q")
    try screen.see("prompt>")
    let runner = try #require(RunnerStatus.all(in: box.store.places).first)
    #expect(try box.transit("run", "--once").contains("A runner is there already, as process \(runner.processID)"))
    try screen.type("transit\n")
    try screen.see("Queue running")
    try choose("run queue", on: screen)
    try screen.see("The queue is running", "stop the queue")
    #expect(RunnerStatus.all(in: box.store.places) == [runner])
    try screen.press("Enter")
    try screen.see("Stopped the queue")
    try screen.seeNo("Queue running")
    try choose("run queue", on: screen)
    try screen.see("Queue running")
    kill(Int32(try #require(RunnerStatus.all(in: box.store.places).first).processID), SIGKILL)
    try screen.seeNo("Queue running")
  }

  @Test func withoutAnAgentItSaysWhatToInstall() throws {
    try box.write("home/config.yml", "")
    try box.transit("add", "Task", "--queue")
    let screen = try Terminal.board(box)
    try choose("run queue", on: screen)
    try screen.see("Neither claude nor codex is on your PATH. Install one")
    let bare = FileSystem.parent(of: Sandbox.binary)
    #expect(try box.run(["run"], with: ["PATH": bare]).errors.contains("sudo apt install tmux"))
  }

  private static let waits: [(reason: QueueWait.Reason, setUp: String, options: String, words: String)] = [
    (.reviews, "transit add A --queue; transit add B --queue", "-n 1 --reviews 1", "Queue waits for 1 review"),
    (
      .slots, "echo 'exec cat' > script-all; transit add A --queue; transit add B --queue", "-n 1",
      "Queue waits for a free slot"
    ),
    (
      .usageLimit,
      #"""
      hook() { echo "echo '{\"session_id\":\"s\",\"hook_event_name\":\"$1\",\"error\":\"rate_limit\"}' | transit hook"; }
      { hook SessionStart; hook StopFailure; echo exit 1; } > script-all; transit add A --queue; transit add B --queue
      """#, "-n 1", "Queue waits: stand-in is at its limit"
    ),
    (
      .failures, "echo 'exit 3' > script-all; for n in A B C; do transit add $n --queue; done", "-n 1",
      "Queue waits: stand-in keeps failing"
    ),
    (.cannotStart, "transit add A --queue; git -C Orbit branch t-1-a", "", "Queue cannot start T-1"),
    (.blocked, "transit add A; transit add B --after 1 --queue", "", "Queue waits for T-1"),
    (.proposed, "transit add A --queue --author planner", "", "Queue waits for you to confirm"),
  ]

  @Test(arguments: QueueWait.Reason.allCases) func theTopBarSaysWhyTheRunnerWaits(reason: QueueWait.Reason) throws {
    let row = try #require(Self.waits.first { $0.reason == reason })
    try box.inFolder(".", row.setUp)
    let runner = try shop.startRunner(row.options)
    defer { kill(runner, SIGKILL) }
    let screen = try Terminal.board(box, width: 80, height: 24)
    try screen.wait(row.words) { $0.lines[0].contains(row.words) }
  }

  @Test func aTaskThatAnAgentQueuedWaitsInTheInboxForOneKey() throws {
    try box.transit("add", "Part one", "--queue", "--author", "planner")
    #expect(try box.json("inbox").array?.map { $0["kind"] } == ["proposed"])
    let screen = try Terminal.board(box)
    try screen.see("Proposed")
    #expect(try !screen.screen().lowercased().contains("queued"))
    try screen.press("i")
    try screen.see("A confirm")
    try screen.press("A")
    try screen.see("Nothing needs you", "1 queued")
  }

  @Test func theUserWorksInAShellAndMergesWithNoAgent() throws {
    try box.write("home/config.yml", "")
    try box.seed("By hand", .inProgress)
    let screen = try Terminal.board(box)
    try choose("shell", on: screen)
    try screen.see("Orbit.worktrees/T-1. Type exit")
    try screen.type(
      "echo $TRANSIT_PORT > mine; git add mine; git commit -qm Mine; transit move 1 ready-for-review; false; exit\n")
    try screen.see("1 needs you")
    try screen.press("i")
    try screen.see("+1 −0", "Merges cleanly", "& merge")
    try screen.press("&")
    try screen.see("Merged T-1 into main")
    #expect(Int(try box.inFolder("Orbit", "cat mine")).map { $0 % 10 } == 0)
    #expect(!FileSystem.exists(box.root + "/Orbit.worktrees"))
  }

  @Test func theInboxListsEachReviewsSizeCheckAndNewConflict() throws {
    try shop.configure("projects:\n  Orbit: {check: 'true'}\n")
    try shop.queue(2)
    try shop.script("all", "echo $TRANSIT_TASK > shared; git add shared")
    try box.transit("run", "--once")
    let screen = try Terminal.board(box)
    try screen.press("i")
    try screen.wait("both checks") { $0.lines.count { $0.contains("+2 −0 ✓") } == 2 }
    try box.transit("merge", "1")
    try screen.see("+2 −0 ✗ conflict")
  }
}
