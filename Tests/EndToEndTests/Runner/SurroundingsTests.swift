import Glibc
import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Starting agents in a tmux, a shell or a store that is not as it was planned for.
struct SurroundingsTests {
  private let shop: Workshop
  private var box: Sandbox { shop.box }

  init() throws { shop = try Workshop(Sandbox()) }

  @Test func anAgentGetsItsStartersEnvironmentLessAnotherConversations() throws {
    try shop.queue(1)
    try shop.script(
      "all", #"env > "$HOME/environment"; tmux list-panes -a -F '#{pane_start_command}' > "$HOME/commands""#)
    try box.shell("tmux new-session -d -s transit cat", with: ["STALE": "yes", "PROFILE": "old"]).succeeded()
    try box.transit(
      "run", "--once",
      with: [
        "PROFILE": "s3cret; $x\nmore", "CLAUDE_CODE_ENTRYPOINT": "sdk-cli", "CODEX_THREAD_ID": "1", "TERM": "dumb",
      ])
    let lines = try box.text(of: "environment").lines
    #expect(lines.contains("PROFILE=s3cret; $x") && lines.contains { $0.hasPrefix("TMUX_PANE=%") })
    #expect(!lines.contains { line in ["STALE", "CLAUDE_CODE", "CODEX", "TERM=dumb"].contains(where: line.hasPrefix) })
    #expect(try !box.text(of: "commands").contains("s3cret") && !box.text(of: "home/journal.jsonl").contains("s3cret"))
    try box.transit("merge", "1")
    #expect(try box.shell("grep -rl s3cret home").text.isEmpty)
  }

  @Test func tmuxMayBeSetToEndSessionsThatNobodySees() throws {
    try box.write(".tmux.conf", "set -g destroy-unattached on\n")
    try shop.queue(1)
    try box.transit("start", "1")
    try shop.awaitReview(of: 1)
  }

  @Test func aRenumberedTaskIsHandedOverByItsOldNumberAndFreesThatNumber() throws {
    let origin = try Origin()
    let other = try origin.machine()
    try other.seed("Of the other machine", project: "Blog")
    try other.transit("sync")
    try shop.queue(1)
    try shop.script("all", #"until [ -e "$HOME/go" ]; do sleep 0.05; done"#)
    try box.transit("start", "1")
    try box.transit("sync", "setup", #require(other.workspace.settings.load().remote))
    try box.write("go", "")
    try shop.awaitReview(of: 2)
    #expect(try box.task(1).summary.status == .idea)
    try box.transit("edit", "1", "-p", "Orbit")
    #expect(try box.transit("shell", "1", "--", "pwd").contains("Orbit.worktrees/T-1-"))
  }

  @Test func oneClientsLimitDoesNotStopAnother() throws {
    try box.inFolder(".", "git init -q Blog; cd Blog; put start; transit project link")
    try shop.configure("  other: exec sh \"$HOME/agent.sh\"\nprojects:\n  Blog: {agent: other}\n")
    try shop.queue(2)
    try shop.queue(1, in: "Blog")
    let events = [HookClient(box).event("SessionStart"), HookClient(box).event("StopFailure", ["error": "rate_limit"])]
    try shop.script("T-1", events.map { "echo '\($0.text)' | transit hook; " }.joined() + "exit 1")
    let runner = try shop.startRunner("-n 1")
    defer { kill(runner, SIGKILL) }
    try shop.awaitReview(of: 3)
    #expect(try shop.starts() == ["T-1", "T-3"] && box.transit("inbox").contains("stalled: limit"))
  }

  @Test func onlyTheHandoffsOfAgentsCountAgainstTheLimit() throws {
    try box.seed("Imported", .readyForReview)
    try shop.queue(1)
    try box.transit("run", "--once", "--reviews", "1")
    #expect(try shop.starts() == ["T-2"])
  }

  @Test func anotherMachineSeesAReviewOnlyAfterItsCheck() throws {
    let origin = try Origin()
    let desk = try Workshop(origin.machine())
    let laptop = try origin.machine()
    try desk.configure("projects:\n  Orbit: {check: 'until [ -e ~/go ]; do sleep 0.05; done'}\n")
    try desk.queue(1)
    try desk.box.transit("sync")
    try desk.box.transit("start", "1")
    try desk.awaitReview(of: 1)
    for machine in [desk.box, laptop] {
      try machine.transit("sync")
      #expect(try machine.task(1).summary.work.chore == .checking && machine.inboxKinds().isEmpty)
    }
    try desk.box.write("go", "")
    try desk.box.awaitInbox(toHave: "review")
    for machine in [desk.box, laptop] { try machine.transit("sync") }
    #expect(try laptop.inboxKinds() == ["review"])
  }

  @Test func doctorNamesTheVersionsThatAreNeeded() throws {
    try box.installHook("codex", "echo codex-cli 0.155.1", in: "bin")
    let checks = try box.run(
      ["doctor", "--json"], with: ["PATH": box.root + "/bin:" + (box.environment["PATH"] ?? "")]
    ).json["checks"].array
    #expect(checks?.first { $0["check"] == "tmux" }?["result"] == "ok")
    let codex = try #require(checks?.first { $0["check"] == "codex" })
    #expect(codex["result"] == "warning" && codex["detail"].string?.contains("codex 0.156 or later") == true)
  }
}
