import SystemKit
import TestSupport
import Testing
import TransitCore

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
}
