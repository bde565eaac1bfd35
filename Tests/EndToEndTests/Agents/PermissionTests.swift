import Glibc
import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct PermissionTests {
  private let box: Sandbox
  private let client: HookClient

  init() throws {
    box = try Sandbox()
    client = HookClient(box)
    try box.seed("First")
    try client.claim(1)
  }

  @Test func aRequestIsAllowedAndAnotherDeniedOnTheBoard() throws {
    let board = try Terminal.board(box)
    try board.press("i")
    for (key, behavior) in [("a", "allow"), ("b", "deny")] {
      try board.see("Nothing needs you")
      let call = try client.start("PermissionRequest", HookClient.bash("make \(behavior)"))
      try board.see("claude wants to use Bash", "command: make \(behavior)")
      try eventually("the board to take the key") {
        try board.press(key)
        return try box.inboxKinds().isEmpty
      }
      let answer = try JSON(parsing: Array(call.result().output.utf8))["hookSpecificOutput"]
      #expect(answer["hookEventName"] == "PermissionRequest" && answer["decision"]["behavior"] == .string(behavior))
    }
  }

  @Test func anAnswerInTheTerminalTakesTheItemAway() throws {
    let allowed = try client.askToRun("make")
    try client.send("PostToolUse", HookClient.bash("another command"))
    let task = try box.task(1).summary
    let request = try #require(task.work.claim?.request)
    try client.send("PostToolUse", HookClient.bash("make"))
    #expect(try allowed.result().output == "" && box.inboxKinds().isEmpty)

    for signal in [SIGTERM, SIGKILL] {
      let refused = try client.askToRun("make")
      // The same command again is another request, which the earlier answer must not reach.
      #expect(throws: TransitError.self) { try box.workspace.agents.answer(request, on: task, allowing: true) }
      refused.signal(signal)
      #expect(try refused.result().output == "" && box.inboxKinds().isEmpty)
    }
  }

  @Test func aCommandThatHasStartedIsNoLongerARequest() throws {
    let command = "cat \(box.root)/pipe"
    try box.shell("mkfifo pipe").succeeded()
    let call = try client.askToRun(command)
    let running = try ChildProcess(["sh", "-c", command]).startDetached()
    defer { kill(-running, SIGKILL) }
    #expect(try call.result().output == "" && box.inboxKinds().isEmpty)
  }

  @Test func codexGoesOnAtOnceAndIsAnsweredOnlyInItsTerminal() throws {
    var codex = client
    codex.fields["turn_id"] = "1"
    #expect(try codex.askToRun("make").result().output == "")
    let task = try box.task(1).summary
    let request = try #require(task.work.claim?.request)
    #expect(throws: TransitError.self) { try box.workspace.agents.answer(request, on: task, allowing: true) }
    #expect(try codex.send("Stop") == "" && box.inboxKinds() == ["stopped"])
  }

  @Test func theTextOfARequestNeverLeavesTheMachine() throws {
    let origin = try Origin()
    let desk = try origin.machine()
    try desk.seed("Task")
    try desk.transit("sync")
    try HookClient(desk).claim(1)
    let call = try HookClient(desk).askToRun("login --token hunter2")
    #expect(try desk.transit("inbox").contains("hunter2") && !desk.transit("check-in", "--json").contains("hunter2"))
    let laptop = try origin.machine()
    func seenOnLaptop() throws -> [String] {
      try laptop.transit("sync")
      return try laptop.inboxKinds()
    }
    try eventually("the laptop to see the request") { try seenOnLaptop() == ["permission"] }
    #expect(try laptop.transit("show", "1").contains("only on that machine"))
    call.signal(SIGTERM)
    #expect(try call.result().status == 0)
    try desk.transit("sync")
    #expect(try seenOnLaptop().isEmpty)
    #expect(try desk.shell("grep -r hunter2 home").status == 1)
  }
}
