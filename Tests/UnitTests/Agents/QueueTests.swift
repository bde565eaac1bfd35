import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct QueueTests {
  private let clock: Shared<Timestamp> = Shared(noon)
  private let box: Sandbox

  init() throws { box = try Sandbox { [clock] in clock.value } }

  private func pass(minutes: Int) { clock.update { $0 = $0.adding(milliseconds: minutes * 60_000) } }

  private func state(_ number: Int) throws -> AgentState? { try box.task(number).summary.agentState(at: clock.value) }

  @Test func claimsGoByPriorityThenDueDayThenTheLongestQueued() throws {
    for metadata in [
      [:], [:], ["due": "2026-03-01"], ["priority": "high"], ["priority": "low"], ["priority": "urgent"],
    ] {
      try box.seed("Task", metadata: metadata)
    }
    for number in [5, 2, 1, 3, 4] {
      try box.respond(.queue, number)
      pass(minutes: 1)
    }
    #expect(try (0..<6).map { try box.claim(as: "agent\($0)") } == [4, 3, 2, 1, 5, nil])
    #expect(try box.task(4).summary.status == .inProgress)
  }

  @Test func aHandoffOrAnArchivedProjectsTaskIsNeverInTheQueue() throws {
    try box.seed("Spec", .readyForImplementation)
    try box.seed("Queued, then handed over")
    try box.seed("Shelved", project: "Rune")
    #expect(refusal { try box.respond(.queue, 2, 1) }?.code == .statusConflict)
    #expect(try box.task(2).summary.work.queue == nil)
    try box.respond(.queue, 2, 3)
    try box.edit(2, TaskEdit(status: .readyForImplementation))
    try box.workspace.projects.update(.name("Rune"), ProjectEdit(isArchived: true), by: me)
    #expect(try box.claim(as: "codex") == nil)
  }

  @Test func whatComesTooLateNamesWhoWasFirstAndWritesNothing() throws {
    try box.seed("Held")
    try box.seed("Finished", .done)
    try box.claim(1, as: "codex-mcp-client")
    let journal = try box.bytes(of: box.journal)
    let late: [(String, () throws -> Void)] = [
      ("held by codex on desk", { try box.claim(1, as: "claude") }),
      ("held by codex", { try box.ask("Why?", on: 1, as: "claude") }),
      ("done already", { try box.claim(2, as: "claude") }),
      ("nothing to approve or send back", { try box.respond(.approve, 1) }),
      ("no open question", { try box.respond(.answer, 1, text: "Yes") }),
      ("Release it first", { try box.respond(.queue, 1) }),
    ]
    for (words, step) in late {
      let error = try #require(refusal(step))
      #expect(error.code == .statusConflict)
      #expect(error.message.contains(words), "\(error)")
    }
    #expect(try box.bytes(of: box.journal) == journal)
  }

  @Test func anAgentsStateIsDerived() throws {
    try box.seed("Task")
    try box.edit(1, TaskEdit(status: .inProgress))
    #expect(try state(1) == .working)
    pass(minutes: 30)
    #expect(try state(1) == .quiet)
    try box.ask("Which?", choices: ["Nightly", "On merge"], on: 1, as: "builder")
    pass(minutes: 600)
    #expect(try state(1) == .asking)
    try box.respond(.answer, 1, text: "2")
    #expect(try state(1) == .working)
    #expect(try box.task(1).comments.map(\.text) == ["Which?\n1. Nightly\n2. On merge", "On merge"])
    try box.handOver(1, as: "builder")
    pass(minutes: 600)
    #expect(try state(1) == .waiting)
  }

  @Test(arguments: [
    (Status.readyForReview, ResponseAction.approve, Status.done), (.readyForReview, .sendBack, .inProgress),
    (.readyForImplementation, .approve, .inProgress), (.readyForImplementation, .sendBack, .spec),
  ]) func aVerdictIsOneChangeAndReservesTheTaskForTwoMinutes(from: Status, verdict: ResponseAction, to: Status) throws {
    try box.seed("Task")
    try box.handOver(1, from, as: "codex")
    let count = try box.task(1).changes.count
    try box.respond(verdict, 1, text: "Note")
    let task = try box.task(1)
    #expect(task.changes.count == count + 1)
    #expect(task.changes.last?.comment == "Note")
    #expect(try box.claim(as: "claude") == nil)
    pass(minutes: 2)
    #expect(try box.claim(as: "claude") == (to == .done ? nil : 1))
    #expect(try box.task(1).summary.status == to)
  }

  @Test func progressKeepsThePersonsEditsAndStaysOutOfTheTimeline() throws {
    try box.seed("Task", description: "- [ ] One")
    try box.claim(1, as: "codex")
    try box.workspace.tasks.update(
      .number(1), TaskEdit(description: "Mine\n\n- [ ] One\n- [ ] Two", comment: "Hurry"), by: me)
    let timeline = try box.task(1).timeline
    var report = ProgressReport()
    report.ticks = [2]
    report.append = "Found it"
    #expect(
      try box.workspace.agents.report(report, on: .number(1), by: box.agent("codex")).messages.replies == ["Hurry"])
    #expect(try box.task(1).summary.description == "Mine\n\n- [ ] One\n- [x] Two\n\nFound it")
    #expect(try box.workspace.agents.report(report, on: .number(1), by: box.agent("codex")).messages.replies == [])
    #expect(try box.task(1).timeline == timeline)
    report.ticks = [3]
    #expect(
      refusal { try box.workspace.agents.report(report, on: .number(1), by: box.agent("codex")) }?.code == .invalidInput
    )
  }

  @Test func theInboxPutsQuestionsFirstThenReviewsSpecsAndStalledAgents() throws {
    for priority in ["medium", "medium", "medium", "medium", "high", "medium"] {
      try box.seed("Task", metadata: ["priority": priority])
    }
    try box.claim(1, as: "quiet", activity: "compiling")
    try box.handOver(2, .readyForImplementation, as: "planner")
    try box.handOver(4, note: "Look", as: "first")
    pass(minutes: 40)
    for number in [3, 5] { try box.handOver(number, as: "later") }
    try box.ask("Which?", on: 6, as: "asker")
    let inbox = try box.workspace.inbox.items()
    #expect(inbox.map(\.listed.task.number) == [6, 5, 4, 3, 2, 1])
    #expect(
      inbox.map(\.text) == [
        "Which?", nil, "Look", nil,
        "No spec came with this handoff. Go by its note, and by any files that it has written.", "compiling",
      ])
  }
}
