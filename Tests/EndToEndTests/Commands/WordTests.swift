import JSONKit
import TestSupport
import Testing
import TransitDomain

struct WordTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch")
  }

  private func numbers(matching query: String) throws -> [JSON] {
    try box.json("list", query).array?.map { $0["displayId"] } ?? []
  }

  @Test func everyWordOnScreenIsAcceptedAsInput() throws {
    for status in Status.allCases {
      #expect(try [Status(reading: status.title), Status(reading: status.shortTitle)] == [status, status])
    }
    for column in Column.allCases { #expect(try Status(reading: column.shortTitle) == column.baseStatus) }
    for need in Need.allCases { try box.transit("list", "is:\"\(need.title)\"") }
    try box.transit("edit", "1", "-t", "docs")
    try box.transit("move", "1", "active")
    let task = try box.json("show", "1")
    #expect([task["type"], task["status"]] == ["documentation", "in-progress"])
    #expect(try numbers(matching: #"type:docs status:"In Progress""#) == [1])
    try box.transit("move", "1", "review")
    #expect(try numbers(matching: "is:review") == [1])
  }

  @Test func aQueryFindsStalledWorkingAndAskingAgents() throws {
    for name in ["Second", "Third"] { try box.seed(name) }
    _ = try box.claim(1, as: "steady")
    _ = try box.claim(2, as: "curious")
    try box.ask("Which?", on: 2, as: "curious")
    #expect(try numbers(matching: "is:working") == [1])
    #expect(try numbers(matching: "is:question") == [2])
    #expect(try numbers(matching: "is:stalled").isEmpty)
    let later = When(now: box.store.now().adding(milliseconds: Timestamp.hour), zone: .utc)
    let stalled = try Query("is:stalled", when: later, projects: [])
    #expect(try box.tasks().filter { stalled.matches($0) }.map(\.number) == [1])
  }

  @Test(arguments: [
    ("ls", "transit list"), ("done 1", "transit move TASK done"), ("rm 1", "transit delete"),
    ("project rm Orbit", "transit project delete"),
  ])
  func aFamiliarCommandPointsToTheRightOne(typed: String, advice: String) throws {
    let result = try box.shell("transit " + typed)
    #expect(result.status == 2)
    #expect(result.errors.contains(advice))
  }

  @Test func theHelpGroupsItsCommands() throws {
    let help = try box.transit("help", "--all")
    for start in ["\nTasks\n  add ", "\nFor agents\n  claim ", "\nProjects\n  project "] {
      #expect(help.contains(start))
    }
  }

  @Test func theCheckInDoesNotCallAbandonedTasksDone() throws {
    try box.transit("abandon", "1")
    let text = try box.transit("check-in")
    #expect(text.contains("FINISHED") && !text.contains("DONE"))
  }
}
