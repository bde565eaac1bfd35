import SystemKit
import TestSupport
import Testing
import TransitDomain

/// What happens while another process holds the store.
struct LockTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("First")
  }

  @Test func aCommandSaysWhomItWaitsForAndThenGoesOn() throws {
    let holder = try box.holdTheLock()
    let command = try Server([Sandbox.binary, "add", "Second"], in: box, output: box.root + "/out")
    try eventually("the notice") { try box.text(of: "out").hasSuffix("\n") }
    #expect(try box.text(of: "out") == "transit: Waiting for process \(holder.id) (sleep), which holds \(box.home).\n")
    holder.stop()
    try eventually("the write") { command.exitStatus == 0 }
    #expect(try box.tasks().map(\.name) == ["First", "Second"])
  }

  /// The flush happens under the lock, so `strace` sends the stop at just that moment.
  @Test func aHolderPutsOffBeingStopped() throws {
    let screen = try Terminal.shell(box)
    try screen.press("strace -o trace -e inject=fdatasync:signal=TSTP transit add Second", "Enter")
    try eventually("the stop") { try box.text(of: "trace").contains("stopped by SIGTSTP") }
    #expect(try box.shell("flock -n home true").status == 0)
    #expect(try box.tasks().map(\.name) == ["First", "Second"])
    try box.shell("kill -CONT $(pgrep -P $(pgrep -P $1 strace))", screen.fact("pane_pid")).succeeded()
    try screen.see("Added T-2")
  }

  @Test func theBoardStaysLiveWhileTheStoreIsHeld() throws {
    try box.seed("Second")
    let screen = try Terminal.board(box)
    let holder = try box.holdTheLock()
    try screen.press("L")
    try screen.see("Waiting to save 1 change: for process \(holder.id) (sleep), which holds the store")
    try screen.press("j")
    try screen.seeSelected("First")
    try screen.resize(80, 24)
    try screen.see("Idea 2", "Waiting to save")
    holder.stop()
    try screen.see("T-2 → Planning")
    #expect(try box.task(2).summary.status == .planning)
  }

  @Test(arguments: ["q", "TERM"]) func aQuitReportsWhatCouldNotBeSaved(ending: String) throws {
    let screen = try Terminal(box, "sh -c 'echo $$ > pid; exec transit' 2> errors; echo $? > status")
    try screen.see("q quit")
    let holder = try box.holdTheLock()
    try screen.press("L")
    try screen.see("Waiting to save 1 change")
    try screen.press("c", "Precious words", "C-s")
    try screen.see("Saving…", "Waiting to save 2 changes")
    if ending == "q" {
      try screen.press("Escape")
      try screen.seeNo("Saving…")
      try screen.press("q")
    } else {
      try box.shell("kill -TERM $(cat pid)").succeeded()
    }
    #expect(try screen.exitStatus() == 3)
    let expected = """
      transit: Not saved: the move of T-1 to Planning
      transit: Not saved: a comment on T-1:
      Precious words
      transit: Gave up waiting for process \(holder.id) (sleep), which holds \(box.home). Nothing was changed.

      """
    #expect(try box.text(of: "errors") == expected)
    holder.stop()
    #expect(try box.task(1).changes.count == 1)
  }

  @Test func aBoardThatStartsOnAHeldStoreSaysSoAndQuits() throws {
    let holder = try box.holdTheLock()
    let screen = try Terminal.board(box)
    try screen.see("Waiting for process \(holder.id)")
    #expect(try !screen.screen().contains("No tasks"))
    try screen.press("q")
    #expect(try screen.exitStatus() == 0)
  }

  @Test func aWriteThatIsTypedJustBeforeQuittingIsSaved() throws {
    let screen = try Terminal.board(box)
    try screen.type("Lq")
    #expect(try screen.exitStatus() == 0)
    #expect(try box.task(1).summary.status == .planning)
  }
}
