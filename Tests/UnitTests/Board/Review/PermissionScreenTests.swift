import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain
import TransitStore

@testable import TransitBoard

struct PermissionScreenTests {
  private let box: Sandbox
  private let files: RequestFiles

  init() throws {
    box = try Sandbox { noon }
    files = RequestFiles(in: box.store.places)
    try box.seed("First")
    try box.claimHere(1, as: "claude")
  }

  /// Opens a request as a hook does. It stays open for as long as the file does.
  private func ask(toRun command: String) throws -> (id: String, file: File) {
    let task = try box.task(1).summary
    let handle = try #require(task.work.claim?.handle)
    try AgentFiles(in: box.store.places).update(handle, of: task.id) { $0.seen = noon }
    let id = RequestFiles.newID(handle: handle, asker: "", call: command)
    let file = try files.create(
      PermissionRequest(id: id, tool: "Bash", input: ["command": .string(command)], takesAnswer: true, asked: noon))
    #expect(try files.move(id, from: .new, to: .open))
    return (id, file)
  }

  private func inbox() -> BoardDriver {
    var board = BoardDriver(box)
    board.perform("inbox")
    board.pass(milliseconds: 1000)
    return board
  }

  @Test func nothingInARequestIsHidden() throws {
    let request = try ask(
      toRun: "ls \u{1B}[8m; rm\u{202E} <!-- x -->\r" + String(repeating: "\n", count: 90) + "the end")
    var board = inbox()
    try board.see("ls ^[[8m; rm<U+202E> <!-- x -->^M")
    board.perform("approve")
    try board.see("Scroll through the whole request first.")
    board.perform("open", "bottom")
    board.pass(milliseconds: 1000)
    board.perform("approve", "back")
    #expect(files.state(of: request.id) == .open)
    while !board.screen.contains("the end") { board.perform("scroll-down") }
    board.perform("approve")
    #expect(files.state(of: request.id) == .allowed)
  }

  @Test func aRequestPastTheLimitCanOnlyBeDenied() throws {
    let request = try ask(toRun: String(repeating: "x", count: PermissionRequest.sizeLimit))
    var board = inbox()
    board.perform("approve")
    try board.see("Answer this in the agent's terminal.")
    board.perform("send-back")
    #expect(files.state(of: request.id) == .denied)
  }

  @Test func aKeyNeverAnswersARequestThatHasJustAppeared() throws {
    let first = try ask(toRun: "make")
    let second = try ask(toRun: "make")
    var board = inbox()
    board.perform("approve", "approve")
    #expect(Set([first, second].map { files.state(of: $0.id) }) == [.allowed, .open])
  }

  @Test func onACardTheKeyOnlyOpensTheRequest() throws {
    let request = try ask(toRun: "make")
    var board = BoardDriver(box)
    board.perform("next-handoff", "approve", "approve")
    try board.see("command: make", "Allow", "Deny")
    #expect(files.state(of: request.id) == .open)
  }
}
