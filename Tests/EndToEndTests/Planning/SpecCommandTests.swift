import JSONKit
import TestSupport
import Testing
import TransitDomain

/// Specs and steps through commands and intents.
struct SpecCommandTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Idea")
    try box.transit("queue", "1", "--plan")
  }

  @discardableResult
  private func handOver(
    _ spec: JSON, steps: JSON = .null, on number: Int = 1, status: JSON = "ready-for-implementation"
  ) throws -> JSON {
    try box.intent(
      "update-status",
      .sparse(["displayId": .int(number), "status": status, "spec": spec, "steps": steps, "authorName": "bot"]))
  }

  @Test func aClaimSaysItsJobAndEachStepGetsTheSpec() throws {
    let claim = try box.json("claim", "--author", "bot")
    #expect(claim["job"] == "plan" && claim["task"]["status"] == "planning" && claim["task"]["spec"].isNull)
    try handOver("The plan", steps: [["name": "One", "description": "First"], ["name": "Two"]])
    try box.transit("approve", "1")
    let rows = try #require(box.json("list").array).sorted { $0["displayId"].int ?? 0 < $1["displayId"].int ?? 0 }
    #expect(
      rows.map { [$0["steps"], $0["stepOf"], $0["after"], $0["queued"]] } == [
        [[2, 3], .null, [], false], [[], 1, [], true], [[], 1, [2], true],
      ])
    let step = try box.json("claim", "--author", "bot")
    #expect(step["job"] == "build" && step["task"]["spec"] == "The plan" && step["task"]["description"] == "First")
    #expect(try box.json("show", "3")["spec"] == "The plan")
    for command in [["queue", "1"], ["claim", "1"]] {
      #expect(try box.run(command).errors.contains("is not built itself"))
    }
    #expect(
      try handOver("More", steps: [["name": "Deeper"]], on: 2)["hint"].string?.contains("cannot have steps") == true)
    let copy = try Sandbox()
    try copy.transit("import", box.write("all.json", box.transit("export")))
    #expect(try copy.json("show", "1")["steps"] == [2, 3] && copy.json("show", "2")["spec"] == "The plan")
  }

  @Test func whatIsRefusedNamesItsCauseAndCanBeTriedAgain() throws {
    try box.transit("claim", "--author", "bot")
    let many = JSON.array((0...50).map { ["name": .string("Step \($0)")] })
    let answers = [
      (try handOver(.string(String(repeating: "x", count: (256 << 10) + 1))), "256 KiB"),
      (try handOver("Plan", steps: many), "limit of 50"),
      (try handOver("Plan", steps: [["name": "A", "project": "Orbitt"]]), "Orbitt"),
      (try handOver(.null, steps: [["name": "A"]]), "need a spec"),
      (try handOver("Plan", steps: [["title": "A"]]), "with name"),
      (try handOver("Plan", status: "ready-for-review"), "only with"),
    ]
    for (answer, cause) in answers { #expect(answer["hint"].string?.contains(cause) == true, "\(answer.text)") }
    #expect(try box.task(1).summary.status == .planning)
    try box.transit(
      "move", "1", "ready-for-implementation", "--spec", box.write("spec", "\u{FEFF}# A\r\n\r\nB\r\n"), "--author",
      "bot")
    #expect(try box.json("show", "1")["spec"] == "# A\n\nB")
  }

  @Test func anApprovalCountsOnlyForTheVersionThatWasShown() throws {
    try handOver("First \u{1B}]0;title\u{7} <!-- unseen -->")
    let shown = try box.transit("show", "1")
    #expect(shown.contains("unseen") && !shown.contains("\u{1B}"))
    try handOver("Second")
    #expect(try box.run(["approve", "1"]).errors.contains("has changed since you read it"))
    try box.transit("show", "1")
    try box.transit("approve", "1")
    #expect(try box.task(1).summary.planning.approved?.text == "Second")
  }

  @Test(arguments: ["abandon", "delete"]) func aStepThatIsGivenUpCallsTheUser(command: String) throws {
    try handOver("Plan", steps: [["name": "One"], ["name": "Two"], ["name": "Three"]])
    try box.transit("approve", "1")
    try box.transit(command, "3")
    #expect(try box.json("inbox").array?.map { [$0["displayId"], $0["kind"]] }.contains([1, "blocked"]) == true)
    try box.transit("dismiss", "1")
    #expect(try box.inboxKinds().isEmpty && box.json("show", "4")["after"] == [2])
    try box.transit("move", "2", "4", "done")
    #expect(try box.task(1).summary.status == .done)
    try box.transit("move", "4", "in-progress")
    #expect(try box.task(1).summary.status == .inProgress)
  }
}

extension SpecCommandTests {
  @Test(arguments: ["abandon", "delete"]) func theStepsOfACardThatIsGivenUpAreNotBuilt(command: String) throws {
    let box = try Sandbox()
    try box.seed("Idea")
    try box.claim(1, as: "planner")
    try box.handOver(spec: "A plan", steps: ["First"], on: 1, as: "planner")
    try box.transit("approve", "1")
    try box.transit(command, "1")
    #expect(try box.claim(as: "builder") == nil && box.transit("inbox", "--json").contains("It is a step of T-1"))
    try box.transit("restore", "1")
    #expect(try box.claim(as: "builder") == 2)
  }
}
