import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitStore

struct StartTests {
  private let shop: Workshop
  private var box: Sandbox { shop.box }

  init() throws { shop = try Workshop(Sandbox()) }

  /// Puts a program on the PATH that records its arguments, names its conversation, and hands over.
  private func install(_ name: String) throws -> [String: String] {
    let script = """
      #!/bin/sh
      printf '%s\\n' "$@" > "$HOME/arguments"
      CLAUDE_CODE_SESSION_ID=6f1c0000-0000-4000-8000-000000000001 transit claim
      transit move 1 ready-for-review
      """
    try box.shell(#"install -D "$1" "bin/$2""#, box.write("program", script), name).succeeded()
    try box.write("home/config.yml", "")
    return try pathWithOnly(["git", "tmux"])
  }

  /// Returns a PATH without any agent client that this machine may have.
  private func pathWithOnly(_ programs: [String]) throws -> [String: String] {
    try box.shell(
      "mkdir -p bin; for name in transit sh \(programs.joined(separator: " ")); do ln -sf $(which $name) bin; done")
    return ["PATH": box.root + "/bin"]
  }

  @Test func oneKeyStartsAnAgentFromTheBaseBranchAndTheNameStaysText() throws {
    let name = #"Say "hi" $(touch owned) `touch owned` #(touch owned) #{pane_id};"#
    try box.transit("add", name)
    try box.inFolder("Orbit", "git checkout -qb private; put secret")
    try shop.script("all", #"printf %s "$TRANSIT_NAME" > "$HOME/name""#)
    try box.write("stay", "")
    let board = try Terminal.board(box)
    try board.press("W")
    try board.see("Review")
    #expect(try board.tmux(["list-windows", "-F", "#W"]).lines.contains("T-1"))
    #expect(try box.text(of: "name") == name && box.shell("find . -name owned").text == "")
    let task = try box.task(1).summary
    #expect(
      task.branch == "t-1-say-hi-touch-owned-touch"
        && task.metadata["git.worktree"] == box.root + "/Orbit.worktrees/T-1")
    #expect(try box.text(of: "saw-T-1") == "")
    try box.transit("merge", "1")
    #expect(try !board.tmux(["list-windows", "-F", "#W"]).lines.contains("T-1"))
  }

  @Test func workThatGoesBackToAnEndedAgentSaysHowToStartIt() throws {
    try shop.queue(1)
    try box.transit("run", "--once")
    let board = try Terminal.board(box)
    try board.press("i")
    try board.see("Merges cleanly")
    try board.press("b")
    try board.see("Send back T-1")
    try board.press("Again", "Enter")
    try board.see("Sent back T-1. `transit run`, or W on its card, starts an agent.")
    try box.transit("run", "--once")
    try box.inFolder("Orbit", "put T-1.txt theirs")
    let errors = try box.run(["merge", "1"]).errors
    #expect(errors.contains("It went back to the queue, because no agent is waiting for it. `transit start T-1`"))
  }

  @Test func theBranchStartsFromWhatTheRemoteHasNow() throws {
    try shop.queue(1)
    try box.shell("git clone -q --bare Orbit code.git; git clone -q code.git other").succeeded()
    try box.inFolder("Orbit", "git remote set-url origin ../code.git; git fetch -q")
    try box.inFolder("other", "put news; git push -q")
    try box.transit("start", "1")
    try shop.awaitReview(of: 1)
    #expect(try box.text(of: "saw-T-1") == "news\n")
    #expect(try box.json("diff", "1")["files"].array?.map { $0["path"] } == ["T-1.txt"])
  }

  @Test func earlierWorkGoesOnAndPrepareRunsOnce() throws {
    try shop.queue(2)
    try shop.configure("projects: {Orbit: {prepare: 'echo $TRANSIT_TASK >> $HOME/prepared'}}")
    try box.inFolder(
      "Orbit", "git checkout -qb mine; put mine; git checkout -q main; transit edit 2 -m git.branch=mine")
    for round in 1...2 {
      try box.transit("start", "1", "2")
      for number in 1...2 { try shop.awaitReview(of: number) }
      try eventually("the windows to close") { try shop.windows().isEmpty }
      for number in 1...2 where round == 1 { try box.transit("send-back", "\(number)", "-c", "Once more") }
    }
    #expect(try box.text(of: "claimed-T-1").contains("Once more") && box.text(of: "saw-T-2") == "T-2.txt\nmine\n")
    #expect(try box.text(of: "prepared").trimmed.lines.sorted() == ["T-1", "T-2"])
    try box.transit("merge", "1", "2")
    #expect(try box.inFolder("Orbit", "git branch --format='%(refname:short)'").trimmed.lines == ["main", "mine"])
  }

  @Test func aStartedAgentHasOneTaskAndNobodyElseIsTakenForIt() throws {
    try shop.queue(2)
    try shop.script("T-1", "exec cat")
    try box.transit("start", "1")
    let agent = ["TRANSIT_CLAIM": try #require(box.task(1).summary.work.claim?.handle)]
    #expect(try box.run(["claim", "2"], with: agent).errors.contains("you can claim no other"))
    #expect(try box.run(["progress", "1", "Mine", "--author", "stand-in"]).status == 1)
    #expect(try box.run(["start", "1"]).errors.contains("is held by stand-in"))
    #expect(
      try box.run(["intent", "update-status", #"{"displayId": 1, "status": "done"}"#], with: agent).json["status"]
        == "ready-for-review")
    #expect(try box.run(["claim", "--json"], with: agent).json["task"] == .null)
    try box.transit("approve", "1")
    #expect(
      try box.run(["claim", "--json"], with: agent).json["task"] == .null && box.task(2).summary.work.queue != nil)
  }

  @Test(arguments: ["claude", "codex"]) func aBuiltInAgentNeedsNoSettingsAndResumesItsConversation(name: String) throws
  {
    try shop.queue(1)
    let path = try install(name)
    var calls: [[String]] = []
    for _ in 1...2 {
      try box.transit("start", "1", with: path)
      try shop.awaitReview(of: 1)
      try eventually("the window to close") { try shop.windows().isEmpty }
      calls.append(try box.text(of: "arguments").lines)
      try box.transit("send-back", "1", "-c", "Again")
    }
    let options = name == "claude" ? ["--mcp-config"] : ["--no-daemon", "-c", "-c", "-c"]
    #expect(calls[0].filter { $0.hasPrefix("-") } == options)
    #expect(calls[1].contains("6f1c0000-0000-4000-8000-000000000001") && calls[1].contains { $0.hasSuffix("resume") })
  }

  @Test func whatIsMissingIsNamedBeforeTheTaskIsClaimed() throws {
    try shop.queue(1)
    try box.seed("Elsewhere", project: "Blog")
    func refusal(_ words: String..., with extra: [String: String] = [:]) throws -> String {
      let result = try box.run(["start"] + words, with: extra)
      #expect(try result.status == 1 && box.tasks().allSatisfy { $0.work.claim == nil })
      return result.errors
    }
    #expect(try refusal("1", with: pathWithOnly(["git"])).contains("apt install tmux"))
    #expect(try refusal("1", "--agent", "codex", with: pathWithOnly(["tmux"])).contains("codex is not on your PATH"))
    #expect(try refusal("1", "--agent", "nobody").contains("There is no agent"))
    #expect(try refusal("2").contains("transit project link"))
    try box.shell("mkdir -p Orbit.worktrees/T-1").succeeded()
    #expect(try refusal("1").contains("Move it out of the way"))
    try box.inFolder("Orbit", "git branch t-1-task-1")
    #expect(try refusal("1").contains("Rename or delete it"))
    try box.write("home/config.yml", "")
    #expect(try refusal("1", with: pathWithOnly([])).contains("Neither claude nor codex"))
  }

  @Test(arguments: ["prepare", "disk"]) func aWorktreeThatCannotBeMadeReadySendsTheTaskToTheInbox(cause: String) throws
  {
    try shop.queue(1)
    if cause == "prepare" {
      try shop.configure("projects: {Orbit: {prepare: 'echo No space left on device; exit 7'}}")
    } else {
      // A filter that writes to /dev/full fails as a full disk does, in the middle of the checkout.
      try box.inFolder("Orbit", "put .gitattributes '* filter=full'; git config filter.full.smudge 'cat > /dev/full'")
      try box.inFolder("Orbit", "git config filter.full.clean cat; git config filter.full.required true")
    }
    let result = try box.run(["start", "1"])
    #expect(result.status == 1 && result.errors.contains("No space left on device"))
    #expect(try box.inboxKinds() == ["released"] && shop.starts().isEmpty)
    try shop.configure("")
    try box.inFolder("Orbit", "git config filter.full.smudge cat")
    try box.transit("start", "1")
    try shop.awaitReview(of: 1)
  }

  @Test func anAgentThatNeverCallsInGoesToTheInboxWithItsWindow() throws {
    try shop.queue(1)
    try box.write("agent.sh", "echo Do you trust this folder?; exec cat")
    try box.transit("start", "1")
    try eventually("the question") { try box.shell("tmux capture-pane -p -t T-1").text.contains("trust") }
    let handle = try #require(box.task(1).summary.work.claim?.handle)
    let window = try #require(AgentWindow(handle: handle, starter: box.workspace.starter))
    try window.checkHasCalledIn(since: box.store.now())
    let item = try box.json("inbox").array?.first
    #expect(item?["kind"] == "stopped" && item?["text"].string?.hasSuffix("Do you trust this folder?") == true)
    #expect(try !box.text(of: "home/journal.jsonl").contains("trust"))
  }

  @Test func theUsersOwnKeyWins() throws {
    try shop.queue(1)
    try shop.configure("commands:\n- key: W\n  run: touch $HOME/mine\n")
    let board = try Terminal.board(box)
    try board.press("W")
    try eventually("the user's command") { FileSystem.exists(box.root + "/mine") }
    #expect(try box.task(1).summary.work.claim == nil)
  }
}
