import SystemKit
import TestSupport
import Testing
import TransitDomain

struct BoardTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  @Test func aNewcomerCarriesATaskToDoneAndFindsItAgain() throws {
    let screen = try Terminal.board(box)
    try screen.see("No tasks yet", "Press n to add a task")
    try screen.press("n")
    try screen.see("A task needs a project")
    #expect(try box.workspace.projects.list().isEmpty)
    try screen.press("Orbit", "Tab", "Phases", "Enter")
    try screen.see("New task", "● Orbit")
    try screen.press("Write it", "Enter")
    try screen.seeSelected("Write it")
    try screen.see("T-1", "No tasks")
    for column in ["Planning", "Spec", "In Progress", "Done / Abandoned"] {
      try screen.press("L")
      try screen.see("Write it", in: column)
    }
    try screen.press("q")
    #expect(try screen.exitStatus() == 0)
    try Terminal.board(box).see("Write it", in: "Done / Abandoned")
  }

  @Test func widthDecidesTheLayout() throws {
    for (name, status) in [
      ("Dream", Status.idea), ("Plan it", .planning), ("Build", .inProgress), ("Check", .readyForReview),
    ] { try box.seed(name, status) }
    let screen = try Terminal.board(box)
    try screen.wait("five titles with counts") {
      $0.contains(#/Idea +1 +Planning +1 +Spec +0 +In Progress +2 +Done / Abandoned +0/#)
    }
    #expect(try screen.lines()[0].contains(#/^ Transit .* f Filter  n Add  │  , Settings$/#))
    try screen.resize(80, 24)
    try screen.wait("three columns") {
      $0.contains(#/\n‹ Idea 1 +Planning 1 +Spec 0 +In Progress 2 +Done 0 ›/#) && !$0.contains("Dream")
    }
    try screen.resize(50, 20)
    try screen.wait("one column") { $0.contains("Review") && $0.contains("Active 2") && !$0.contains("Plan it") }
    try screen.resize(12, 4)
    try screen.see("room")
    try screen.resize(40, 14)
    try screen.seeSelected("Check")
    try screen.press("H", "H", "H")
    try screen.see("Dream", "Idea 2")
    try screen.seeSelected("Check")
  }

  @Test func aCarriedCardMakesOneStatusChange() throws {
    try box.seed("Carry me")
    let screen = try Terminal.board(box)
    try screen.press("Space", "l", "l")
    try screen.see("║ Carry me", in: "Spec")
    try screen.press("Escape")
    try screen.see("┃ Carry me", in: "Idea")
    try screen.press("Space", "l", "5", "h", "Enter")
    try screen.see("┃ Carry me", in: "In Progress")
    #expect(try box.task(1).path.map(\.status) == [.idea, .inProgress])
    try screen.press("Space", "l")
    try screen.see("║ Carry me")
    try box.transit("move", "1", "spec")
    try screen.see("moved by someone else")
    try screen.see("┃ Carry me", in: "Spec")
  }

  @Test func aDropOnItsOwnColumnChangesNothing() throws {
    try box.seed("Handed", .readyForImplementation)
    try box.seed("Given up", .abandoned)
    let journal = try box.bytes(of: box.journal)
    let screen = try Terminal.board(box)
    try screen.press("3", "Space", "l", "h", "Space", "5", "Space", "Enter", "L", "y")
    try screen.see("Copied T-2", "─ Abandoned ─")
    #expect(try box.bytes(of: box.journal) == journal)
    #expect(try screen.tmux(["show-buffer"]) == "T-2")
    #expect(try screen.styledScreen().contains(#/\e\[(\d+;)*9m(\e\[[\d;]*m)*Given up/#))
  }

  @Test func theMouseDragsCardsAndClicksTheTopBar() throws {
    try box.seed("Drag me")
    let screen = try Terminal.board(box)
    try screen.drag(from: "Drag me", to: "Spec")
    try screen.see("Drag me", in: "Spec")
    #expect(try box.task(1).summary.status == .spec)
    for (button, panel) in [("Filter", "Clear"), ("Add", "New task"), ("Settings", "General")] {
      try screen.click(button)
      try screen.see(panel)
      try screen.press("Escape")
      try screen.seeNo(panel)
    }
  }

  @Test func columnsScrollOnTheirOwn() throws {
    for index in 1...30 { try box.seed("Idea \(index)") }
    try box.seed("Stays", .planning)
    let screen = try Terminal.board(box, height: 24)
    try screen.see("↓ 26 more", "Idea 30")
    try screen.press("G")
    try screen.seeSelected("Idea 1")
    try screen.see("↑ 26 more", "Stays")
    try screen.press("g", "NPage", "j")
    try screen.seeSelected("Idea 25")
  }

  @Test func changesFromElsewhereAppearAndTheSelectionStays() throws {
    try box.seed("Mine")
    let screen = try Terminal.board(box)
    try screen.press("j", "y")
    try screen.see("Copied")
    try box.transit("add", "Theirs")
    try screen.see("Theirs")
    try box.transit("move", "1", "ready-for-review")
    try screen.see("┃ Mine", in: "In Progress")
    try screen.press("1", "!", "Enter")
    try screen.see("Timeline")
    try box.transit("edit", "1", "-m", "ci.build=77")
    try screen.see("ci.build", "77")
    try screen.press("c", "My draft")
    try screen.see("My draft")
    try box.transit("edit", "1", "--name", "Renamed")
    try screen.see("Renamed", "My draft")
  }

  @Test func aMoveThatCannotBeSavedGoesBack() throws {
    try box.seed("Stuck", description: String(repeating: "x", count: 3000))
    let screen = try Terminal(box, "ulimit -f 1; exec transit")
    try screen.see("Stuck")
    try screen.press("Space", "l", "Space")
    try screen.see("journal.jsonl", "File too large")
    try screen.see("Stuck", in: "Idea")
    try screen.press("e", " again", "Enter")
    try screen.see("Edit T-1", "Stuck again", "✗ Cannot write")
    #expect(try box.task(1).changes.count == 1)
  }

  @Test func aDamagedStoreIsNamedUntilItIsRepaired() throws {
    for name in ["One", "Two", "Three"] { try box.seed(name) }
    try File(box.journal, .update).write(Array("damage".utf8), at: 900)
    let screen = try Terminal.board(box)
    try screen.see("cannot read its data", "journal.jsonl")
    #expect(try !screen.screen().contains("No tasks"))
    try box.transit("doctor", "--repair")
    try screen.see("One", "Two", "Three")
  }

  @Test func theDemoLeavesNothingBehind() throws {
    let screen = try Terminal(box, "transit demo; echo $? > status", height: 50)
    try screen.see("Review", "Question", "Stalled: exited", "─ Abandoned ─", "Orbit", "Rune", "Harbor", "Lantern")
    try screen.press("3", "Enter")
    try screen.see("┃ cursor, 2h ago")
    try screen.press("q", "i", "j", "d")
    try screen.see("+ func retry(", "3 files")
    try screen.press("q")
    try screen.press("q", "v", "r")
    try screen.see("Done per week", "Median handoff wait")
    try screen.press("C-c")
    #expect(try screen.exitStatus() == 0)
    #expect(try box.shell("ls -d transit-demo-* home").text.isEmpty)
  }
}
