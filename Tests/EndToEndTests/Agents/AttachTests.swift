import TestSupport
import Testing
import TransitDomain

struct AttachTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("First")
  }

  /// Starts an agent in a new window of a terminal's tmux, and waits for its claim.
  private func startAgent(in terminal: Terminal) throws {
    try terminal.tmux(["new-window", "-d", "-n", "agent", "transit claim 1 --author codex; echo at work; cat"])
    try eventually("the claim") { try terminal.tmux(["capture-pane", "-p", "-t", "agent"]).contains("at work") }
  }

  @Test func oneKeyGoesToTheAgentsPane() throws {
    let board = try Terminal.board(box)
    try startAgent(in: board)
    try board.see("1 working")
    try board.press("@")
    try board.see("1 of 1 working")
    try board.press("T")
    try board.see("at work")
  }

  @Test func theCommandAttachesFromAnotherTerminalAndSaysWhenThePaneIsClosed() throws {
    let agents = try Terminal.shell(box)
    try startAgent(in: agents)
    try Terminal(box, "transit attach 1").see("at work")
    try agents.tmux(["kill-window", "-t", "agent"])
    #expect(try box.run(["attach", "1"]).errors.contains("no open tmux pane"))
  }

  @Test func anAgentOnAnotherMachineIsNamed() throws {
    let origin = try Origin()
    let desk = try origin.machine()
    try desk.seed("Task")
    try desk.transit("sync")
    #expect(try desk.run(["attach", "1"]).errors.contains("No agent holds T-1."))
    try desk.transit("claim", "1", "--author", "codex")
    let result = try origin.machine().run(["attach", "1"])
    #expect(result.status == 1 && result.errors.contains("held by codex on ") && result.errors.contains("that machine"))
  }
}
