import JSONKit
import TestSupport
import Testing
import TransitCore

struct PanelTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch", description: "First words", metadata: ["ci.build": "1", "git.branch": "old"])
  }

  @Test func theFilterAppliesLiveAndEndsWithTheProcess() throws {
    try box.seed("Parse", project: "Rune", type: .bug)
    try box.seed("Dock", project: "Harbor")
    let screen = try Terminal.board(box)
    try screen.press("f", "Space")
    try screen.wait("one project") { $0.contains("Filter (1)") && $0.contains(#/Idea +1 /#) && !$0.contains("Launch") }
    try screen.press("j", "j", "Space", "Enter")
    try screen.wait("two projects") { $0.contains("Filter (2)") && $0.contains(#/Idea +2 /#) && !$0.contains("Clear") }
    try Terminal.board(box).see("Launch", "Parse", "Dock")
    try screen.press("f", "c", "j", "j", "j", "Space")
    try screen.wait("bugs only") { $0.contains("Parse") && !$0.contains("Dock") }
    try screen.press("g", "Space", "Escape")
    try screen.see("No tasks match the filter")
  }

  @Test func theAddPopupRefusesABlankNameAndKeepsTheDraft() throws {
    try box.seed("Parse", project: "Rune")
    let screen = try Terminal.board(box)
    try screen.press("n", " ", "Tab", "r", "Tab", "c", "Tab", "one", "Enter", "two", "C-s")
    try screen.see("The name cannot be blank", "▸ ● Rune", "two")
    try screen.press("Tidy", "Enter")
    try screen.seeSelected("Tidy")
    let task = try box.json("show", "3")
    #expect(
      [task["name"], task["projectName"], task["type"], task["description"]] == ["Tidy", "Rune", "chore", "one\ntwo"])
  }

  @Test func theAddPopupGuessesTheProject() throws {
    for project in ["Harbor", "Rune"] { try box.seed("Task", project: project) }
    let screen = try Terminal.board(box)
    try screen.press("n", "Used", "Tab", "r", "Enter", "n")
    try screen.see("Used", "New task", "▸ ● Rune")
    try box.shell("git init -q && git remote add origin git@example.com:me/orbit.git").succeeded()
    try box.transit("project", "edit", "Orbit", "--repo", "https://example.com/me/orbit")
    let inCheckout = try Terminal.board(box)
    try inCheckout.press("n")
    try inCheckout.see("▸ ● Orbit")
    try inCheckout.press("Escape")
    try inCheckout.seeNo("New task")
    try inCheckout.press("f", "Space", "Enter", "n")
    try inCheckout.see("New task", "▸ ● Harbor")
  }

  @Test func addAloneShowsThePopupAndExits() throws {
    let screen = try Terminal(box, "transit add -t bug; echo $? > status", width: 60, height: 16)
    try screen.see("New task")
    #expect(try !screen.screen().contains("Idea"))
    try screen.press("From a popup", "Enter")
    #expect(try screen.exitStatus() == 0)
    #expect(try box.task(2).summary.name == "From a popup" && box.task(2).summary.type == .bug)
  }

  @Test func theDetailPanelAbandonsAndRestores() throws {
    try box.transit("move", "1", "spec", "--comment", "Over to you", "--author", "planner")
    let screen = try Terminal.board(box)
    try screen.see("✎ 1")
    try screen.press("x", "Enter")
    try screen.see(
      "T-1", "● Orbit · feature · Spec", "First words", "Created", "Metadata", "git.branch", "Idea → Spec",
      "planner (agent)", "Over to you")
    try screen.press("x")
    try screen.see("Abandoned from: Spec", "x Restore")
    try screen.press("u")
    try screen.wait("the task back in Spec") { !$0.contains("x Restore") }
    try screen.press("C-r")
    try screen.see("x Restore")
    try screen.press("x", "c", "Back again", "C-s")
    try screen.see("Abandoned → Idea", "▎ Back again")
    try screen.resize(50, 12)
    try screen.press("g")
    try screen.wait("the top") { $0.contains("First words") && !$0.contains("Back again") }
    try screen.press("G")
    try screen.see("Back again")
    #expect(try box.task(1).comments.map(\.author) == [Author("planner", isAgent: true), Author("me")])
  }

  @Test func theEditFormChangesEveryField() throws {
    try box.seed("Other", .done, project: "Rune")
    let screen = try Terminal.board(box)
    try screen.press(
      "e", " it", "Tab", "C-w", "Tab", "b", "Tab", "r", "Tab", "End", "Tab", "C-x", "Tab", "C-u", "new", "Tab",
      "agent.name", "Tab", "x", "Enter")
    try screen.see("T-1 → Abandoned")
    let task = try box.json("show", "1")
    #expect(
      [task["name"], task["description"], task["type"], task["projectName"]] == ["Launch it", "First ", "bug", "Rune"])
    #expect(task["metadata"] == ["agent.name": "x", "git.branch": "new"])
  }

  @Test func aFormSavesOnlyWhatThePersonChanged() throws {
    let screen = try Terminal.board(box)
    try screen.press("e", " now")
    try screen.see("Launch now")
    try box.transit("move", "1", "done")
    try screen.press("Enter")
    try screen.see("Launch now", in: "Done / Abandoned")
    #expect(try box.task(1).summary.status == .done)
  }

  @Test(arguments: [("m", "Launch mine"), ("t", "Theirs")]) func aClashAsksWhichToKeep(key: String, name: String) throws
  {
    let screen = try Terminal.board(box)
    try screen.press("e", " mine", "Tab", "Tab", "b")
    try screen.see("Launch mine")
    try box.transit("edit", "1", "--name", "Theirs")
    try screen.press("Enter")
    try screen.see("Changed by someone else", "Keep mine")
    try screen.press(key)
    try screen.seeSelected(name)
    #expect(try box.task(1).summary.type == .bug)
  }

  @Test func anUntouchedFormWritesNothingAndAChangedOneAsks() throws {
    try box.transit("project", "edit", "Orbit", "--color", "#101010")
    let journal = try box.bytes(of: box.journal)
    let screen = try Terminal.board(box)
    try screen.press("e", "Enter", ",", "Enter")
    try screen.see("Edit project", "#101010")
    try screen.press("Enter", "q", "e", "!", "Escape")
    try screen.see("Discard changes?")
    try screen.press("n", "?")
    try screen.see("Launch!?")
    try screen.press("M-y")
    try screen.see("Discard changes?")
    try screen.press("y")
    try screen.seeSelected("Launch")
    #expect(try box.bytes(of: box.journal) == journal)
  }

  @Test func settingsEditsProjectsAndKeepsTheTheme() throws {
    let screen = try Terminal.board(box)
    try screen.press(",")
    try screen.see("‹ Settings", " O  Orbit", "1 open", transitVersion, "Follow System")
    try screen.press("n", "Atlas", "Tab", "Maps", "Tab")
    try screen.see("#5FD787")
    try screen.press("#12", "Enter")
    try screen.see("is not #RRGGBB", "Atlas", "Maps")
    try screen.press("3abc", "Enter")
    try screen.see(" A  Atlas", "0 open")
    #expect(try box.json("project", "list").array?.first?["color"] == "#123ABC")
    try screen.press("G", "k", "l", "l")
    try eventually("the theme to be saved") { try box.workspace.settings.load().theme == "light" }
    #expect(try Terminal.board(box).styledScreen().contains("48;5;231"))
  }
}
