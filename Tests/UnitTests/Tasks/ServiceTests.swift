import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitPresentation
import TransitSync

struct ServiceTests {
  private let box: Sandbox
  private var tasks: TaskService { box.workspace.tasks }
  private var projects: ProjectService { box.workspace.projects }

  init() throws { box = try Sandbox() }

  @Test func projectsAreTrimmedUniqueAndEditable() throws {
    let beta = try projects.create(ProjectEdit(name: "  Beta ", description: "Second"), by: me).project
    #expect(beta.name == "Beta")
    #expect(refusal { try projects.create(ProjectEdit(name: "bEtA", description: "Again"), by: me) }?.field == .name)
    #expect(try projects.create(ProjectEdit(name: "Delta", description: " "), by: me).project.description == "Delta")
    #expect(try projects.create(ProjectEdit(name: "Gamma", description: "Third"), by: me).project.color != beta.color)
    let edit = ProjectEdit(name: "BETA", description: "New", color: "#101010", repository: "git@example.com:me/b.git")
    let after = try projects.update(.id(beta.id), edit, by: me).project
    #expect(
      [after.name, after.description, after.color.text, after.repository] == [
        edit.name, edit.description, edit.color, edit.repository,
      ])
  }

  @Test func oneCounterNumbersAllProjectsAndTasksCanChangeProject() throws {
    let first = try box.seed("First", project: "A", metadata: ["anything goes": "yes"])
    #expect([first.summary.number, try box.seed("Second", project: "B").summary.number] == [1, 2])
    let moved = try tasks.update(.number(1), TaskEdit(project: .name(" b ")), by: me).after.detail()
    #expect(moved.project.name == "B")
    #expect(moved.task.summary.created == first.summary.created)
    #expect(moved.task.metadata == ["anything goes": "yes"])
    #expect(moved.task.summary.status == .idea)
  }

  @Test func settingTheSameStatusWritesNothing() throws {
    let done = try box.seed("Old", .done, hoursAgo: 24 * 7)
    let journal = try box.bytes(of: box.journal)
    #expect(try tasks.update(.number(1), TaskEdit(status: .done), by: me).after.detail().task == done)
    #expect(try box.bytes(of: box.journal) == journal)
    let abandoned = try tasks.update(.number(1), TaskEdit(status: .abandoned), by: me).after.detail().task
    #expect(abandoned.summary.finished > done.summary.finished)
    #expect(abandoned.abandonedFrom == .done)
    #expect(try tasks.restore(.named([.number(1)]), by: me)[0].after.summary.standing.completed == nil)
    #expect(try box.task(1).summary.status == .idea)
    #expect(refusal { try tasks.restore(.named([.number(1)]), by: me) }?.code == .statusConflict)
  }

  @Test func anUpdateIsAllOrNothing() throws {
    let before = try box.seed("Name")
    let tooMany = Dictionary(uniqueKeysWithValues: (0...256).map { ("k\($0)", String?("v")) })
    for edit in [
      TaskEdit(name: "New", project: .name("Nowhere")), TaskEdit(name: "New", metadata: tooMany),
      TaskEdit(status: .done, comment: " "),
    ] {
      #expect(refusal { try tasks.update(.number(1), edit, by: me) } != nil)
    }
    #expect(try box.task(1) == before)
  }

  @Test func undoRestoresDatesAndNeverOverwritesSomeoneElse() throws {
    let before = try box.seed("Task", .done, hoursAgo: 5)
    let step = try #require(UndoStep([try tasks.update(.number(1), TaskEdit(status: .spec), by: me)]))
    try tasks.update(.number(1), TaskEdit(name: "Renamed"), by: agent)
    let undone = try tasks.revert(step, own: step.changeIDs, by: me)[0]
    #expect(undone.after.summary.standing == before.summary.standing)
    #expect(undone.after.summary.name == "Renamed")
    #expect(try undone.after.detail().task.path == before.path)
    let redo = try #require(UndoStep([undone]))
    try tasks.update(.number(1), TaskEdit(status: .planning), by: agent)
    #expect(
      refusal { try tasks.revert(redo, own: step.changeIDs.union(redo.changeIDs), by: me) }?.shellHint.contains(
        "builder")
        == true)
    #expect(try box.task(1).summary.status == .planning)
  }

  @Test func anUndoIsRefusedAsTheSameEditIs() throws {
    try box.seed("Task", project: "Old")
    try box.seed("Other", project: "New")
    let step = try #require(UndoStep([try tasks.update(.number(1), TaskEdit(project: .name("New")), by: me)]))
    try projects.update(.name("Old"), ProjectEdit(isArchived: true), by: me)
    #expect(
      refusal { try tasks.update(.number(1), TaskEdit(project: .name("Old")), by: me) } == .projectArchived("Old"))
    #expect(refusal { try tasks.revert(step, own: step.changeIDs, by: me) } == .projectArchived("Old"))
    #expect(try tasks.detail(.number(1)).project.name == "New")
  }

  @Test func manyTasksChangeAsOneAndComeBackAsOne() throws {
    let before = try [box.seed("One"), box.seed("Two", .done, hoursAgo: 900), box.seed("Three")].map(\.summary)
    try FileSystem.remove(box.home + "/cache")
    let updates = [1, 2, 3].map { TaskUpdate(.number($0), TaskEdit(status: .spec)) }
    let bad = TaskUpdate(.number(3), TaskEdit(name: " "))
    #expect(refusal { try tasks.update(updates + [bad], by: me) }?.field == .name)
    #expect(try box.tasks() == before)
    let outcomes = try tasks.update(updates + [TaskUpdate(.id(before[0].id), TaskEdit(status: .done))], by: me)
    #expect(outcomes.map(\.before.status) == [.idea, .done, .idea, .spec])
    #expect(try box.tasks().map(\.status) == [.done, .spec, .spec])
    let step = try #require(UndoStep(outcomes))
    _ = try tasks.revert(step, own: step.changeIDs, by: me)
    #expect(try box.tasks() == before)
  }

  @Test(arguments: Status.allCases) func aTaskIsAbandonedFromEveryStatusAndRestoredToIdea(status: Status) throws {
    try box.seed("Task", status)
    let abandoned = try tasks.update(.number(1), TaskEdit(status: .abandoned), by: me).after.detail().task
    #expect(abandoned.summary.status == .abandoned)
    #expect(abandoned.summary.standing.completed != nil)
    #expect(abandoned.abandonedFrom == (status == .abandoned ? .idea : status))
    #expect(try tasks.restore(.named([.number(1)]), by: me)[0].after.summary.status == .idea)
  }

  @Test func aTaskThatArrivesBeforeItsProjectShowsLater() throws {
    let source = try Sandbox()
    let task = try source.seed("Early")
    let project = try source.store.read { try $0.changes(ofProject: task.summary.projectID) }
    for (changes, count) in [(task.changes, 0), (project, 1)] {
      try box.store.write { transaction in
        for change in changes { transaction.stage(change, isPulled: true) }
      }
      #expect(try box.tasks().count == count)
      #expect(try tasks.overview().tasks.count == count)
    }
  }

  @Test func credentialsAreNeverPrinted() throws {
    #expect(try RemoteAddress("https://me:s3cr@t@example.com/x.git").description == "https://***@example.com/x.git")
    #expect(try RemoteAddress("https://token@example.com/x.git").description == "https://***@example.com/x.git")
    #expect(try RemoteAddress("ssh://git@example.com/x.git").description == "ssh://git@example.com/x.git")
  }

}
