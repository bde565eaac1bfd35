import TestSupport
import Testing
import TransitDomain

struct SyncScreenTests {
  private let origin: Origin

  init() throws { origin = try Origin() }

  @Test func aWaitingCardGetsItsNumberWithNoKeyPressed() throws {
    let laptop = try origin.machine()
    try laptop.seed("First")
    let here = try Terminal.board(laptop)
    try here.see("T-1", "● synced")
    let there = try Terminal.board(origin.machine())
    try there.see("First")
    try origin.takeAway()
    try here.press("n", "On the train", "Enter")
    try here.see("T-•", "○ offline · 1 waiting")
    try here.click("offline")
    try here.see("Cannot reach")
    try here.press("q")
    try origin.bringBack()
    try here.see("T-2", "● synced")
    try there.see("T-2", "On the train")
  }

  @Test func theAddPopupWaitsForItsNumber() throws {
    let box = try origin.machine()
    try box.seed("First")
    try box.transit("sync")
    let screen = try Terminal(box, "transit add; read x")
    try screen.see("New task")
    try screen.press("From a popup", "Enter")
    try screen.see("T-2")
  }

  @Test(arguments: ["r", "\u{1B}[I"]) func focusAndTheSyncKeyNumberAtOnce(input: String) throws {
    let box = try origin.machine()
    try origin.refusePushes()
    try box.seed("Refused")
    // After this many refusals the monitor stays away for longer than a test waits.
    for _ in 0..<9 { try box.run(["sync"]) }
    let before = try box.workspace.sync.status().lastRound
    let screen = try Terminal.board(box)
    try screen.see("T-•", "sync error")
    try eventually("the round at the start") { try box.workspace.sync.status().lastRound != before }
    try screen.press("r")
    try screen.see("refused access")
    try eventually("the rounds to end") {
      try box.shell("flock -n home/sync/queue.lock flock -n home/sync/round.lock true").status == 0
    }
    try origin.host.shell("rm tasks.git/hooks/*").succeeded()
    try screen.type(input)
    try screen.see("T-1", "● synced")
  }

  @Test func settingsSetsTheRemoteAndSwitchesSync() throws {
    let first = try origin.machine()
    let box = try Sandbox()
    try first.seed("Theirs", project: "Rune")
    try first.transit("sync")
    try box.seed("Mine")
    let screen = try Terminal.board(box)
    try screen.press(",", "G", "Enter", origin.path + "x", "Enter")
    try screen.see("✗ Cannot reach", "Sync remote")
    try screen.press("BSpace", "Enter")
    try screen.see("Joined", "T-1 → T-2  Mine")
    try screen.press("q", "G", "k", "Enter")
    try screen.see("[ ] off")
    try screen.press("q", "n", "Quiet", "Enter")
    try screen.see("T-•", "sync off", "Theirs")
    try screen.press(",", "G", "k", "Enter", "q")
    try screen.see("T-3", "● synced")
  }
}
