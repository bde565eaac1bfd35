import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// Two machines that share T-1. Writes through `seed` and `edit` stay local until a test syncs.
struct SyncTests {
  private let origin: Origin
  private let a: Sandbox
  private let b: Sandbox

  init() throws {
    origin = try Origin()
    a = try origin.machine()
    try a.seed("Shared")
    try a.transit("sync")
    b = try origin.machine()
  }

  private func edit(_ box: Sandbox, _ edit: TaskEdit) throws {
    try box.workspace.tasks.update(.number(1), edit, by: .user("me"))
  }
  private func labels(_ box: Sandbox) throws -> [String] { try box.tasks().map { "\($0.label) \($0.name)" } }

  @Test func offlineCreatesGetDifferentNumbersInCreationOrder() throws {
    try origin.takeAway()
    let waiting = try a.json("add", "A one")
    try a.transit("add", "A two")
    try b.transit("add", "B one")
    #expect(waiting["displayId"] == .null)
    let prefix = String(try #require(waiting["taskId"].string).prefix(8))
    #expect(try a.transit("move", prefix, "spec").hasPrefix("T-• \(prefix) moved"))
    let failed = try a.run(["sync", "--json"])
    #expect(failed.status == 3)
    #expect(try failed.json["error"] == "SYNC_ERROR")
    #expect(try a.json("sync", "status")["state"] == "offline")
    #expect(try a.json("sync", "status")["waitingChanges"] == 3)
    try origin.bringBack()
    try converge(a, b)
    #expect(try a.tasks() == b.tasks())
    #expect(try a.tasks().map(\.number) == [1, 2, 3, 4])
    #expect(try a.tasks().map(\.name).filter { $0.hasPrefix("A") } == ["A one", "A two"])
  }

  @Test func aCreateWaitsForItsNumberAndOtherWritesArePushedBehind() throws {
    let created = try a.json("add", "Numbered")
    try eventually("the number") { try a.tasks().last?.number == 2 }
    // On a machine too busy for the three seconds, the create rightly comes back waiting, and leaves this mark.
    #expect(created["displayId"] == (FileSystem.exists(a.home + "/sync/stalled") ? .null : 2))
    let waiter = try Server([Sandbox.binary, "wait", "1", "--until", "done"], in: b)
    try a.transit("move", "1", "done")
    try eventually("the other machine to see it") { waiter.exitStatus == 0 }
  }

  @Test func editsMergeByFieldAndByMetadataKey() throws {
    try edit(a, TaskEdit(name: "Renamed", metadata: ["a": "1", "both": "early"], comment: "From A"))
    try edit(b, TaskEdit(status: .done, metadata: ["b": "2", "both": "late"], comment: "From B"))
    try b.workspace.projects.update(.name("Orbit"), ProjectEdit(isArchived: true), by: .user("me"))
    try b.workspace.settings.update { $0.theme = "dark" }
    try converge(a, b)
    let task = try a.task(1)
    #expect(try task == b.task(1))
    #expect(task.summary.name == "Renamed")
    #expect(task.summary.status == .done)
    #expect(task.comments.count == 2)
    #expect(task.metadata == ["a": "1", "b": "2", "both": "late"])
    #expect(task.summary.standing.completed != nil)
    #expect(try a.workspace.projects.active().isEmpty)
    #expect(try a.workspace.settings.load().theme == nil)
  }

  @Test func anUntouchedMachineDoesNotReopenAClosedTask() throws {
    try edit(a, TaskEdit(status: .done))
    try converge(a, b)
    #expect(try [a, b].map { try $0.task(1).summary.status } == [.done, .done])
  }

  @Test func aLaterEditWinsWhateverTheClocksSay() throws {
    let ahead = try origin.machine { Timestamp.current().adding(milliseconds: Timestamp.day) }
    try edit(ahead, TaskEdit(name: "From the future", status: .done))
    try converge(ahead, a)
    #expect(try Board(tasks: a.workspace.tasks.overview().tasks, now: .current())[.finished].count == 1)
    try edit(a, TaskEdit(name: "Later"))
    try converge(a, ahead)
    #expect(try labels(ahead) == ["T-1 Later"])
  }

  @Test func aNewMachineAddsExactlyItsOwnTask() throws {
    let c = try origin.machine()
    try c.seed("New")
    try converge(c, a)
    #expect(try labels(c) == ["T-1 Shared", "T-2 New"])
    #expect(try labels(a) == labels(c))
  }

  @Test func joiningReplacesOnlyTheNumbersThatAreTaken() throws {
    let c = try Sandbox()
    for name in ["Clashes", "Keeps"] { try c.seed(name) }
    #expect(try c.transit("sync", "setup", origin.path).contains("T-1 → T-3  Clashes"))
    try converge(c, a)
    #expect(try labels(a) == ["T-1 Shared", "T-2 Keeps", "T-3 Clashes"])
    #expect(try labels(c) == labels(a))
    #expect(try a.transit("show", "3").contains("Renumbered from T-1 to T-3"))
    #expect(
      try a.intent("create-task", ["project": "orbit", "name": "X", "type": "bug"])["error"] == "AMBIGUOUS_PROJECT")
  }

