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
    board.press("n", " ", .tab, "r", .tab, "c", .tab)
    board.type("one")
    board.press(.enter)
    board.type("two")
    board.press(.control("s"))
    try board.see("The name cannot be blank", "▸ ● Rune", "two")
    board.type("Tidy")
    board.press(.enter)
    let added = try box.workspace.tasks.detail(.number(3))
    #expect(board.selected == added.task.summary)
    #expect(added.project.name == "Rune")
    #expect(added.task.summary.type == .chore)
    #expect([added.task.summary.name, added.task.summary.description] == ["Tidy", "one\ntwo"])
  }

  @Test func theAddPopupGuessesTheProject() throws {
    for project in ["Harbor", "Rune"] { try box.seed("Task", project: project) }
    var board = BoardDriver(box)
    board.press("n", "x", .tab, "r", .enter, "n")
    try board.see("New task", "▸ ● Rune")
    board.press(.escape)
    let orbit = try box.task(1).summary.projectID
    board.send(.replies([.updateFeatures { $0.addTask.checkoutProject = orbit }]))
    board.press("n")
    try board.see("▸ ● Orbit")
    board.press(.escape, "f", " ", .enter, "n")
    try board.see("New task", "▸ ● Harbor")
  }

  @Test func theEditFormChangesEveryField() throws {
    let other = try box.seed("Other", .done, project: "Rune")
    var board = BoardDriver(box)
    board.press("e")
    board.type(" it")
    board.press(.tab, .control("w"))
    board.press(.tab, "b", .tab, "r", .tab, .end)
    board.press(.tab, .tab, .tab, .tab)
    board.press(.tab, .control("x"), .tab, .control("u"))
    board.type("new")
    board.press(.tab)
    board.type("agent.name")
    board.press(.tab, "x", .enter)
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
    board.press("n", "A", .tab, .tab, .tab, .tab, "h", .tab)
    try board.see("Beta", "↓/↑ offers")
    board.press(.down, .tab, "u", .down, ",", .down, .tab)
    board.type("tomorow")
    board.press(.enter)
    try board.see("Did you mean", "\"tomorrow\"?")
    board.press(.control("u"))
    board.type("2030-01-02")
    board.press(.enter)
    #expect(
      try box.task(2).metadata == ["priority": "high", "milestone": "Beta", "labels": "ui, api", "due": "2030-01-02"])

    board.press("j", "e")
    try board.see("api, ui", "│ due ", "someday")
    board.press(.tab, .tab, .tab, .tab, .tab, .tab, .control("u"), .tab, .control("w"), .enter)
    #expect(try box.task(1).metadata == ["ci.build": "1", "git.branch": "old", "labels": "api", "due": "someday"])
  }

  @Test func aFormSavesOnlyWhatThePersonChanged() throws {
    var board = BoardDriver(box)
    board.press("e", "!")
    try board.elsewhere { try $0.edit(1, TaskEdit(status: .done)) }
    board.press(.enter)
    #expect(try box.task(1).summary.name == "Launch!")
    #expect(try box.task(1).summary.status == .done)
  }

  @Test(arguments: [(Key.character("m"), "Launch!"), ("t", "Theirs")])
  func aClashAsksWhichToKeep(key: Key, name: String) throws {
    var board = BoardDriver(box)
    board.press("e", "!", .tab, .tab, "b")
    try board.elsewhere { try $0.edit(1, TaskEdit(name: "Theirs")) }
    board.press(.enter)
    try board.see("Changed by someone else", "Keep mine")
    board.press(key)
    #expect(board.front == .board)
    #expect(try box.task(1).summary.name == name)
    #expect(try box.task(1).summary.type == .bug)
  }

  @Test func anUntouchedFormWritesNothingAndAChangedOneAsks() throws {
    try box.workspace.projects.update(.name("Orbit"), ProjectEdit(color: "#101010"), by: me)
    let journal = try box.bytes(of: box.journal)
    var board = BoardDriver(box)
    board.press("e", .enter, ",", .enter)
    try board.see("Edit project", "#101010")
    board.press(.enter, "q", "e", "!", .escape)
    try board.see("Discard changes?")
    board.press("n", "?")
    try board.see("Launch!?")
    board.press(.alt("y"))
    try board.see("Discard changes?")
    board.press("y")
    #expect(board.front == .board)
    #expect(try box.bytes(of: box.journal) == journal)
  }

  @Test func theLongTextGoesToTheEditorAndBack() throws {
    var board = BoardDriver(box)
    board.press("e", .control("g"))
    guard case .openEditor("First words") = board.effects.last else { throw TestFailure("No editor: \(board.effects)") }
    board.send(.replies([.announce(.editorClosed(.success("Other words")))]))
    board.press(.control("s"))
    #expect(try box.task(1).summary.description == "Other words")
  }

  @Test func settingsAddsAProjectAndKeepsTheTheme() throws {
    var board = BoardDriver(box)
    board.press(",")
    try board.see("‹ Settings", " O  Orbit", "1 open", transitVersion, "Follow System")
    board.press("n")
    board.type("Atlas")
    board.press(.tab, "M", .tab)
    try board.see("#5FD787")
    board.type("#12")
    board.press(.enter)
    try board.see("is not #RRGGBB", "Atlas")
    board.type("3abc")
    board.press(.enter)
    try board.see("▸  A  Atlas", "0 open")
    #expect(try box.workspace.projects.active().first?.color.text == "#123ABC")
    board.press("G", "k", "l", "l")
    #expect(BoardDriver(box).app.context.palette.theme == .light)
  }

  @Test func theProjectFormEditsEveryFieldAndPicksASwatch() throws {
    var board = BoardDriver(box)
    board.press(",", .enter)
    board.type("al")
    board.press(.tab, "!", .tab, .right, .right, .left)
    try board.see(ProjectColor.palette[1].text)
    board.press(.tab)
    board.type("git@example.com:me/orbit.git")
    board.press(.enter)
    let project = try #require(try box.workspace.projects.active().first)
    #expect(
      [project.name, project.description, project.repository] == [
        "Orbital", "About Orbit!", "git@example.com:me/orbit.git",
      ])
    #expect(project.color == ProjectColor.palette[1])

    // A swatch is four cells wide, and the tick stands on the chosen one.
    board.press(.enter)
    try board.click("✓", offset: 12)
    board.press(.enter)
    #expect(try box.workspace.projects.active().first?.color == ProjectColor.palette[4])
  }
}
