import SystemKit
import TestSupport
import Testing
import TransitCore
import TransitServices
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
    _ = try box.workspace.repairStore()

    for (number, healthy) in zip(1..., real) {
      let repaired = try box.task(number)
      #expect(repaired.summary.status == .done)
      let merged = try #require(TaskRecord(id: healthy.id, changes: repaired.changes + healthy.changes))
      #expect(merged.changes.count == healthy.changes.count + 1)
      #expect(merged.summary == healthy.summary)
      #expect(merged.timeline == healthy.timeline)
      #expect(merged.path == healthy.path)
    }
    // What is written after the repair builds on the stand-in.
    try box.edit(2, TaskEdit(name: "Renamed"))
    #expect(try box.task(2).history.last?.event == .edited(from: .name("New"), to: .name("Renamed")))
  }
}