  @Test func aJoinNeverChangesASharedNumberThatWasReplacedLocally() throws {
    let c = try Sandbox()
    try c.seed("Local")
    try c.transit("import", c.write("export.json", a.transit("export")))
    #expect(try labels(c) == ["T-1 Local", "T-2 Shared"])
    try c.transit("sync", "setup", origin.path)
    try converge(c, a)
    #expect(try labels(a) == ["T-1 Shared", "T-3 Local"])
    #expect(try labels(c) == labels(a))
  }

  @Test func aJournalFromABackupIsComparedAnew() throws {
    try a.shell("cp home/journal.jsonl backup").succeeded()
    try edit(a, TaskEdit(name: "AAAA"))
    try a.transit("sync")
    try a.shell("cp backup home/journal.jsonl && rm -r home/cache").succeeded()
    try edit(a, TaskEdit(name: "BBBB"))
    try converge(a, b)
    #expect(try a.task(1) == b.task(1))
    #expect(try a.task(1).changes.count == 4)
  }

  @Test func aRepairTakesTheRemotesCopyOfADamagedLine() throws {
    try edit(a, TaskEdit(comment: "pay 100"))
    try a.transit("sync")
    try a.shell("sed -i 's/pay 100/pay 900/' home/journal.jsonl; echo '{oops' > home/settings.json").succeeded()
    try a.transit("doctor", "--repair")
    try converge(a, b)
    #expect(try [a, b].map { try $0.task(1).comments.map(\.text) } == [["pay 100"], ["pay 100"]])
  }

