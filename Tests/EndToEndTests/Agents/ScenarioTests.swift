import JSONKit
import TestSupport
import Testing
import TransitDomain

/// The same stories through the commands, the intents and MCP.
struct ScenarioTests {
  private static let loop: [Scenario] = [
    Scenario(
      "a task goes from the queue to done",
      [
        .user(.respond("queue")), .agent("codex", .claim), .agent("codex", .report),
        .agent("codex", .move(.readyForReview, comment: "Look")), .agent("codex", .wait, .answers("event", "timeout")),
        .user(.respond("approve")), .agent("codex", .wait, .answers("event", "approved")),
      ], ending: .init(status: .done)),
    Scenario(
      "a question is answered by the number of a choice",
      [
        .agent("codex", .claim), .agent("codex", .ask("When?", choices: ["Nightly", "On merge"])),
        .user(.respond("answer", text: "2")), .agent("codex", .wait, .answers("text", "On merge")),
      ], ending: .init(status: .inProgress, holder: "codex")),
    Scenario(
      "work that is sent back is reserved for its agent",
      [
        .agent("codex", .claim), .agent("codex", .move(.readyForReview)), .user(.respond("send-back", text: "Cap it")),
        .agent("claude", .claim, .refused("reserved for codex")), .agent("codex", .wait, .answers("text", "Cap it")),
      ], ending: .init(status: .inProgress, holder: "codex")),
    Scenario(
      "a comment reaches the holder once",
      [
        .agent("codex", .claim), .user(.comment("Hurry")), .agent("codex", .report, .answers("replies", ["Hurry"])),
        .agent("codex", .report, .answers("replies", [])),
      ], ending: .init(status: .inProgress, holder: "codex")),
    Scenario(
      "a held task cannot be claimed, reported on or asked about by another agent",
      [
        .agent("codex", .claim), .agent("claude", .claim, .refused("held by codex")),
        .agent("claude", .report, .refused("held by codex")), .agent("claude", .ask("Why?"), .refused("held by codex")),
      ], ending: .init(status: .inProgress, holder: "codex")),
    Scenario(
      "a script may hand over a task that an agent holds",
      [.agent("codex", .claim), .agent("git", .move(.readyForReview))],
      ending: .init(status: .readyForReview, holder: "codex", inbox: ["review"])),
    Scenario(
      "a verdict needs a handoff",
      [.agent("codex", .claim), .user(.respond("approve"), .refused("not a handoff"))],
      ending: .init(status: .inProgress, holder: "codex")),
  ]

  @Test(arguments: loop, ScenarioPlayer.FrontEnd.allCases)
  func everyFrontEndGivesTheSameResult(scenario: Scenario, frontEnd: ScenarioPlayer.FrontEnd) throws {
    let box = try Sandbox()
    try box.seed("Retry")
    let player = ScenarioPlayer(frontEnd, in: box)
    for (index, step) in scenario.steps.enumerated() {
      let journal = try box.bytes(of: box.journal)
      let answer = try player.perform(step)
      let place: Testing.Comment = "step \(index + 1) gave \(answer.text)"
      switch step.result {
      case .succeeds: #expect(answer["error"].isNull, place)
      case .answers(let key, let value): #expect(answer[key] == value, place)
      case .refused(let words):
        #expect(answer["error"] == "STATUS_CONFLICT", place)
        #expect(answer["hint"].string?.contains(words) == true, place)
        #expect(try box.bytes(of: box.journal) == journal, place)
      }
    }
    #expect(try player.ending() == scenario.ending)
  }
}
