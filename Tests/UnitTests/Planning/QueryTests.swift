import TestSupport
import Testing
import TransitDomain

struct QueryTests {
  /// A task as plain facts, which the filter of the test reads without the product's help.
  private struct Facts {
    let number: Int
    let words: [String]
    let branch: String?
    let project: Int
    let status: Status
    let type: TaskType
    let priority: String?
    let milestone: String?
    let labels: [String]
    /// In days from today.
    let due: Int?
    let createdDaysAgo: Int
    let changedDaysAgo: Int

    var isFinished: Bool { status == .done || status == .abandoned }
  }

  private typealias Term = (text: String, holds: (Facts) -> Bool)

  private static let projects: [Project] = ["Orbit", "Café Crème"].map {
    Project(id: UUID(), name: $0, description: "", color: ProjectColor.palette[0])
  }
  private static let words: [String] = ["retry", "phase", "cafe", "index"]
  private let when: When = When(now: noon, zone: .utc)

  private func query(_ text: String) throws -> Query { try Query(text, when: when, projects: Self.projects) }

  private func facts(_ number: Int, _ dice: inout Dice) -> Facts {
    let changed = dice.below(20)
    return Facts(
      number: number, words: (0..<4).map { _ in dice.pick(Self.words) }, branch: dice.pick([nil, "retry", "main"]),
      project: dice.below(2), status: dice.pick(Status.allCases), type: dice.pick(TaskType.allCases),
      priority: dice.pick([nil, "urgent", "high", "medium", "low"]), milestone: dice.pick([nil, "beta", "big launch"]),
      labels: ["ui", "api"].filter { _ in dice.chance(40) }, due: dice.chance(50) ? nil : dice.below(12) - 4,
      createdDaysAgo: changed + dice.below(10), changedDaysAgo: changed)
  }

  private func summary(_ facts: Facts) -> TaskSummary {
    func moment(_ daysAgo: Int) -> Timestamp { noon.adding(hours: -24 * daysAgo - 1) }
    let fancy = facts.words.map { $0.replacing("cafe", with: "CAFÉ") }
    let changed = moment(facts.changedDaysAgo)
    let pairs: [String: String?] = [
      "git.branch": facts.branch, "priority": facts.priority?.uppercased(), "milestone": facts.milestone?.uppercased(),
      "labels": facts.labels.joined(separator: " ,"), "due": facts.due.map { when.today.adding($0).text },
    ]
    return TaskSummary(
      id: UUID(), number: facts.number, name: fancy[..<2].joined(separator: " "),
      description: fancy[2...].joined(separator: " "),
      type: facts.type, projectID: Self.projects[facts.project].id, created: moment(facts.createdDaysAgo),
      standing: Standing(status: facts.status, changed: changed, completed: facts.isFinished ? changed : nil),
      metadata: pairs.compactMapValues { $0 }, commentCount: 0, checklist: Progress(), changed: changed, work: Work())
  }

  /// For each key, its values.
  private func terms(_ dice: inout Dice) -> [String: [Term]] {
    let days = dice.below(20)
    return [
      "project": [("orbit", { $0.project == 0 }), ("\"cafe creme\"", { $0.project == 1 })],
      "status": Status.allCases.map { status in (status.rawValue, { $0.status == status }) },
      "type": TaskType.allCases.map { type in (type.rawValue, { $0.type == type }) },
      "priority": [
        ("urgent", { $0.priority == "urgent" }), ("P1", { $0.priority == "high" }), ("none", { $0.priority == nil }),
        ("medium", { $0.priority ?? "medium" == "medium" }),
      ],
      "milestone": [
        ("beta", { $0.milestone == "beta" }), ("\"big launch\"", { $0.milestone == "big launch" }),
        ("none", { $0.milestone == nil }),
      ],
      "label": [
        ("UI", { $0.labels.contains("ui") }), ("api", { $0.labels.contains("api") }), ("none", { $0.labels.isEmpty }),
      ],
      "is": [
        ("open", { !$0.isFinished }), ("finished", { $0.isFinished }),
        ("overdue", { !$0.isFinished && $0.due ?? 0 < 0 }),
        ("waiting", { $0.status == .readyForReview || $0.status == .readyForImplementation }),
      ],
      "since": [("\(days)d", { $0.changedDaysAgo < days }), ("yesterday", { $0.changedDaysAgo <= 1 })],
      "older": [("\(days)d", { $0.changedDaysAgo >= days }), ("2w", { $0.changedDaysAgo >= 14 })],
      "created": [("\(days)d", { $0.createdDaysAgo < days }), ("2026-02-01", { $0.createdDaysAgo <= 7 })],
      "completed": [("\(days)d", { $0.isFinished && $0.changedDaysAgo < days })],
      "due": [("today", { $0.due ?? 99 <= 0 }), ("wed", { $0.due ?? 99 <= 3 }), ("none", { $0.due == nil })],
      "meta": [("git.branch", { $0.branch != nil }), ("git.branch=Main", { $0.branch == "main" })],
    ]
  }