  @Test func aCopiedDataFolderIsJustAnotherMachine() throws {
    let copy = try Sandbox()
    try a.seed("Waiting in both")
    try copy.shell(#"cp -a "$1" home"#, a.home).succeeded()
    try a.seed("On A")
    try copy.seed("On the copy")
    try converge(a, copy)
    #expect(try labels(copy) == ["T-1 Shared", "T-2 Waiting in both", "T-3 On A", "T-4 On the copy"])
    #expect(try a.tasks() == copy.tasks())
  }

  @Test func aCounterThatIsBehindSkipsNumbersInUse() throws {
    try origin.tamper(#"echo '{"format":1,"lastNumber":0,"future":"kept"}' > transit.json"#)
    try b.seed("Next")
    try b.transit("sync")
    #expect(try labels(b) == ["T-1 Shared", "T-2 Next"])
    #expect(
      try JSON(parsing: origin.git("show transit:transit.json")) == ["format": 2, "lastNumber": 2, "future": "kept"])
  }

  @Test(arguments: [
    ("truncate -s -9 $(find changes -type f | head -1)", "cut short"),
    ("sed -i '2i <<<<<<< HEAD' $(find changes -type f | head -1)", "is damaged"),
    (#"echo '{"format":3}' > transit.json"#, "Upgrade Transit"),
  ])
  func aDamagedOrNewerRemoteIsNamedAndLocalWorkGoesOn(script: String, cause: String) throws {
    try origin.tamper(script)
    try a.seed("Local")
    let result = try a.run(["sync"])
    #expect(result.status == 3)
    #expect(result.errors.contains(cause))
    #expect(try labels(a) == ["T-1 Shared", "T-• Local"])
    #expect(try a.json("sync", "status")["state"] == "error")
    try origin.tamper("git checkout -q HEAD~ -- .")
    try converge(a, b)
    #expect(try labels(b) == ["T-1 Shared", "T-2 Local"])
  }

  @Test(arguments: ["branch -D transit", "branch -f transit transit~"]) func whatTheRemoteLostIsPublishedAgain(
    command: String
  ) throws {
    try a.seed("Second")
    try converge(a, b)
    try origin.git(command)
    try b.transit("sync")
    #expect(try labels(origin.machine()) == ["T-1 Shared", "T-2 Second"])
    #expect(try labels(b) == labels(a))
  }

  @Test func offMeansThatTheRemoteIsNotContacted() throws {
    try a.transit("sync", "off")
    let traced = try a.shell("strace -f -e trace=execve transit add Quiet").succeeded()
    #expect(traced.text.hasPrefix("Added T-•"))
    #expect(traced.errors.split(separator: "execve(").count == 1)
    #expect(try a.run(["sync"]).status == 3)
    #expect(try a.json("sync", "on")["state"] == "synced")
    #expect(try labels(a) == ["T-1 Shared", "T-2 Quiet"])
  }

  @Test func forgettingTheRemoteNumbersTheWaitingTasks() throws {
    try a.seed("Waiting")
    try a.transit("sync", "forget")
    #expect(try labels(a) == ["T-1 Shared", "T-2 Waiting"])
    #expect(try a.json("add", "Alone")["displayId"] == 3)
  }

  @Test func unknownKeysSurviveEditsAndSync() throws {
    let future: JSON = [
      "id": JSON(UUID()), "clock": 5, "at": "2026-01-01T00:00:00.000Z", "by": "me", "task": JSON(try a.task(1).id),
      "set": ["estimate": .number("1.50")], "signature": ["v": 2],
    ]
    try a.store.write { $0.stage(try Change(json: future), isPulled: false) }
    try edit(a, TaskEdit(name: "Edited"))
    try converge(a, b)
    #expect(try b.transit("export").contains(future.text))
  }

  @Test func aThousandWaitingTasksAreNumberedInOnePush() throws {
    try a.transit("sync", "off")
    try a.transit("import", a.write("many.csv", "name\n" + (1...1000).map { "Task \($0)\n" }.joined()))
    let before = try origin.git("rev-parse transit")
    try a.transit("sync", "on")
    #expect(try origin.git("rev-parse transit~") == before)
    #expect(try Array(labels(a).dropFirst()) == (1...1000).map { "T-\($0 + 1) Task \($0)" })
  }

  @Test func fourMachinesCreatingAtOnceAgree() throws {
    let machines = [a, b, try origin.machine(), try origin.machine()]
    let told = try together(4) { index in try (0..<25).map { try machines[index].json("add", "Task \(index).\($0)") } }
      .joined()
    try converge(machines[0], machines[1], machines[2], machines[3])
    let tasks = try a.tasks()
    #expect(tasks.compactMap(\.number) == Array(1...101))
    #expect(Set(tasks.map(\.name)).count == 101)
    #expect(try machines.allSatisfy { try $0.tasks() == tasks })
    #expect(
      told.allSatisfy { receipt in receipt["displayId"].int.map { tasks[$0 - 1].id == receipt["taskId"].uuid } ?? true }
    )
  }
}
