import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitCore

/// Transit 1.0.0 beside this version. `make test-compat` builds it from the repository's history.
struct CompatTests {
  /// Everything that a person or a script does in a day, as commands that both versions have.
  private static let day: [[String]] = [
    ["add", "Retry 写", "-p", "Orbit", "-t", "bug", "-d", "Three\ntimes", "-m", "git.branch=retry"],
    ["move", "1", "ready-for-review", "-c", "Look", "--author", "builder"], ["comment", "1", "Seen"],
    ["edit", "1", "--name", "Retry twice", "-m", "ci.build=7", "--unset", "git.branch"], ["abandon", "1"],
    ["restore", "1"],
    ["project", "edit", "Orbit", "--color", "#101010"], ["project", "add", "Rune", "-d", "Lists"],
    ["edit", "1", "-p", "Rune"], ["project", "archive", "Rune"], ["project", "unarchive", "Rune"],
  ]

  /// What a script reads.
  private static let readings: [[String]] = [
    ["list", "--all"], ["show", "1"], ["project", "list", "--all"], ["report"],
  ]

  private func expectBothRead(theSameIn new: Sandbox, and old: Sandbox) throws {
    for arguments in Self.readings {
      let now = try new.run(["--json"] + arguments).succeeded().json
      let then = try old.released(["--json"] + arguments).json
      #expect(now.holds(then), "\(arguments): \(now.text) against \(then.text)")
    }
  }

  private func startOnOneRemote() throws -> (origin: Origin, new: Sandbox, old: Sandbox) {
    let origin = try Origin()
    let old = try Sandbox()
    try old.released(["project", "add", "Orbit", "-d", "Phases"])
    try old.released(["sync", "setup", origin.path])
    return (origin, try origin.machine(), old)
  }

  @Test func theReleasedBinaryIsTheReleasedOne() throws {
    #expect(try Sandbox().released(["--version"]).text == "transit 1.0.0\n")
  }

  @Test(arguments: [0, 1]) func bothVersionsTakeTurnsOnOneDataFolder(first: Int) throws {
    let box = try Sandbox()
    for (turn, arguments) in ([["project", "add", "Orbit", "-d", "Phases"]] + Self.day).enumerated() {
      if turn % 2 == first {
        try box.released(arguments)
      } else {
        try box.run(arguments).succeeded()
      }
      if turn > 0 { try expectBothRead(theSameIn: box, and: box) }
    }
    #expect(try box.task(1).changes.count == 7)
    #expect(try box.released(["doctor"]).text.contains("all sound"))
    #expect(try box.transit("doctor").contains("all sound"))
  }

  @Test(arguments: [0, 1]) func bothVersionsTakeTurnsOnOneRemote(first: Int) throws {
    let (origin, new, old) = try startOnOneRemote()
    for (turn, arguments) in Self.day.enumerated() {
      if turn % 2 == first {
        for step in [arguments, ["sync"]] { try old.released(step) }
        try new.transit("sync")
      } else {
        for step in [arguments, ["sync"]] { try new.run(step).succeeded() }
        try old.released(["sync"])
      }
      try expectBothRead(theSameIn: new, and: old)
    }
    #expect(try origin.machine().task(1) == new.task(1))
  }

  @Test func tasksMadeOfflineOnBothGetDifferentNumbers() throws {
    let (origin, new, old) = try startOnOneRemote()
    try origin.takeAway()
    try old.released(["add", "Old"])
    try new.transit("add", "New")
    try origin.bringBack()
    for _ in 0..<2 {
      try old.released(["sync"])
      try new.transit("sync")
    }
    #expect(try new.tasks().map(\.number) == [1, 2])
    try expectBothRead(theSameIn: new, and: old)
  }

  /// The branch is deleted, so all that the third machine gets has been through 1.0.0's hands.
  @Test func theReleasedVersionPassesOnWhatItDoesNotKnow() throws {
    let (origin, new, old) = try startOnOneRemote()
    let task = try new.seed("Shared")
    let start: JSONObject = ["clock": 5, "at": "2026-01-01T00:00:00.000Z", "by": "me"]
    let later: [JSON] = [
      .object(["id": JSON(UUID())] + start + ["task": JSON(task.id), "set": ["estimate": 3], "signature": "x"]),
      .object(["id": JSON(UUID())] + start + ["set": ["name": "Not a project's"], "sprint": 4]),
    ]
    try new.workspace.store.write { for json in later { $0.stage(try Change(json: json), isPulled: false) } }
    try new.transit("sync")
    try old.released(["sync"])
    try origin.git("branch -D transit")
    try old.released(["sync"])
    let export = try origin.machine().transit("export")
    for json in later { #expect(export.contains(json.text)) }
  }

  @Test func eachVersionImportsTheOthersExport() throws {
    let source = try Sandbox()
    for arguments in [["project", "add", "Orbit", "-d", "Phases"]] + Self.day { try source.run(arguments).succeeded() }
    let old = try Sandbox()
    try old.released(["import", source.write("new.json", source.transit("export"))])
    let new = try Sandbox()
    try new.transit("import", old.write("old.json", old.released(["export"]).text))
    #expect(try new.task(1) == source.task(1))
    try expectBothRead(theSameIn: new, and: old)
  }
}
