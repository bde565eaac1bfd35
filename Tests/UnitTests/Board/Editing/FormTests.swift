import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct FormTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch", description: "First words", metadata: ["ci.build": "1", "git.branch": "old"])
  }

  @Test func theAddPopupRefusesABlankNameAndKeepsTheDraft() throws {
    try box.seed("Parse", project: "Rune")
    var board = BoardDriver(box)
    board.perform("add")
    board.type(" ")
    board.perform("next-field")
    board.type("r")
    board.perform("next-field")
    board.type("c")
    board.perform("next-field")
    board.type("one")
    board.press(.enter)
    board.type("two")
    board.perform("save")
    try board.see("The name cannot be blank", "● Rune ▾", "two")
    board.type("Tidy")
    board.perform("submit")
    let added = try box.workspace.tasks.detail(.number(3))
    #expect(board.selected == added.task.summary)
    #expect(added.project.name == "Rune")
    #expect(added.task.summary.type == .chore)
    #expect([added.task.summary.name, added.task.summary.description] == ["Tidy", "one\ntwo"])
  }

  @Test func theAddPopupGuessesTheProject() throws {
    for project in ["Harbor", "Rune"] { try box.seed("Task", project: project) }
    var board = BoardDriver(box)
    board.perform("add")
    board.type("x")
    board.perform("next-field")
    board.type("r")
    board.perform("submit", "add")
    try board.see("New task", "● Rune ▾")
    board.perform("cancel")
    let orbit = try box.task(1).summary.projectID
    board.send(.directives([.updateFeatures { $0.addTask.checkoutProject = orbit }]))
    board.perform("add")
    try board.see("● Orbit ▾")
    board.perform("cancel", "filter", "tick", "keep-ticks", "add")
    try board.see("New task", "● Harbor ▾")
  }

  @Test func theEditFormChangesEveryField() throws {
    let other = try box.seed("Other", .done, project: "Rune")
    var board = BoardDriver(box)
    board.perform("edit")
    board.type(" it")
    board.perform("next-field")
    board.type("r")
    board.perform("next-field")
    board.type("b")
    board.perform("next-field")
    board.press(.control("w"))
    board.perform("next-field")
    board.press(.end)
    board.perform(
      "next-field", "next-field", "next-field", "next-field", "next-field", "next-field", "remove-pair", "next-field")
    board.press(.control("u"))
    board.type("new")
    board.perform("next-field")
    board.type("agent.name")
    board.perform("next-field")
    board.type("x")
    board.perform("submit")
    try board.see("T-1 → Abandoned")
    let task = try box.task(1).summary
    #expect([task.name, task.description] == ["Launch it", "First "])
    #expect(task.type == .bug)
    #expect(task.projectID == other.summary.projectID)
    #expect(task.metadata == ["agent.name": "x", "git.branch": "new"])
  }

  @Test func theFormsSetThePlanAndOfferTheNamesInUse() throws {
    try box.edit(1, TaskEdit(metadata: ["milestone": "Beta", "labels": "api, ui", "due": "someday"]))
    var board = BoardDriver(box)
    board.perform("add")
    board.type("A")
    board.perform("more-fields")
    board.type("h")
    board.perform("next-field")
    try board.see("Beta", "↓/↑ offers")
    board.press(.down)
    board.perform("next-field")
    board.press("u", .down, ",", .down)
    board.perform("next-field")
    board.type("tomorow")
    board.perform("submit")
    try board.see("Did you mean", "\"tomorrow\"?")
    board.press(.control("u"))
    board.type("2030-01-02")
    board.perform("submit")
    #expect(
      try box.task(2).metadata == ["priority": "high", "milestone": "Beta", "labels": "ui, api", "due": "2030-01-02"])

    board.perform("down", "edit")
    try board.see("api, ui", "│ due ", "someday")
    board.perform("next-field", "next-field", "next-field", "next-field", "next-field", "next-field")
    board.press(.control("u"))
    board.perform("next-field")
    board.press(.control("w"))
    board.perform("submit")
    #expect(try box.task(1).metadata == ["ci.build": "1", "git.branch": "old", "labels": "api", "due": "someday"])
  }

  @Test func aFormSavesOnlyWhatThePersonChanged() throws {
    var board = BoardDriver(box)
    board.perform("edit")
    board.type("!")
    try board.elsewhere { try $0.edit(1, TaskEdit(status: .done)) }
    board.perform("submit")
    #expect(try box.task(1).summary.name == "Launch!")
    #expect(try box.task(1).summary.status == .done)
  }

  @Test(arguments: [("keep-mine", "Launch!"), ("keep-theirs", "Theirs")])
  func aClashAsksWhichToKeep(action: String, name: String) throws {
    var board = BoardDriver(box)
    board.perform("edit")
    board.type("!")
    board.perform("next-field", "next-field")
    board.type("b")
    try board.elsewhere { try $0.edit(1, TaskEdit(name: "Theirs")) }
    board.perform("submit")
    try board.see("Changed by someone else", "Keep mine")
    board.perform(action)
    #expect(board.front == .board)
    #expect(try box.task(1).summary.name == name)
    #expect(try box.task(1).summary.type == .bug)
  }

  @Test func anUntouchedFormWritesNothingAndAChangedOneAsks() throws {
    try box.workspace.projects.update(.name("Orbit"), ProjectEdit(color: "#101010"), by: me)
    let journal = try box.bytes(of: box.journal)
    var board = BoardDriver(box)
    board.perform("edit", "submit", "settings", "change-setting")
    try board.see("Edit project", "#101010")
    board.perform("submit", "back", "edit")
    board.type("!")
    board.perform("cancel")
    try board.see("Discard changes?")
    board.perform("back")
    board.type("?")
    try board.see("Launch!?")
    board.press(.alt("y"))
    try board.see("Discard changes?")
    board.perform("discard")
    #expect(board.front == .board)
    #expect(try box.bytes(of: box.journal) == journal)
  }

  @Test func theLongTextGoesToTheEditorAndBack() throws {
    var board = BoardDriver(box)
    board.perform("edit", "external-editor")
    guard case .openEditor("First words") = board.effects.last else { throw TestFailure("No editor: \(board.effects)") }
    board.send(.directives([.announce(.editorClosed(.success("Other words")))]))
    board.perform("save")
    #expect(try box.task(1).summary.description == "Other words")
  }

  @Test func settingsAddsAProjectAndKeepsTheTheme() throws {
    var board = BoardDriver(box)
    board.perform("settings")
    try board.see("‹ Settings", " O  Orbit", "1 open", transitVersion, "Follow System")
    board.perform("add-project")
    board.type("Atlas")
    board.perform("next-field")
    board.type("M")
    board.perform("next-field")
    try board.see("#5FD787")
    board.type("#12")
    board.perform("submit")
    try board.see("is not #RRGGBB", "Atlas")
    board.type("3abc")
    board.perform("submit")
    try board.see("▸  A  Atlas", "0 open")
    #expect(try box.workspace.projects.active().first?.color.text == "#123ABC")
    board.perform("bottom", "up", "right", "right")
    #expect(BoardDriver(box).app.context.palette.theme == .light)
  }

  @Test func theProjectFormEditsEveryFieldAndPicksASwatch() throws {
    var board = BoardDriver(box)
    board.perform("settings", "change-setting")
    board.type("al")
    board.perform("next-field")
    board.type("!")
    board.perform("next-field")
    board.press(.right, .right, .left)
    try board.see(ProjectColor.palette[1].text)
    board.perform("next-field")
    board.type("git@example.com:me/orbit.git")
    board.perform("submit")
    let project = try #require(try box.workspace.projects.active().first)
    #expect(
      [project.name, project.description, project.repository] == [
        "Orbital", "About Orbit!", "git@example.com:me/orbit.git",
      ])
    #expect(project.color == ProjectColor.palette[1])

    // A swatch is four cells wide, and the tick stands on the chosen one.
    board.perform("change-setting")
    try board.click("✓", offset: 12)
    board.perform("submit")
    #expect(try box.workspace.projects.active().first?.color == ProjectColor.palette[4])
  }
}
