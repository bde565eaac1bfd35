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
      [.agent("codex", .claim), .user(.respond("approve"), .refused("nothing to approve or send back"))],
      ending: .init(status: .inProgress, holder: "codex")),
  ]

  private static let ownership: [Scenario] = [
    Scenario(
      "a handoff does not revive an abandoned task",
      [
        .agent("codex", .claim), .user(.move(.abandoned)),
        .agent("codex", .move(.readyForReview), .refused("abandoned")),
        .agent("codex", .move(.inProgress), .refused("abandoned")), .agent("codex", .report, .refused("abandoned")),
        .agent("codex", .comment("I had got halfway")),
      ], ending: .init(status: .abandoned)),
    Scenario(
      "an agent whose task went to another may only comment and edit",
      [
        .agent("codex", .claim), .user(.respond("release")), .agent("claude", .claim),
        .agent("codex", .move(.readyForReview), .refused("held by claude")),
        .agent("codex", .move(.done), .refused("held by claude")),
        .agent("codex", .ask("Why?"), .refused("taken T-1 back")),
        .agent("codex", .wait, .refused("held by claude")), .agent("codex", .rename("Retry twice")),
        .agent("claude", .report, .answers("notices", [#"codex renamed the task to "Retry twice"."#])),
      ], ending: .init(status: .inProgress, holder: "claude")),
    Scenario(
      "a released agent may claim again",
      [
        .agent("codex", .claim), .user(.respond("release")), .agent("codex", .move(.readyForReview), .refused("back")),
        .agent("codex", .move(.inProgress)), .agent("codex", .report),
      ], ending: .init(status: .inProgress, holder: "codex")),
    Scenario(
      "another agent's move to In Progress is a claim, and its other moves are told to the holder",
      [
        .agent("codex", .claim), .agent("git", .move(.inProgress), .refused("held by codex")),
        .agent("git", .move(.readyForReview)),
        .agent("codex", .report, .answers("replies", ["git moved the task to ready-for-review."])),
      ], ending: .init(status: .readyForReview, holder: "codex", inbox: ["review"])),
    Scenario(
      "the user's move is told to the holder",
      [
        .agent("codex", .claim), .user(.move(.planning, comment: "Think first")),
        .agent("codex", .report, .answers("notices", [])),
        .agent("codex", .wait, .answers("event", "moved")),
      ], ending: .init(status: .planning, holder: "codex")),
    Scenario(
      "agents that only move tasks pass a spec on as they did in the first release",
      [
        .agent("planner", .move(.readyForImplementation)), .agent("builder", .move(.inProgress)),
        .agent("planner", .move(.readyForReview)),
      ], ending: .init(status: .readyForReview, holder: "builder", inbox: ["review"])),
    Scenario(
      "a spec that the user moves on shows no agent",
      [.agent("codex", .claim), .agent("codex", .move(.readyForImplementation)), .user(.move(.inProgress))],
      ending: .init(status: .inProgress)),
    Scenario(
      "the agent may carry on after such a move",
      [
        .agent("codex", .claim), .agent("codex", .move(.readyForImplementation)), .user(.move(.inProgress)),
        .agent("codex", .move(.readyForReview)),
      ], ending: .init(status: .readyForReview, holder: "codex", inbox: ["review"])),
    Scenario(
      "a task that is given up is in the inbox",
      [.agent("codex", .claim), .agent("codex", .giveUp(reason: "No database"))],
      ending: .init(status: .inProgress, inbox: ["released"])),
    Scenario(
      "a task that is given up can be dismissed",
      [.agent("codex", .claim), .agent("codex", .giveUp(reason: "No database")), .user(.respond("dismiss"))],
      ending: .init(status: .inProgress)),
  ]

  private static let handles: [Scenario] = [
    Scenario(
      "a handle acts as the holder from any process, also after a send-back",
      [
        .agent("codex", .claim), .handle(of: "codex", .report), .handle(of: "codex", .move(.readyForReview)),
        .user(.respond("send-back", text: "Cap it")), .agent("codex", .claim, .refused("reserved for codex")),
        .handle(of: "codex", .wait, .answers("text", "Cap it")), .handle(of: "codex", .report),
      ], ending: .init(status: .inProgress, holder: "codex")),
    Scenario(
      "an unknown or outdated handle is refused",
      [
        .handle(of: "nobody", .report, .refused("unknown")), .handle(of: "nobody", .comment("Hi"), .refused("unknown")),
        .agent("codex", .claim), .user(.respond("release")), .handle(of: "codex", .report, .refused("back")),
        .handle(of: "codex", .wait, .refused("back")),
      ], ending: .init(status: .inProgress)),
  ]

  private static let verdicts: [Scenario] = [
    Scenario(
      "comments on lines go out with a send-back, and only once",
      [
        .agent("codex", .claim), .agent("codex", .move(.readyForReview)), .user(.commentOnLine("Too many")),
        .user(.respond("send-back", text: "See the line")),
        .agent("codex", .wait, .mentions("text", ["See the line", "retry.txt", "Too many"])),
        .agent("codex", .move(.readyForReview)), .user(.respond("send-back", text: "Again")),
        .agent("codex", .wait, .answers("text", "Again")),
      ], ending: .init(status: .inProgress, holder: "codex")),
    Scenario(
      "comments on lines go out with an approval",
      [
        .agent("codex", .claim), .agent("codex", .move(.readyForReview)), .user(.commentOnLine("Neat")),
        .user(.respond("approve")), .agent("codex", .wait, .mentions("text", ["Neat"])),
      ], ending: .init(status: .done)),
    Scenario(
      "a started agent gives no verdict and no answer, and cannot finish its own task",
      [
        .started(.start), .started(.ask("When?")), .started(.respond("answer", text: "Now"), .refused("Only the user")),
        .started(.move(.readyForReview)), .started(.respond("approve"), .refused("Hand your work over")),
        .started(.respond("send-back", text: "No"), .refused("Only the user can send work back")),
        .started(.respond("release"), .refused("Only the user")),
        .started(.respond("dismiss"), .refused("Only the user")),
        .started(.move(.done)),
      ], ending: .init(status: .readyForReview, holder: "own", inbox: ["review"])),
  ]

  @Test(arguments: loop + ownership + handles + verdicts, ScenarioPlayer.FrontEnd.allCases)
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
      case .mentions(let key, let words): #expect(words.allSatisfy { answer[key].string?.contains($0) == true }, place)
      case .refused(let words):
        #expect(answer["error"] == "STATUS_CONFLICT", place)
        #expect(answer["hint"].string?.contains(words) == true, place)
        #expect(try box.bytes(of: box.journal) == journal, place)
      }
    }
    #expect(try player.ending() == scenario.ending)
  }
}
