import Glibc
import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain
import TransitStore

struct HookTests {
  private let box: Sandbox
  private let client: HookClient

  init() throws {
    box = try Sandbox()
    client = HookClient(box)
    try box.seed("First")
    try box.seed("Second")
  }

  private func awaitWaiter(of handle: String, other: UUID? = nil) throws -> UUID? {
    let files = AgentFiles(in: box.store.places)
    try eventually("a hook to wait") { ![nil, other].contains(files.agent(of: handle)?.waiter) }
    return files.agent(of: handle)?.waiter
  }

  @Test func aClientWithoutATaskIsLeftAlone() throws {
    try HookClient(box, conversation: "other").claim(1)
    let journal = try box.bytes(of: box.journal)
    for name in ["SessionStart", "PermissionRequest", "PostToolUse", "Stop", "StopFailure", "SessionEnd", "Unknown"] {
      #expect(try client.send(name, HookClient.bash("ls")) == "")
    }
    #expect(try box.bytes(of: box.journal) == journal && box.inboxKinds().isEmpty)
  }

  @Test func badInputAndABrokenStoreGetNoAnswer() throws {
    try client.claim(1)
    for input in ["", "{", "[]", #"{"hook_event_name": 7}"#, "\u{0}"] {
      let result = try box.run(["hook"], input: Array(input.utf8))
      #expect(result.status == 0 && result.text.isEmpty && result.errors.isEmpty)
    }
    #expect(try client.send("PostToolUse", ["tool_response": .string(String(repeating: "x", count: 10 << 20))]) == "")
    let lock = FileLock(on: try File(box.home))
    try lock.acquire(.exclusive, within: .seconds(60))
    for name in ["PermissionRequest", "PostToolUse"] {
      #expect(try client.send(name, HookClient.bash("ls")) == "")
    }
    lock.release()
    try File(box.journal, .update).write(Array("damage".utf8), at: 200)
    for name in ["PermissionRequest", "Stop"] { #expect(try client.send(name, HookClient.bash("ls")) == "") }
  }

  @Test func aBusyStoreLosesNoWakeUp() throws {
    let handle = try client.claim(1)
    try box.transit("ask", "1", "Which?", "--claim", handle)
    let lock = FileLock(on: try File(box.home))
    try lock.acquire(.exclusive, within: .seconds(60))
    let hook = try client.start("Stop")
    // The hook of a client that cannot be woken gives up after the longest time that any other hook waits.
    for _ in 1...2 { try client.send("Stop", ["turn_id": "1"]) }
    lock.release()
    try box.transit("answer", "1", "This")
    #expect(try hook.result().status == 2)
  }

  @Test(arguments: [false, true]) func aTurnThatEndsWithoutAStopIsStalledAndWoken(isInterrupted: Bool) throws {
    try box.transit("setup", "claude", "--write")
    let handle = try client.claim(1)
    let mark = #"{"type":"text","text":"[Request interrupted by user for tool use]"}"# + "\n"
    let log = try box.write("log", mark)
    let hook =
      try isInterrupted
      ? client.start("PermissionRequest", ["transcript_path": .string(log)], flags: ["--watch"])
      : client.start("StopFailure", ["error": "server_error"])
    if isInterrupted {
      try eventually("the hook to watch") { AgentFiles(in: box.store.places).agent(of: handle)?.waiter != nil }
      #expect(try box.inboxKinds().isEmpty)
      try box.write("log", mark + mark)
    }
    try box.awaitInbox(toHave: "stopped")
    try box.transit("comment", "1", "Go on")
    #expect(try hook.result().errors.contains("Go on"))
  }

  @Test func setupGivesAnEarlierFailureHookTheOptionThatWakes() throws {
    try FileSystem.makeDirectory(box.root + "/.claude")
    try box.write(
      ".claude/settings.json",
      #"{"hooks": {"StopFailure": [{"hooks": [{"type": "command", "command": "transit hook"}]}]}}"#)
    try client.claim(1)
    #expect(try client.send("StopFailure") == "")
    try box.transit("setup", "claude", "--write")
    let groups = try JSON(parsing: box.text(of: ".claude/settings.json"))["hooks"]["StopFailure"].array
    #expect(groups?.map { $0["hooks"].array?.first?["asyncRewake"] } == [true])
  }

  @Test func toolEventsKeepAnAgentFromLookingQuietAndWriteNoJournal() throws {
    let past = try Sandbox { Timestamp.current().adding(milliseconds: -Timestamp.hour) }
    try past.seed("Task")
    try past.claimHere(1, as: "claude")
    #expect(try past.json("inbox").array?.first?["kind"] == "quiet")
    let handle = try #require(past.task(1).summary.work.claim?.handle)
    let journal = try past.bytes(of: past.journal)
    try HookClient(past).send("PostToolUse", HookClient.bash("transit show 1 --claim \(handle)"))
    try HookClient(past).send("PostToolUse", HookClient.bash("make"))
    #expect(try past.json("inbox") == [] && past.bytes(of: past.journal) == journal)
  }

  @Test func aTurnThatEndsWithoutAHandoffIsInTheInboxUntilTheAgentGoesOn() throws {
    try client.claim(1)
    let waiting = try client.start("Stop", ["last_assistant_message": "Shall I go on?"])
    try box.awaitInbox(toHave: "stopped")
    #expect(try box.json("inbox").array?.first?["text"] == "Shall I go on?")
    #expect(try box.transit("list", "-q", "is:stalled").contains("First"))
    try client.send("UserPromptSubmit")
    #expect(try waiting.result().status == 0 && box.inboxKinds().isEmpty)
  }

  @Test func aUsageLimitIsNamedOnEveryMachine() throws {
    let origin = try Origin()
    let desk = try origin.machine()
    try desk.seed("Task")
    try desk.transit("sync")
    try HookClient(desk).claim(1)
    try HookClient(desk).send("StopFailure", ["error": "rate_limit", "last_assistant_message": "It resets at 5pm."])
    try desk.transit("sync")
    let item = try origin.machine().json("inbox").array?.first
    #expect(item?["kind"] == "stopped" && item?["text"] == "It has reached a usage limit. It resets at 5pm.")
  }

  @Test func backgroundWorkIsNoStopAndAHeadlessClientIsNeverHeldUp() throws {
    var headless = client
    headless.environment["CLAUDE_CODE_ENTRYPOINT"] = "sdk-cli"
    try headless.claim(1)
    #expect(try headless.send("PermissionRequest", HookClient.bash("ls")) == "")
    try headless.send("Stop", ["background_tasks": [["status": "running"]]])
    #expect(try box.inboxKinds().isEmpty)
    try headless.send("Stop")
    #expect(try box.inboxKinds() == ["stopped"])
  }

  @Test func eachReplyWakesTheAgentOnce() throws {
    let handle = try client.claim(1)
    try box.transit("move", "1", "ready-for-review", "--claim", handle)
    #expect(try client.send("PostToolUse", ["tool_name": "mcp__transit__update_task_status"]).contains("End your turn"))
    var waiting = try client.start("Stop")
    _ = try awaitWaiter(of: handle)
    try box.transit("send-back", "1", "-c", "Cap the backoff")
    var woken = try waiting.result()
    #expect(woken.status == 2 && woken.errors.contains("sent back") && woken.errors.contains("Cap the backoff"))
    #expect(try box.task(1).summary.work.claim?.handle == handle)

    waiting = try client.start("Stop")
    try box.awaitInbox(toHave: "stopped")
    try box.transit("comment", "1", "Go on")
    woken = try waiting.result()
    #expect(woken.status == 2 && woken.errors.contains("Go on"))
    #expect(try box.inboxKinds().isEmpty)

    try box.transit("move", "1", "ready-for-review", "--claim", handle)
    try box.transit("approve", "1")
    woken = try client.start("Stop").result()
    #expect(woken.status == 2 && woken.errors.contains("approved"))
    #expect(try client.send("Stop") == "")
  }

  @Test func onlyTheLatestHookWaitsAndItEndsWithTheClaim() throws {
    let handle = try client.claim(1)
    try box.transit("ask", "1", "Which?", "--claim", handle)
    let first = try client.start("Stop")
    let waiter = try awaitWaiter(of: handle)
    let second = try client.start("Stop")
    _ = try awaitWaiter(of: handle, other: waiter)
    #expect(try first.result().status == 0 && box.inboxKinds() == ["question"])
    try box.transit("release", "1")
    #expect(try second.result().status == 0 && FileSystem.names(in: box.store.places.agents).isEmpty)
  }

  @Test(arguments: ["Stop", "PermissionRequest"]) func aHookEndsWhenItsClientIsKilled(event: String) throws {
    try client.claim(1)
    let input = try box.write("event", client.event(event, HookClient.bash("ls")).text)
    let id = try ChildProcess(
      ["timeout", "600", "sh", "-c", "transit hook < \(input); true"], environment: box.environment
    )
    .startDetached()
    try box.awaitInbox(toHave: event == "Stop" ? "stopped" : "permission")
    let hook = try #require(RunningProcess(id: Int(id))?.children.first?.children.first)
    kill(id, SIGKILL)
    try eventually("the hook to end") { hook.hasEnded }
  }

  @Test func aClearedConversationIsGoneAndAShortenedOneIsReminded() throws {
    let handle = try client.claim(1)
    #expect(try client.send("SessionStart", ["source": "compact"]).contains(handle))
    try client.send("SessionEnd", ["reason": "clear"])
    #expect(try box.inboxKinds() == ["gone"])
    try HookClient(box, conversation: "next").claim(1)
    #expect(try box.inboxKinds().isEmpty)
  }

  @Test func aSubagentsRequestIsShownOnItsOwnTask() throws {
    var subagents = [client, client]
    for index in subagents.indices {
      subagents[index].fields["agent_id"] = .string("subagent \(index)")
      try subagents[index].claim(index + 1)
    }
    #expect(try subagents[1].askToRun("make").result().output == "")
    try subagents[0].send("PostToolUse", HookClient.bash("make"))
    #expect(try box.workspace.inbox.items().map(\.listed.task.number) == [2])
    try subagents[1].send("SubagentStop")
    try box.awaitEmptyInbox()

    _ = try subagents[0].askToRun("a command that the user refuses")
    try subagents[0].send("PostToolUse", HookClient.bash("another"))
    #expect(try box.inboxKinds().isEmpty)
  }
}
