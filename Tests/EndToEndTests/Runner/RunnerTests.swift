import Glibc
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct RunnerTests {
  private static let crashOnce: String =
    #"[ -e "$HOME/crashed" ] || { touch "$HOME/crashed"; echo "end $TRANSIT_TASK" >> "$HOME/log"; kill -9 $$; }"#

  @Test func twentyTasksInThreeRepositoriesReachReviewAndLeaveNothingBehind() throws {
    let projects = ["Orbit", "Blog", "Widget"]
    let shop = try Workshop(Sandbox(), projects: projects)
    let box = shop.box
    for (project, count) in zip(projects, [8, 6, 6]) { try shop.queue(count, in: project) }
    for number in 2...5 { try box.transit("edit", "\(number)", "--after", "\(number - 1)") }
    try shop.script("T-10", Self.crashOnce)
    // No agent ends before four have started, which shows that they do work side by side.
    try shop.script("all", #"until [ $(grep -c start "$HOME/log") -ge 4 ]; do sleep 0.05; done"#)
    let runner = try shop.startRunner("-n 4 --reviews 20")
    defer { kill(runner, SIGKILL) }
    try shop.awaitReview(of: 7)
    try eventually("the window of T-7 to close") { try !shop.windows().contains("T-7") }
    try box.transit("send-back", "7", "-c", "Once more")
    for number in 1...20 {
      try shop.awaitReview(of: number)
      let diff = try box.json("diff", "\(number)")
      #expect(diff["files"].array?.map { $0["path"].string } == ["T-\(number).txt"] && diff["otherCommits"] == 0)
      if (2...5).contains(number) { #expect(try box.text(of: "saw-T-\(number)").contains("T-\(number - 1).txt")) }
      try box.transit("merge", "\(number)")
    }
    var working = 0
    let counts = try shop.log().map { line in
      working += line.hasPrefix("start") ? 1 : -1
      return working
    }
    #expect(counts.max() == 4)
    #expect(try shop.starts().sorted() == ((1...20) + [7, 10]).map { "T-\($0)" }.sorted())
    for project in projects {
      #expect(try box.inFolder(project, "git worktree list; git branch").trimmed.lines.count == 2)
      #expect(!FileSystem.exists("\(box.root)/\(project).worktrees"))
    }
    #expect(try shop.windows().isEmpty && box.inboxKinds().isEmpty)
  }

  @Test func twoMachinesDrainOneQueueAndStartEachTaskOnce() throws {
    let origin = try Origin()
    let desk = try Workshop(origin.machine())
    try desk.queue(8)
    try desk.box.transit("sync")
    let shops = [desk, try Workshop(origin.machine())]
    // Each machine's first agent waits for the other machine's, so both must take part.
    for shop in shops {
      let logs = shops.map { "-s '\($0.box.root)/log'" }.joined(separator: " -a ")
      try shop.script("all", "until [ \(logs) ]; do sleep 0.05; done")
    }
    _ = try together(2) { try shops[$0].box.transit("run", "-n", "2", "--once") }
    #expect(try shops.flatMap { try $0.starts() }.sorted() == (1...8).map { "T-\($0)" })
  }

  @Test func workThatIsSentBackGoesToItsAgentIfThatIsStillThere() throws {
    let shop = try Workshop(Sandbox())
    try shop.queue(2)
    try shop.script("T-1", "transit move 1 ready-for-review; transit wait 1 --reply")
    let runner = try shop.startRunner("-n 1")
    defer { kill(runner, SIGKILL) }
    try shop.awaitReview(of: 2)
    try shop.box.transit("send-back", "1", "-c", "Commit it")
    try eventually("the commit") { try shop.log().contains("end T-1") }
    #expect(try shop.starts() == ["T-1", "T-2"])
  }

  @Test func aSecondCrashGoesToTheInboxAndThreeFailuresStopTheRunner() throws {
    let shop = try Workshop(Sandbox())
    try shop.queue(3)
    try shop.script("all", "echo Out of memory; exit 3")
    let output = try shop.box.transit("run", "-n", "1", "--once")
    #expect(try shop.starts() == ["T-1", "T-1", "T-2"])
    #expect(output.contains("3 starts in a row have failed"))
    #expect(
      output.lines.contains { $0.contains("T-1 is stalled: exited") && $0.hasSuffix("Out of memory") }
    )
    #expect(
      try shop.box.run(["attach", "1"]).errors.contains("has ended, and its window is closed. `transit start T-1`"))
    let text = try shop.box.json("inbox").array?.first?["text"].string
    #expect(text?.hasPrefix("It ended with status 3.") == true && text?.hasSuffix("Out of memory") == true)
    try shop.script("all", "")
    try shop.box.transit("run", "--once")
    #expect(try shop.box.tasks().map(\.status) == [.inProgress, .readyForReview, .readyForReview])
  }

  @Test func itStopsAtTheLimitOfReviewsAndGoesOnAfterOne() throws {
    let shop = try Workshop(Sandbox())
    try shop.queue(3)
    let runner = try shop.startRunner("-n 1 --reviews 2")
    defer { kill(runner, SIGKILL) }
    try shop.awaitOutput("2 handoffs are waiting")
    #expect(try shop.starts() == ["T-1", "T-2"])
    try shop.box.transit("approve", "1")
    try shop.awaitReview(of: 3)
  }

  @Test func itStopsAtAUsageLimit() throws {
    let shop = try Workshop(Sandbox())
    try shop.queue(2)
    let events = [
      HookClient(shop.box).event("SessionStart"), HookClient(shop.box).event("StopFailure", ["error": "rate_limit"]),
    ]
    try shop.script("T-1", events.map { "echo '\($0.text)' | transit hook; " }.joined() + "exit 1")
    #expect(try shop.box.transit("run", "-n", "1", "--once").contains("T-1 has reached a usage limit"))
    #expect(try shop.starts() == ["T-1"])
  }

  @Test func itSaysWhatItSkipsAndWhy() throws {
    let shop = try Workshop(Sandbox(), projects: ["Orbit", "Widget"])
    try shop.box.seed("Elsewhere", project: "Blog")
    try shop.box.transit("queue", "1")
    try shop.queue(1)
    try shop.box.transit("add", "Later", "-p", "Orbit", "--queue", "--after", "1")
    try shop.queue(1, in: "Widget")
    try shop.script("T-2", "transit add 'More work' -p Orbit --queue; transit add Another -p Orbit; transit queue 6")
    let output = try shop.box.transit("run", "--once", "-p", "Orbit", "-p", "Blog")
    for words in [
      "T-1. Blog has no checkout", "T-3. It comes after T-1.", "An agent queued it", "T-2 is ready for review",
    ] {
      #expect(output.contains(words))
    }
    try shop.box.transit("queue", "5")
    try shop.box.transit("run", "--once", "-p", "Orbit")
    #expect(try shop.starts() == ["T-2", "T-5"])
  }

  @Test func aKilledRunnerHarmsNoAgentAndAClosedWindowIsRestarted() throws {
    let shop = try Workshop(Sandbox())
    try shop.queue(3)
    try shop.script("all", #"until [ -e "$HOME/go" ]; do sleep 0.05; done"#)
    let runner = try shop.startRunner("-n 2")
    try eventually("two agents") { try shop.starts().count == 2 }
    kill(-runner, SIGKILL)
    try shop.box.shell("tmux kill-window -t T-2").succeeded()
    try shop.box.awaitInbox(toHave: "gone")
    try shop.box.write("go", "")
    try shop.box.transit("run", "-n", "2", "--once")
    #expect(
      try shop.starts().sorted() == ["T-1", "T-2", "T-2", "T-3"]
        && shop.box.inboxKinds() == ["review", "review", "review"])
  }
}
