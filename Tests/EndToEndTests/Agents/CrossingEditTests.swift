import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitStore

/// Edits and steps of the loop that are made on two machines before either has seen the other's.
struct CrossingEditTests {
  private let origin: Origin
  private let desk: Sandbox
  private let laptop: Sandbox

  init() throws {
    origin = try Origin()
    desk = try origin.machine()
    try desk.seed("Retry", description: "- [ ] code\n- [ ] tests", metadata: ["labels": "old"])
    try desk.transit("sync")
    try desk.transit("claim", "1", "--author", "codex")
    laptop = try origin.machine()
  }

  private func whileApart(_ steps: () throws -> Void) throws {
    for box in [desk, laptop] { try box.transit("sync", "off") }
    try steps()
    for box in [desk, laptop] { try box.transit("sync", "on") }
    try converge(desk, laptop)
  }

  @Test func theNameThatLostCanStillBeRead() throws {
    try whileApart {
      try desk.transit("edit", "1", "--name", "From the desk")
      try laptop.transit("edit", "1", "--name", "From the laptop")
    }
    for box in [desk, laptop] {
      #expect(try box.task(1).summary.name == "From the laptop")
      #expect(try box.transit("show", "1", "--full").contains("The name before: From the desk"))
    }
  }

  @Test(arguments: [true, false]) func aTickAndAnEditAreBothKept(isEditFirst: Bool) throws {
    let steps: [() throws -> Void] = [
      { try laptop.transit("edit", "1", "-d", "Keep the old API.\n\n- [ ] spike\n- [ ] code\n- [ ] tests") },
      { try desk.transit("progress", "1", "coding", "--tick", "1", "--append", "Found it.", "--author", "codex") },
    ]
    try whileApart { for step in isEditFirst ? steps : steps.reversed() { try step() } }
    for box in [desk, laptop] {
      #expect(
        try box.json("show", "1")["description"]
          == "Keep the old API.\n\n- [ ] spike\n- [x] code\n- [ ] tests\n\nFound it.")
    }
    #expect(try laptop.transit("inbox", "--count") == "0\n")
  }

  private func inbox() throws -> [JSON] { try laptop.json("inbox").array?.map { $0["kind"] } ?? [] }

  @Test func theInboxSaysThatADescriptionWasOverruled() throws {
    try whileApart {
      try laptop.transit("edit", "1", "-d", "First")
      try desk.transit("edit", "1", "-d", "Second")
    }
    #expect(try inbox() == ["overruled"])
    #expect(try laptop.transit("show", "1", "--full").contains("First"))
    #expect(try laptop.transit("dismiss", "1") == "Dismissed T-1\n")
    #expect(try inbox() == [])
  }

  @Test(arguments: [true, false]) func anAnswerCountsOnlyForTheQuestionThatWasShown(isAnswerFirst: Bool) throws {
    try desk.transit("ask", "1", "Add an index?", "--author", "codex")
    try converge(desk, laptop)
    let steps: [() throws -> Void] = [
      { try laptop.transit("answer", "1", "Yes") },
      { try desk.transit("ask", "1", "Drop the table?", "--author", "codex") },
    ]
    try whileApart { for step in isAnswerFirst ? steps : steps.reversed() { try step() } }
    let heard = try desk.json("wait", "1", "--reply", "--timeout", "0", "--author", "codex")
    #expect([heard["event"], heard["text"]] == ["timeout", .null])
    #expect(heard["notices"] == [#"me replied to the earlier question "Add an index?": Yes"#])
    #expect(try inbox().first == "question")
  }

  @Test(arguments: [true, false]) func aVerdictCountsOnlyForTheHandoffThatWasShown(isVerdictFirst: Bool) throws {
    try desk.transit("move", "1", "ready-for-review", "--author", "codex")
    try converge(desk, laptop)
    let steps: [() throws -> Void] = [
      { try laptop.transit("approve", "1") },
      {
        for status in ["in-progress", "ready-for-review"] { try desk.transit("move", "1", status, "--author", "codex") }
      },
    ]
    try whileApart { for step in isVerdictFirst ? steps : steps.reversed() { try step() } }
    #expect(try desk.json("wait", "1", "--reply", "--timeout", "0", "--author", "codex")["event"] == "timeout")
    #expect(try inbox() == ["review", "overruled"])
  }

  @Test func aVerdictThatCameTooLateDoesNotBlockTheNextOne() throws {
    try desk.transit("move", "1", "ready-for-review", "--author", "codex")
    try converge(desk, laptop)
    try whileApart {
      let user = Actor.user("me")
      let outcomes = try desk.workspace.inbox.respond(.sendBack, to: .named([.number(1)]), text: "First", by: user)
      try laptop.respond(.sendBack, 1, text: "Second")
      let step = try #require(UndoStep(outcomes))
      _ = try desk.workspace.tasks.revert(step, own: step.changeIDs, by: user)
    }
    try whileApart { try laptop.transit("approve", "1") }
    #expect(try desk.json("show", "1")["status"] == "done")
  }

  @Test func aStaleAnswerIsRefusedWhileTheRemoteCanBeReached() throws {
    try desk.transit("ask", "1", "Add an index?", "--author", "codex")
    try converge(desk, laptop)
    try desk.transit("ask", "1", "Drop the table?", "--author", "codex")
    try desk.transit("sync")
    #expect(try laptop.run(["answer", "1", "Yes"]).errors.contains("has changed since it was shown"))
  }

  @Test func aCommentThatCrossesAClaimReachesTheAgent() throws {
    try desk.transit("release", "1")
    try whileApart {
      try laptop.transit("comment", "1", "Leave billing alone")
      try desk.transit("claim", "1", "--author", "claude")
    }
    #expect(try desk.json("progress", "1", "coding", "--author", "claude")["replies"] == ["Leave billing alone"])
  }

  @Test func theSameNameOnAnotherMachineIsAnotherAgent() throws {
    #expect(try laptop.run(["claim", "1", "--author", "codex"]).errors.contains("held by codex"))
  }

  @Test func theLoserOfTwoClaimsDoesNotHearTheWinnersApproval() throws {
    try desk.transit("release", "1")
    try converge(desk, laptop)
    try whileApart {
      try laptop.transit("claim", "1", "--author", "loser")
      for step in [["claim", "1"], ["move", "1", "ready-for-review"]] {
        try desk.run(step + ["--author", "winner"]).succeeded()
      }
      try desk.transit("approve", "1")
    }
    #expect(try laptop.intent("wait-for-reply", ["displayId": 1, "authorName": "loser"])["error"] == "STATUS_CONFLICT")
    #expect(try inbox() == ["overruled"])
  }

  @Test func silenceElsewhereCountsOnlyUpToTheLastPull() throws {
    let inAnHour = Workspace(
      store: Store(places: laptop.store.places) { Timestamp.current().adding(milliseconds: Timestamp.hour) },
      pushesInBackground: false)
    #expect(try inAnHour.inbox.items() == [])
    _ = try inAnHour.sync.syncNow()
    #expect(try inAnHour.inbox.items().map(\.need) == [.quiet])
  }

  @Test func labelsFromTwoMachinesAreBothKept() throws {
    try whileApart {
      try laptop.transit("edit", "1", "--label", "ui", "--unlabel", "old")
      try desk.transit("edit", "1", "--label", "ops")
    }
    for box in [desk, laptop] { #expect(try box.json("show", "1")["labels"] == ["ui", "ops"]) }
  }
}