  private func randomTerm(_ dice: inout Dice) -> Term {
    let first = dice.pick(Self.words)
    let second = dice.pick(Self.words)
    let digits = String(300 + dice.below(30))
    if dice.chance(25) {
      let texts: [Term] = [
        (first.uppercased(), { $0.words.contains(first) || $0.branch == first }),
        ("\"\(first) \(second)\"", { $0.words[..<2] == [first, second] || $0.words[2...] == [first, second] }),
        ("T-" + digits, { String($0.number).hasPrefix(digits) }),
      ]
      return dice.pick(texts)
    }
    let (key, values) = dice.pick(terms(&dice).sorted { $0.key < $1.key })
    let chosen = (0...dice.below(2)).map { _ in dice.pick(values) }
    return (key + ":" + chosen.map(\.text).joined(separator: ","), { facts in chosen.contains { $0.holds(facts) } })
  }

  @Test(arguments: 0..<8) func theEngineAgreesWithAPlainFilter(seed: Int) throws {
    var dice = Dice(seed: seed)
    let all = (0..<60).map { facts(3000 + $0 * 5, &dice) }
    let tasks = all.map(summary)
    var telling = 0
    for _ in 0..<80 {
      let parts = (0...dice.below(3)).map { _ in (term: randomTerm(&dice), isNegated: dice.chance(30)) }
      let text = parts.map { ($0.isNegated ? "-" : "") + $0.term.text }.joined(separator: "  ")
      let expected = all.filter { facts in parts.allSatisfy { $0.term.holds(facts) != $0.isNegated } }
      var filter = TaskFilter()
      filter.query = try query(text)
      #expect(tasks.filter { filter.matches($0) }.map(\.number) == expected.map(\.number), "\(text)")
      if !filter.reachesFinishedTasks { #expect(expected.count { $0.isFinished } == 0, "\(text)") }
      if !expected.isEmpty, expected.count < all.count { telling += 1 }
    }
    #expect(telling > 40)
  }

  @Test(arguments: [
    ("stauts:idea", "\"status\""), ("labels:ui", "\"label\""), ("status:idae", "\"idea\""),
    ("-priority:high,urgnt", "\"urgent\""),
    ("project:orbti", "\"Orbit\""), ("is:opne", "\"open\""), ("due:tomorow", "\"tomorrow\""),
    ("older:90days", "\"90d\""),
    ("label:apo", "\"api\""), ("milestone:betta", "\"Beta\""), ("meta:git.brnch=x", "\"git.branch\""),
    ("status:", "missing"),
    ("label:nothing-like-it", "No task has"),
  ])
  func aWrongTermIsNamedWithItsNearMatch(term: String, meant: String) throws {
    var task = TaskSummary(id: UUID(), name: "Task", projectID: UUID(), created: noon)
    task.metadata = ["labels": "api", "milestone": "Beta", "git.branch": "x"]
    let error = try #require(refusal { try query("retry " + term).checkNames(against: NamesInUse(of: [task])) })
    #expect(error.message.contains(term))
    #expect(error.message.contains(meant))
  }

  @Test(arguments: [
    "https://example.com/a:b", "fix:", "feat:login", "std::vector", "ci:7", "\"status:idea\"", "12:30", "-",
  ])
  func otherTextWithAColonIsText(text: String) throws {
    let task = TaskSummary(id: UUID(), name: "See " + text.filter { $0 != "\"" }, projectID: UUID(), created: noon)
    #expect(try query(text).matches(task))
    #expect(try !query(text).matches(TaskSummary(id: UUID(), name: "Other", projectID: UUID(), created: noon)))
  }

  @Test func aQueryHasALimit() throws {
    #expect(try !query(String(repeating: "x", count: 1000)).isEmpty)
    #expect(refusal { try query(String(repeating: "x", count: 1001)) }?.message.contains("1,000") == true)
  }

  @Test(arguments: [
    ("retry -pr", "retry -", ["project:", "priority:"]),
    ("status:idea,re", "status:idea,", ["ready-for-implementation", "ready-for-review"]),
    ("project:caf", "project:", ["\"Café Crème\""]), ("project:\"cafe c", "project:", ["\"Café Crème\""]),
    ("retry", "", []),
  ])
  func keysAndValuesAreCompleted(text: String, stem: String, candidates: [String]) {
    let completion = QueryCompletion(of: text, projects: Self.projects, names: NamesInUse())
    #expect(completion.stem == stem)
    #expect(completion.candidates == candidates)
  }
}
