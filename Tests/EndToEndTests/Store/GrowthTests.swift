import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitStore

/// What must not grow, counted in calls and bytes. `make bench` has the times.
struct GrowthTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  private func journalReads(_ command: String) throws -> Int {
    try box.shell("strace -y -o trace -e trace=pread64 transit \(command)").succeeded()
    return try box.text(of: "trace").lines.count { $0.contains("journal.jsonl") }
  }

  @Test func aWriteDoesNotReadTheTasksPast() throws {
    let commands = [
      "edit 1 -m step=$$", "comment 1 --author codex Note", "progress 1 --author codex Step",
    ]
    try box.seed("Hot")
    try box.transit("claim", "1", "--author", "codex")
    let fresh = try commands.map(journalReads)
    for step in 0..<400 {
      var report = ProgressReport()
      report.activity = "Step \(step)"
      try box.workspace.agents.report(report, on: .number(1), by: box.workspace.actor(Signature(name: "codex"), .agent))
    }
    #expect(try commands.map(journalReads) == fresh)
    #expect(try box.bytes(of: box.home + "/cache/head.jsonl").count < 3000)
    #expect(try box.task(1).changes.count == 408)
    // These two read the task's two comments and its last activities, and none of the other 400 changes.
    #expect(try journalReads(#"intent update-metadata '{"displayId":1,"brief":true,"metadata":{"k":"v"}}'"#) < 15)
    #expect(try journalReads("claim 1 --author codex") < 25)
    #expect(try box.tasks() == [box.task(1).summary])
  }

  @Test func editsOfAFinishedTaskDoNotSwellTheCache() throws {
    try box.seed("Other", .done, hoursAgo: 100)
    try box.seed("Long", .done, description: String(repeating: "x", count: 100_000), hoursAgo: 100)
    for step in 0..<20 { try box.edit(2, TaskEdit(metadata: ["build": "\(step)"])) }
    #expect(try box.shell("cat home/cache/*").output.count < 250_000)
    #expect(try box.tasks().map(\.metadata) == [[:], ["build": "19"]])
  }

  @Test func aReaderKeepsNoWriterWaitingAndSeesOneMoment() throws {
    for name in ["One", "Two"] {
      try box.seed(name, .done, description: String(repeating: "x", count: 40_000), hoursAgo: 100)
    }
    var names: [String] = []
    try box.store.read { snapshot in
      try box.transit("edit", "1", "2", "--name", "Renamed")
      try box.shell("rm -r home/cache; transit add Third").succeeded()
      try snapshot.forEachHistory { names.append(try $0.record()?.summary.name ?? "") }
    }
    #expect(names.sorted() == ["One", "Two"])
  }

  @Test func anOverviewReadsOnlyWhatHasChanged() throws {
    for name in ["Kept", "Renamed"] { try box.seed(name) }
    let known = try box.workspace.tasks.overview()
    try box.edit(2, TaskEdit(name: "Other"))
    try box.seed("Added")
    var fresh = try box.workspace.tasks.overview(since: known.revision)
    #expect(fresh.difference?.tasks.values.compactMap { $0?.name }.sorted() == ["Added", "Other"])
    fresh = fresh.completed(from: known)
    #expect(try fresh.tasks.sorted(by: TaskSummary.inNumberOrder) == box.tasks())

    try box.transit("project", "archive", "Orbit")
    #expect(try box.workspace.tasks.overview(since: fresh.revision).difference == nil)
  }
}
