import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitInterchange

struct PlanTests {
  private func task(_ metadata: [String: String]) -> TaskSummary {
    var task = TaskSummary(id: UUID(), name: "Task", projectID: UUID(), created: noon)
    task.metadata = metadata
    return task
  }

  @Test(arguments: [
    (Priority.urgent, "Urgent highest CRITICAL blocker P0 0"), (.high, "High major H p1 1"),
    (.medium, "Medium normal M P2 2"),
    (.low, "Low minor lowest trivial L P3 P4 3 4"),
  ])
  func storedPrioritiesAreReadLoosely(priority: Priority, words: String) {
    for word in words.split(separator: " ") { #expect(task(["priority": " \(word)"]).chosenPriority == priority) }
  }

  @Test func aValueThatCannotBeReadIsKeptAndCountsAsNotSet() {
    let odd = task(["priority": "No priority", "due": "soon", "labels": " , ", "milestone": " "])
    #expect(odd.priority == .medium)
    #expect(odd.due(in: .utc) == nil)
    #expect(odd.labels.isEmpty)
    #expect(odd.milestone == nil)
    #expect(odd.otherMetadata == odd.metadata)

    let planned = task([
      "priority": "H", "due": "2026-02-09T03:00:00Z", "labels": "ui,API, Ui", "milestone": "Beta", "a": "b",
    ])
    #expect(planned.labels == ["ui", "API"])
    #expect(planned.due(in: Zone { _ in -5 * 3600 })?.text == "2026-02-08")
    #expect(planned.otherMetadata == ["a": "b"])
  }

  /// The present is noon on Sunday 8 February 2026.
  @Test(arguments: [
    ("2026-01-31", "01-31T00:00", "01-31T00:00"), ("Today", "02-08T00:00", "02-08T00:00"),
    ("yesterday", "02-07T00:00", "02-07T00:00"), ("tomorrow", "02-09T00:00", "02-09T00:00"),
    ("fri", "02-06T00:00", "02-13T00:00"), ("Sunday", "02-08T00:00", "02-08T00:00"),
    ("14:30", "02-07T14:30", "02-08T14:30"), ("9am", "02-08T09:00", "02-09T09:00"),
    ("12:05am", "02-08T00:05", "02-09T00:05"),
    ("90m", "02-08T10:30", "02-08T13:30"), ("2h", "02-08T10:00", "02-08T14:00"), ("7d", "02-01T12:00", "02-15T12:00"),
    ("3w", "01-18T12:00", "03-01T12:00"),
  ])
  func aTimeLooksBackOrAhead(text: String, back: String, ahead: String) throws {
    let when = When(now: noon, zone: .utc)
    #expect(try when.moment(text, looking: .back).text == "2026-\(back):00Z")
    #expect(try when.moment(text, looking: .ahead).text == "2026-\(ahead):00Z")
    #expect(try when.day(text, looking: .ahead).text == "2026-\(ahead.prefix(5))")
  }

  @Test(arguments: [
    ("tomorow", "tomorrow"), ("fridya", "friday"), ("90", "90d"), ("3weeks", "3w"), ("2026-02-30", nil), ("25:00", nil),
    ("-3d", nil), ("99999999999999999w", nil), ("", nil),
  ])
  func aWrongTimeIsNamedWithItsNearMatch(text: String, meant: String?) throws {
    let error = try #require(refusal { try When(now: noon, zone: .utc).moment(text, looking: .back) })
    #expect(error.message.hasPrefix("\(text.quoted) is not a date"))
    #expect(error.message.hasSuffix(meant.map { "Did you mean \($0.quoted)?" } ?? "3w."))
  }

  @Test func aChecklistCountsOnlyRealItems() throws {
    let text = "- [x] one\r\n- [ ] fix a[x]\n  1. [X] nested\n\n```\n- [ ] code\n```\n[ ] no list\n\n* [ ] last"
    let box = try Sandbox()
    #expect(try box.seed("Task", description: text).summary.checklist == Progress(done: 2, total: 4))
  }

  @Test func aMilestoneCountsDoneOfAllButTheAbandoned() throws {
    let box = try Sandbox()
    for (status, name) in [
      (Status.done, "Beta"), (.done, "beta"), (.spec, "Beta"), (.abandoned, "Beta"), (.idea, "Alpha"),
    ] {
      try box.seed("Task", status, metadata: ["milestone": name], hoursAgo: 500)
    }
    try box.seed("Task", project: "Rune", metadata: ["milestone": "Beta"])
    let rows = try box.workspace.tasks.milestones().map {
      "\($0.project.name) \($0.milestone.name) \($0.progress.text)"
    }
    #expect(rows == ["Orbit Alpha 0/1", "Orbit Beta 2/3", "Rune Beta 0/1"])
  }

  @Test func anImportedTaskHasItsSourcesDatesWhateverNumbersIt() throws {
    let box = try Sandbox { noon }
    try box.workspace.settings.update { $0.remote = "/nowhere" }
    var importer = Importer(zone: .utc, now: noon, user: me.author)
    importer.project = .name("Inbox")
    let table =
      "name,status,created,updated\nStale,Backlog,2025-01-01,2025-02-01\nLively,Backlog,2025-01-01,2026-02-07\n"
    try box.workspace.transfer.add(importer.plan(.file(Array(table.utf8))).batch, by: me)
    _ = try box.workspace.sync.forgetRemote()
    #expect(
      try box.tasks().map { "\($0.label) \($0.changed.text.prefix(10))" } == ["T-1 2025-02-01", "T-2 2026-02-07"])
  }
}
