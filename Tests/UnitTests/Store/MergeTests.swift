import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitStore

struct MergeTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  @Test func aStandInYieldsToTheChangesThatComeBack() throws {
    try box.seed("Old")
    try box.shell("cp home/journal.jsonl backup").succeeded()
    try box.seed("New")
    for number in [1, 2] {
      try box.claim(number, as: "codex")
      try box.handOver(number, as: "codex")
      try box.respond(.approve, number)
    }
    let real = try [box.task(1), box.task(2)]
    try box.shell("cp backup home/journal.jsonl").succeeded()
    _ = try box.workspace.repair.repairStore()

    for (number, healthy) in zip(1..., real) {
      let repaired = try box.task(number)
      #expect(repaired.summary.status == .done)
      let merged = try #require(TaskRecord(id: healthy.id, changes: repaired.changes + healthy.changes))
      #expect(merged.changes.count > healthy.changes.count)
      #expect(merged.summary == healthy.summary)
      #expect(merged.timeline == healthy.timeline)
      #expect(merged.path == healthy.path)
    }
    // What is written after the repair builds on the stand-in.
    try box.edit(2, TaskEdit(name: "Renamed"))
    #expect(try box.task(2).history.last?.event == .edited(from: .name("New"), to: .name("Renamed")))
  }

  /// The cache follows each change without the earlier ones, and must come to what merging them all does.
  @Test(arguments: 0..<5) func followingChangesEqualsMergingThem(seed: Int) throws {
    var dice = Dice(seed: seed)
    try box.seed("Task")
    for _ in 0..<150 {
      let word = dice.pick(["a", "b", "- [x] c"])
      let name = dice.pick(["codex", "claude"])
      let edits = [
        TaskEdit(description: word), TaskEdit(metadata: ["k": word]), TaskEdit(comment: word),
        TaskEdit(status: dice.pick(Status.allCases)),
      ]
      let error = refusal {
        switch dice.below(8) {
        case 0: try box.claim(1, as: name, activity: word)
        case 1: try box.ask(word, on: 1, as: name)
        case 2: try box.respond(dice.pick(ResponseAction.allCases), 1, text: word)
        case 3: try box.edit(1, dice.pick(edits))
        default: try box.workspace.tasks.update(.number(1), dice.pick(edits), by: me)
        }
      }
      #expect(error?.code ?? .statusConflict == .statusConflict)
      let merged = try box.task(1)
      #expect(try box.tasks() == [merged.summary])
      let conversation = try box.store.read { try $0.resolve(.number(1)).conversation() }
      #expect(Messages(in: conversation, for: nil).reply == Messages(in: Conversation(merged), for: nil).reply)
    }
  }

  @Test func aRepairUndoesNoEditFromElsewhere() throws {
    let first = try box.seed("One", description: "Old").changes[0]
    let theirs = Change(
      clock: first.clock + 1, date: first.date, author: me.author,
      content: .task(try box.task(1).id, [.name("Renamed"), .description("New")]))
    try box.edit(1, TaskEdit(comment: "Later"))
    try box.shell(#"sed -i '/"One"/s/.*/garbage/' home/journal.jsonl"#).succeeded()
    _ = try box.workspace.repair.repairStore()
    let repaired = try box.task(1)
    #expect([repaired.summary.name, repaired.summary.description] == ["One", "Old"])
    let released = Change(
      clock: repaired.state.clock + 1, date: .current(), author: .repair,
      content: .task(repaired.id, repaired.summary.fields))
    for standIns in [[], [released]] {
      let merged = try #require(TaskRecord(id: repaired.id, changes: repaired.changes + [first, theirs] + standIns))
      #expect([merged.summary.name, merged.summary.description] == ["Renamed", "New"])
    }
  }
}
