import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct TransferTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  private func fill() throws {
    try box.seed("=cmd|' /C calc'!A0", .done, description: "-one\r\n\"two\", 写", metadata: ["git.branch": "@x"])
    try box.seed("Second", .readyForReview, project: "Rune", type: .bug)
    try box.transit("comment", "2", "+1", "--author", "builder")
    try box.transit("project", "archive", "Rune")
  }

  @Test func anExportComesBackIdentical() throws {
    try fill()
    let export = try box.transit("export")
    let empty = try Sandbox()
    #expect(
      try empty.run(["import", "-"], input: Array(export.utf8)).text.hasPrefix(
        "Transit: 2 added, 0 already there, 0 skipped."))
    #expect(try empty.transit("export") == export)
    #expect(try empty.json("import", empty.write("again.json", export))["alreadyThere"] == 2)
    #expect(try empty.transit("export") == export)
  }

  @Test func anExportJoinsAStoreThatHasTasks() throws {
    try fill()
    let other = try Sandbox()
    try other.seed("Resident")
    let edited = try box.transit("export").replacing(
      #""displayId":2,"name":"Second""#, with: #""displayId":2,"name":"Edited""#)
    #expect(try other.json("import", other.write("in.json", edited))["renumbered"] == 1)
    #expect(try other.tasks().map(\.name) == ["Resident", "Edited", "=cmd|' /C calc'!A0"])
    #expect(try other.json("project", "list", "--all").array?.map { $0["name"] } == ["Orbit", "Rune"])
  }

  @Test func anExportBringsBackWhatARepairCouldNot() throws {
    try fill()
    let backup = try box.write("backup.json", box.transit("export"))
    let before = try box.task(2)
    try box.shell("rm home/journal.jsonl; transit doctor --repair").succeeded()
    #expect(try box.json("import", backup)["completed"] == 2)
    #expect(try box.task(2).comments == before.comments)
    #expect(try box.task(1).metadata == ["git.branch": "@x"])
    #expect(try box.json("project", "list", "--all").array?.map { $0["name"] } == ["Orbit", "Rune"])
  }

  @Test func aTaskThatLostItsNumberGetsANewOneUntilABackupIsImported() throws {
    try fill()
    try box.seed("Third")
    let backup = try box.write("backup.json", box.transit("export"))
    try box.shell(
      #"sed -i '/"Second"/s/.*/garbage/' home/journal.jsonl; rm -r home/cache*; transit doctor --repair"#
    ).succeeded()
    #expect(try box.task(4).summary.name == "Recovered task")
    try box.transit("import", backup)
    #expect(try box.task(2).summary.name == "Second")
    #expect(try box.tasks().count == 3)
  }

  @Test func rowsAboveTheHeaderAreReported() throws {
    let result = try box.run(["import", box.write("list.csv", "Sprint 12\n\nTitle,Status\nA,Done\n"), "-p", "New"])
    #expect(try result.succeeded().errors.contains("The header is on line 3. Skipped 1 row above it."))
  }

  @Test func csvIsSafeInASpreadsheetAndComesBack() throws {
    try fill()
    let csv = try box.run(["export", "--format", "csv"])
    let empty = try Sandbox()
    #expect(csv.text.contains(",'=cmd|"))
    #expect(csv.text.contains(",\"'-one"))
    try empty.run(["import", "-"], input: csv.output).succeeded()
    for number in ["1", "2"] {
      let before = try box.json("show", number)
      let after = try empty.json("show", number)
      let keys = [
        "name", "description", "status", "type", "projectName", "creationDate", "lastStatusChangeDate",
        "completionDate",
      ]
      #expect(keys.map { before[$0] } == keys.map { after[$0] })
    }
    #expect(try empty.task(1).metadata["git.branch"] == "@x")
    #expect(try empty.task(2).comments.map(\.text) == ["+1"])
    #expect(try box.run(["import", "-", "--json"], input: csv.output).json["alreadyThere"] == 2)
  }

  @Test func aRealTaskwarriorExportIsRead() throws {
    try box.write(".taskrc", "data.location=\(box.root)\nconfirmation=off\nverbose=nothing\n")
    let script = """
      task add Open one project:Home priority:H +red due:2030-01-02 entry:2025-03-01T10:00:00
      task add Started; task add Finished entry:2025-03-01; task add Dropped; task add Weekly due:2030-01-01 recur:weekly
      task 1 annotate A note; task 2 start; task 3 done end:2025-04-02T08:00:00; task /Dropped/ delete; task export > tasks.json
      """
    try box.shell(script).succeeded()
    let summary = try box.json("import", box.root + "/tasks.json", "-p", "Inbox")
    #expect(
      [summary["format"], summary["skippedReasons"], summary["newProjects"]] == [
        "taskwarrior", ["recurrence template": 1], ["Home", "Inbox"],
      ])
    let tasks = Dictionary(uniqueKeysWithValues: try box.tasks().map { ($0.name, $0) })
    #expect(
      ["Open one", "Started", "Finished", "Dropped"].map { tasks[$0]?.status } == [
        .idea, .inProgress, .done, .abandoned,
      ])
    #expect(tasks["Open one"]?.created.text == "2025-03-01T10:00:00Z")
    #expect(tasks["Finished"]?.finished.text == "2025-04-02T08:00:00Z")
    let first = try box.task(1)
    #expect(["priority", "labels", "due"].map { first.metadata[$0] } == ["H", "red", "2030-01-02"])
    #expect(first.comments.map(\.text) == ["A note"])
    #expect(try box.json("import", box.root + "/tasks.json", "-p", "Inbox")["added"] == 0)
  }

  @Test func aDryRunOrABrokenRecordWritesNothing() throws {
    let file = try box.write("list.csv", "Title\nSame\nSame\n")
    #expect(try box.transit("import", file, "-p", "New", "--dry-run").contains("2 added"))
    #expect(try box.run(["import", file]).errors.contains("-p PROJECT"))
    let broken = try box.run(["import", box.write("bad.csv", "name,created\nGood,2026-01-01\nBad,soon\n"), "-p", "New"])
    #expect(broken.status == 1)
    #expect(broken.errors.contains("Line 3"))
    #expect(try box.store.verify() == 0)
    #expect(try [1, 2].map { _ in try box.json("import", file, "-p", "New")["added"] } == [2, 0])
    #expect(
      try box.json("import", box.write("next.csv", "Title,Notes\nSame,Another task\n"), "-p", "New")["added"] == 1)
  }

  /// Berlin's clocks went from 02:00 to 03:00 on Sunday 29 March 2026. The expected figures are worked out in the comments.
  @Test func aReportCountsLocalDaysAcrossDaylightSaving() throws {
    let clock = Shared(Timestamp(milliseconds: 0))
    let box = try Sandbox { clock.value }
    let histories: [(String, [(String, Status)])] = [
      // Done at 23:30 on the 22nd, local time: the day before the period.
      ("Too early", [("22T20:00", .inProgress), ("22T22:30", .done)]),
      // Done at 00:30 on Monday the 23rd. Cycle time 2 h.
      ("First *minute*", [("22T21:30", .inProgress), ("22T23:30", .done)]),
      // From 22:00 to 09:00 by the wall clock, which is 10 h. The handoff waits from 01:00 to 09:00, which is 7 h.
      ("Short night", [("28T21:00", .inProgress), ("29T00:00", .readyForReview), ("29T07:00", .done)]),
      // Done at 00:30 on Monday the 30th, so in the second week. The handoff waits 1 h, and the cycle takes 30 h.
      ("Next week", [("28T15:30", .readyForImplementation), ("28T16:30", .inProgress), ("29T22:30", .done)]),
      ("Given up", [("30T21:59", .abandoned)]),
      // Midnight at the start of the 31st: after the period.
      ("Too late", [("30T22:00", .done)]),
    ]
    for (name, steps) in histories {
      clock.update { $0 = Timestamp(text: "2026-03-20T00:00:00Z") ?? $0 }
      let id = try box.seed(name).id
      for (time, status) in steps {
        clock.update { $0 = Timestamp(text: "2026-03-\(time):00Z") ?? $0 }
        try box.workspace.tasks.update(.id(id), TaskEdit(status: status), by: .user("me"))
      }
    }
    func report(_ flag: String...) throws -> String {
      try box.run(["report", "--since", "2026-03-23", "--until", "2026-03-30"] + flag, with: ["TZ": "Europe/Berlin"])
        .succeeded().text
    }
    let json = try JSON(parsing: report("--json"))
    #expect([json["done"], json["abandoned"]] == [3, 1])
    #expect(json["throughput"] == [["week": "2026-03-23", "done": 2], ["week": "2026-03-30", "done": 1]])
    #expect(json["cycleTime"] == ["count": 3, "medianSeconds": 36000, "meanSeconds": 50400, "longestSeconds": 108_000])
    #expect(json["handoffWait"] == ["count": 2, "medianSeconds": 14400, "meanSeconds": 14400, "longestSeconds": 25200])
    #expect(try report("--markdown").contains(#"- T-2 First \*minute\* (done 2026-03-23)"#))
    #expect(try report().contains(#/23 Mar +▆+ 2/#))
  }
}
