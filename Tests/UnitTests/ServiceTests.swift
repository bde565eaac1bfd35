import TestSupport
import Testing
import TransitCore
import TransitPresentation
import TransitServices
import TransitSync
import TransitWorkspace

struct ServiceTests {
  private let box: Sandbox
  private var tasks: TaskService { box.workspace.tasks }
  private var projects: ProjectService { box.workspace.projects }

  init() throws { box = try Sandbox() }

  @Test func projectsAreTrimmedUniqueAndEditable() throws {
    let beta = try projects.create(ProjectEdit(name: "  Beta ", description: "Second"), by: me).project
    #expect(beta.name == "Beta")
    #expect(refusal { try projects.create(ProjectEdit(name: "bEtA", description: "Again"), by: me) }?.field == .name)
    #expect(
      refusal { try projects.create(ProjectEdit(name: "Gamma", description: " "), by: me) }?.field == .description)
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
    let moved = try tasks.update(.number(1), TaskEdit(project: .name(" b ")), by: me).after
    #expect(moved.project.name == "B" && moved.task.summary.created == first.summary.created)
    #expect(moved.task.metadata == ["anything goes": "yes"] && moved.task.summary.status == .idea)
  }

  @Test func settingTheSameStatusWritesNothing() throws {
    let done = try box.seed("Old", .done, hoursAgo: 24 * 7)
    let journal = try box.bytes(of: box.journal)
    #expect(try tasks.update(.number(1), TaskEdit(status: .done), by: me).after.task == done)
    #expect(try box.bytes(of: box.journal) == journal)
    let abandoned = try tasks.update(.number(1), TaskEdit(status: .abandoned), by: me).after.task
    #expect(abandoned.summary.finished > done.summary.finished && abandoned.abandonedFrom == .done)
    #expect(try tasks.restore(.number(1), by: me).after.task.summary.standing.completed == nil)
    #expect(try box.task(1).summary.status == .idea)
    #expect(refusal { try tasks.restore(.number(1), by: me) }?.code == .statusConflict)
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
    let step = try #require(UndoStep(try tasks.update(.number(1), TaskEdit(status: .spec), by: me)))
    try tasks.update(.number(1), TaskEdit(name: "Renamed"), by: agent)
    let undone = try tasks.revert(step, own: [step.changeID], by: me)
    #expect(
      undone.after.task.summary.standing == before.summary.standing && undone.after.task.summary.name == "Renamed")
    #expect(undone.after.task.path == before.path)
    let redo = try #require(UndoStep(undone))
    try tasks.update(.number(1), TaskEdit(status: .planning), by: agent)
    #expect(
      refusal { try tasks.revert(redo, own: [step.changeID, redo.changeID], by: me) }?.shellHint.contains("builder")
        == true)
    #expect(try box.task(1).summary.status == .planning)
  }

  @Test func aTaskThatArrivesBeforeItsProjectShowsLater() throws {
    let source = try Sandbox()
    let task = try source.seed("Early")
    let project = try source.workspace.store.read { try $0.changes(ofProject: task.summary.projectID) }
    for (changes, count) in [(task.changes, 0), (project, 1)] {
      try box.workspace.store.write { transaction in
        for change in changes { transaction.stage(change, isPulled: true) }
      }
      #expect(try box.tasks().count == count && tasks.overview().tasks.count == count)
    }
  }

  @Test func credentialsAreNeverPrinted() throws {
    #expect(try RemoteAddress("https://me:s3cr@t@example.com/x.git").description == "https://***@example.com/x.git")
    #expect(try RemoteAddress("https://token@example.com/x.git").description == "https://***@example.com/x.git")
    #expect(try RemoteAddress("ssh://git@example.com/x.git").description == "ssh://git@example.com/x.git")
  }

  @Test func theMonitorBacksOffWithinThePromisedTime() {
    #expect((1...5).map { ConnectivityMonitor.interval(after: .offline, count: $0) } == [2000, 4000, 8000, 8000, 8000])
    #expect(
      ConnectivityMonitor.interval(after: .offline, count: 99) + ConnectivityMonitor.interval(after: nil, count: 0)
        < 20_000)
    #expect(ConnectivityMonitor.interval(after: .refused, count: 99) == 300_000)
  }
}
