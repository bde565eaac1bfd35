import JSONKit
import TestSupport
import Testing
import TransitDomain
import TransitPresentation

struct ModelTests {
  private func task(_ number: Int, _ status: Status, hoursAgo: Int, completed: Bool = true) -> TaskSummary {
    let changed = noon.adding(hours: -hoursAgo)
    return TaskSummary(
      id: UUID(), number: number, name: "Task", description: nil, type: .bug, projectID: UUID(), created: changed,
      standing: Standing(status: status, changed: changed, completed: status.isTerminal && completed ? changed : nil),
      metadata: [:], commentCount: 0, checklist: Progress(), changed: changed, work: Work())
  }

  @Test func vocabulariesAreFixedAndReadLoosely() throws {
    #expect(TaskType.names == ["bug", "feature", "chore", "research", "documentation"])
    #expect(
      Status.names == [
        "idea", "planning", "spec", "ready-for-implementation", "in-progress", "ready-for-review", "done", "abandoned",
      ])
    #expect(Status.allCases.filter(\.isHandoff) == [.readyForImplementation, .readyForReview])
    #expect(Status.allCases.filter(\.isTerminal) == [.done, .abandoned])
    #expect(try Status(reading: " Ready for_REVIEW ") == .readyForReview)
    #expect(refusal { try Status(reading: "dnoe") }?.shellHint.hasSuffix("Did you mean \"done\"?") == true)
  }

  @Test(arguments: 0..<50) func datesHoldOverRandomStatusSequences(seed: Int) {
    var dice = Dice(seed: seed)
    var now = noon
    var standing = StatusEngine.initial(at: now)
    #expect(standing.status == .idea)
    for _ in 0..<100 {
      now = now.adding(hours: dice.below(7) - 3)
      let wanted = dice.pick(Status.allCases)
      let moved = StatusEngine.move(standing, to: wanted, at: now)
      #expect((moved == nil) == (wanted == standing.status))
      guard let moved else { continue }
      #expect(moved.status == wanted)
      #expect(moved.completed == (wanted.isTerminal ? now : nil))
      #expect(moved.changed == (standing.changed - now > Timestamp.day ? now : max(now, standing.changed)))
      #expect(moved.changed >= now)
      standing = moved
    }
  }

  @Test func handoffsComeFirstAndThenTheLatestChange() {
    let tasks = [
      task(1, .inProgress, hoursAgo: 1), task(2, .readyForReview, hoursAgo: 9), task(3, .inProgress, hoursAgo: 5),
      task(4, .inProgress, hoursAgo: 5), task(5, .spec, hoursAgo: 1), task(6, .readyForImplementation, hoursAgo: 3),
    ]
    for order in [tasks, tasks.reversed()] {
      let board = Board(tasks: order, now: noon)
      #expect(board[.inProgress].map(\.number) == [2, 1, 4, 3])
      #expect(board[.spec].map(\.number) == [6, 5])
    }
  }

  @Test func theLastColumnHoldsFortyEightHours() {
    let tasks = [
      task(1, .abandoned, hoursAgo: 1), task(2, .done, hoursAgo: 47), task(3, .done, hoursAgo: 49),
      task(4, .done, hoursAgo: -24),
      task(5, .done, hoursAgo: 500, completed: false),
    ]
    #expect(Board(tasks: tasks, now: noon)[.finished].map(\.number) == [4, 2, 5, 1])
  }

  @Test func aDropSetsTheBaseStatusOrNothing() {
    #expect(Column.allCases.map { $0.status(forDropFrom: .readyForReview) } == [.idea, .planning, .spec, nil, .done])
    #expect(Column.allCases.map { $0.status(forDropFrom: .abandoned) } == [.idea, .planning, .spec, .inProgress, nil])
  }

  @Test(arguments: 0..<20) func changesMergeTheSameInAnyOrder(seed: Int) throws {
    var dice = Dice(seed: seed)
    let first = task(1, .idea, hoursAgo: 0)
    func change(_ clock: Int, _ fields: [TaskField]) -> Change {
      Change(clock: clock, date: noon, author: me.author, content: .task(first.id, fields))
    }
    let edits = (0..<30).map { index in
      change(
        1 + dice.below(10),
        [
          dice.pick([
            .name("n\(index)"), .metadata("k\(index % 3)", "\(index)"), .metadata("k0", nil), .number(index + 2),
          ])
        ])
    }
    let all = [change(0, first.fields)] + edits
    let merged = try #require(TaskRecord(id: first.id, changes: all))
    #expect(TaskRecord(id: first.id, changes: (all + edits).shuffled(using: &dice)) == merged)
    #expect(merged.summary.number == 1)
    #expect(TaskRecord(id: first.id, changes: edits) == nil)
  }

  @Test func aProjectMayGainAFieldThatTasksHave() throws {
    let json: JSON = [
      "id": JSON(UUID()), "clock": 1, "at": .string(noon.preciseText), "by": "me", "project": JSON(UUID()),
      "set": ["status": "paused"],
    ]
    #expect(try Change(json: json).json == json)
  }

  @Test func searchIgnoresCaseInNameDescriptionAndID() {
    var sample = task(42, .idea, hoursAgo: 0)
    sample.name = "Überprüfen the STRASSE"
    sample.description = "A Retry loop"
    for text in ["überPRÜFEN", "straße", "retry", "t-42", "42", "T-4"] {
      #expect(TaskFilter(search: text).matches(sample), "\(text)")
    }
    for text in ["retries", "T-2", "ž"] { #expect(!TaskFilter(search: text).matches(sample), "\(text)") }
  }

  @Test func namesAreCleanedAndBounded() throws {
    #expect(try Limits.name("  two\r\nlines\u{2028}here ") == "two lines here")
    #expect(try Limits.name(String(repeating: "👨‍👩‍👧", count: 1000)).count == 1000)
    #expect(refusal { try Limits.name(String(repeating: "x", count: 1001)) }?.shellHint.contains("1,000") == true)
    #expect(refusal { try Limits.name(" \n\t ") }?.field == .name)
    for bad in ["#12345", "#GGGGGG", "+12345", "red", "#１２３４５６"] {
      #expect(refusal { try ProjectColor(reading: bad) }?.field == .color)
    }
  }

  @Test func repositoriesMatchInAnySpelling() {
    let repository = RepositoryName("https://example.com/Me/orbit")
    for url in [
      "git@example.com:me/orbit.git", "ssh://git@example.com:22/me/orbit.git", "https://token@example.com/me/orbit/",
    ] {
      #expect(RepositoryName(url) == repository, "\(url)")
    }
    #expect(RepositoryName("git@example.com:me/orbit2.git") != repository)
  }

  @Test func timestampsRoundTripAndRefuseImpossibleDays() {
    #expect(noon.text == "2026-02-08T12:00:00Z")
    #expect(Zone.utc.day(of: noon).longText == "Sunday 8 February 2026")
    var dice = Dice(seed: 1)
    for _ in 0..<2000 {
      let moment = Timestamp(milliseconds: dice.below(8_000_000_000_000) - 2_000_000_000_000)
      #expect(Timestamp(text: moment.preciseText) == moment)
    }
    #expect(Day(year: 2024, month: 2, day: 29)?.text == "2024-02-29")
    for text in ["2026-02-30T00:00:00Z", "2100-02-29T00:00:00Z", "2026-02-08T24:00:00Z", "2026-02-08"] {
      #expect(Timestamp(text: text) == nil)
    }
  }

  @Test func idsReadWriteAndSortAsTheirTexts() throws {
    let ids = (0..<200).map { _ in UUID() }
    #expect(ids.sorted().map(\.text) == ids.map(\.text).sorted())
    #expect(ids.map { UUID(text: $0.text.uppercased()) } == ids)
    #expect(ids.allSatisfy { $0.text.wholeMatch(of: #/.{8}-.{4}-4.{3}-[89ab].{3}-.{12}/#) != nil })
    #expect(UUID(text: "0123abcd-0000-0000-0000-00000000000g") == nil)
  }
}
