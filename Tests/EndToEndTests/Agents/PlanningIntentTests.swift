import JSONKit
import TestSupport
import Testing
import TransitDomain

struct PlanningIntentTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("First", description: "Old text")
  }

  private func plan(_ row: JSON) -> [JSON] { ["priority", "milestone", "labels", "due"].map { row[$0] } }

  private func numbers(_ input: JSON) throws -> [Int]? {
    try box.intent("query-tasks", input).array?.compactMap { $0["displayId"].int }
  }

  @Test func thePlanIsSetLeftAloneWhenEmptyAndClearedThroughMetadata() throws {
    try box.intent(
      "create-task",
      [
        "project": "Orbit", "name": "Planned", "type": "bug", "priority": "P1", "milestone": "Beta",
        "labels": ["ui", "api"], "due": "2030-01-02",
      ])
    let expected: [JSON] = ["high", "Beta", ["ui", "api"], "2030-01-02"]
    #expect(
      try box.task(2).metadata == ["priority": "high", "milestone": "Beta", "labels": "ui, api", "due": "2030-01-02"])
    let empty: JSON = ["displayId": 2, "name": "Renamed", "priority": "", "milestone": "", "labels": [], "due": ""]
    #expect(try plan(box.intent("update-task", empty)) == expected)
    #expect(try box.intent("update-task", ["displayId": 2, "labels": ["docs"]])["labels"] == ["docs"])
    let cleared: JSON = [
      "displayId": 2, "metadata": ["priority": .null, "milestone": .null, "labels": .null, "due": .null],
    ]
    #expect(try plan(box.intent("update-metadata", cleared)) == ["medium", .null, [], .null])
  }

  @Test func anEditCanDependOnTheDescription() throws {
    let stale: JSON = ["displayId": 1, "description": "New text", "ifDescription": "Older text"]
    #expect(try box.intent("update-task", stale)["error"] == "STATUS_CONFLICT")
    #expect(try box.task(1).summary.description == "Old text")
    let fresh: JSON = ["displayId": 1, "description": "New text", "ifDescription": "Old text"]
    #expect(try box.intent("update-task", fresh)["description"] == "New text")
  }

  @Test func queriesFilterAndSortByThePlan() throws {
    try box.seed("Low", .done, metadata: ["priority": "low", "milestone": "Beta", "due": "2020-01-01"])
    try box.seed("Urgent", .spec, metadata: ["priority": "urgent", "due": "2021-01-01", "git.branch": "fix/retry"])
    #expect(try numbers(["sort": "priority"]) == [3, 1, 2])
    #expect(try numbers(["sort": "due"]) == [2, 3, 1])
    #expect(try numbers(["priority": ["low", "medium"]]) == [1, 2])
    #expect(try numbers(["not_status": "done"]) == [1, 3])
    #expect(try numbers(["milestone": "beta"]) == [2])
    #expect(try numbers(["query": "retry is:overdue"]) == [3])
    #expect(try numbers(["search": "retry"]) == [])
    #expect(
      try box.intent("query-tasks", ["milestone": "bta"])["hint"].string?.contains("Did you mean \"Beta\"?") == true)
  }

  @Test func fiftyBriefRowsStayUnderSixKilobytes() throws {
    for index in 2...50 {
      try box.seed(
        "Retry the failed phase number \(index)", index % 3 == 0 ? .inProgress : .idea,
        type: index % 3 == 1 ? .bug : .feature,
        metadata: index % 5 == 0 ? ["priority": "high"] : [:])
    }
    let rows = try box.intent("query-tasks", ["brief": true])
    #expect(rows.array?.count == 50)
    #expect(rows.bytes.count < 6000)
    #expect(
      rows.array?[9] == [
        "displayId": 10, "name": "Retry the failed phase number 10", "status": "idea", "type": "bug",
        "projectName": "Orbit", "priority": "high",
      ])
    let edited = try box.intent("update-metadata", ["displayId": 1, "metadata": ["a": "b"], "brief": true])
    #expect(edited.object?.keys == ["displayId", "name", "status", "projectName", "description", "metadata"])
  }
}
