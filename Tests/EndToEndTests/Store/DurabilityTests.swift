import Glibc
import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct DurabilityTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("First")
  }

  @Test func eightProcessesGetFourHundredDifferentNumbers() throws {
    let numbers = try together(8) { [box] worker in
      try (0..<50).map { try box.json("add", "Task \(worker).\($0)")["displayId"].int }
    }
    #expect(Set(numbers.joined()) == Set(2...401))
    #expect(try Set(box.tasks().map(\.name)).count == 401)
  }

  @Test func exactlyOneClaimWins() throws {
    let answers = try together(8) { [box] _ in
      try box.intent("update-status", ["displayId": 1, "status": "in-progress", "ifStatus": "idea"])
    }
    #expect(answers.count { $0["status"] == "in-progress" } == 1)
    #expect(answers.count { $0["error"] == "STATUS_CONFLICT" } == 7)
  }

  @Test func statusAndMetadataFromTwoProcessesBothLand() throws {
    for round in 0..<50 {
      let status: Status = round.isMultiple(of: 2) ? .spec : .done
      _ = try together(2) { [box] in
        try box.run($0 == 0 ? ["move", "1", status.rawValue] : ["edit", "1", "-m", "round=\(round)"]).succeeded().status
      }
      #expect(try box.task(1).summary.status == status)
      #expect(try box.task(1).metadata["round"] == "\(round)")
    }
  }

  @Test func oneOfTwoProjectsWithANameIsCreated() throws {
    let statuses = try together(2) { [box] in try box.run(["project", "add", ["Beta", "beta"][$0], "-d", "x"]).status }
    #expect(statuses.sorted() == [0, 1])
  }

  @Test(arguments: [
    "ulimit -f 2;", "strace -o /dev/null -e inject=pwrite64:error=ENOSPC",
    "strace -o /dev/null -e inject=fdatasync:error=EIO:when=1",
  ])
  func aFailedWriteNeverTurnsUp(prefix: String) throws {
    let journal = try box.bytes(of: box.journal)
    let result = try box.shell(prefix + #" transit add Lost --json -d "$1""#, String(repeating: "x", count: 5000))
    #expect(result.status == 3)
    #expect(try result.json["error"] == "STORE_ERROR")
    #expect(result.errors.contains(box.journal))
    #expect(try box.bytes(of: box.journal) == journal)
    try box.transit("add", "Next")
    #expect(try box.tasks().map(\.name) == ["First", "Next"])
  }

  @Test func successIsReportedOnlyAfterTheFlush() throws {
    let calls = try box.shell("strace -y -e trace=pwrite64,fdatasync,write transit add Safe").succeeded().errors
    #expect(calls.contains(#/(?s)pwrite64\(\d+<[^>]*journal.jsonl>.*fdatasync\(\d+<[^>]*journal.jsonl>.*write\(1</#))
  }

  @Test(arguments: ["pwrite64:when=1", "fdatasync:when=1", "pwrite64:when=2", "ftruncate:when=1"])
  func aKilledWriterLosesNothing(at call: String) throws {
    #expect(
      try box.shell("strace -o /dev/null -e inject=\(call):signal=KILL transit add Killed; exit $?").status == 137)
    let number = try box.json("add", "Next")["displayId"].int
    #expect(try box.task(1).summary.name == "First")
    #expect(try box.tasks().last?.number == number)
  }

  @Test func damageIsAnErrorThatNamesTheFile() throws {
    try box.seed("Second")
    try File(box.journal, .update).write(Array("XX".utf8), at: box.bytes(of: box.journal).count / 2)
    let damaged = try box.bytes(of: box.journal)
    for arguments in [["intent", "query-tasks"], ["add", "Third", "-p", "Orbit", "--json"]] {
      let result = try box.run(arguments)
      #expect(result.status == 3)
      #expect(try result.json["error"] == "STORE_ERROR")
      #expect(try result.json["hint"].string?.contains(box.journal) == true)
    }
    #expect(try box.bytes(of: box.journal) == damaged)
    #expect(try box.run(["doctor"]).status == 3)
    #expect(try box.transit("doctor", "--repair").contains("journal.jsonl.damaged-"))
    #expect(try box.tasks().map(\.name).starts(with: ["First", "Second"]))
  }

  @Test func aReadOnlyStoreCanBeReadAndNamesItsFile() throws {
    try box.shell("chmod -R a-w home").succeeded()
    // Root ignores permissions until it gives up the capability to.
    let prefix = getuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " : ""
    #expect(try box.shell(prefix + "transit list").succeeded().text.contains("First"))
    let result = try box.shell(prefix + "transit add Second")
    #expect(result.status == 3)
    #expect(result.errors.contains("\(box.journal): Permission denied"))
  }

  @Test func doctorReportsTheSurroundings() throws {
    let checks = try box.run(["doctor", "--json"], with: ["TERM": "nonesuch", "LANG": "C", "PATH": "/nonexistent"])
      .succeeded().json["checks"].array
    #expect(checks?.filter { $0["result"] == "warning" }.map { $0["check"] } == ["terminal", "locale", "git"])
    let origin = try Origin()
    try box.transit("sync", "setup", origin.path)
    try origin.takeAway()
    let result = try box.run(["doctor"])
    #expect(result.status == 3)
    #expect(result.text.contains(#/problem +remote +Cannot reach/#))
  }

  @Test func aFileSystemThatCannotFlushFoldersWorks() throws {
    try box.shell("strace -o /dev/null -e inject=fsync:error=EINVAL transit --home new/home project add P -d x")
      .succeeded()
    #expect(try box.transit("--home", box.root + "/new/home", "project", "list").hasPrefix("P"))
  }
}
