import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Each earlier release beside this version. `make test-compat` builds them from the repository's history.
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

  private func expectBothRead(theSameIn new: Sandbox, and old: Sandbox, with release: Release) throws {
    for arguments in Self.readings {
      let now = try new.run(["--json"] + arguments).succeeded().json
      let then = try old.run(release, ["--json"] + arguments).json
      #expect(now.holds(then), "\(arguments): \(now.text) against \(then.text)")
    }
  }

  private func startOnOneRemote(with release: Release) throws -> (origin: Origin, new: Sandbox, old: Sandbox) {
    let origin = try Origin()
    let old = try Sandbox()
    try old.run(release, ["project", "add", "Orbit", "-d", "Phases"])
    try old.run(release, ["sync", "setup", origin.path])
    return (origin, try origin.machine(), old)
  }

  @Test(arguments: Release.allCases)
  func theReleasedBinaryIsTheReleasedOne(release: Release) throws {
    #expect(try Sandbox().run(release, ["--version"]).text == "transit \(release.rawValue)\n")
  }

  @Test(arguments: Release.allCases, [0, 1])
  func bothVersionsTakeTurnsOnOneDataFolder(release: Release, first: Int) throws {
    let box = try Sandbox()
    for (turn, arguments) in ([["project", "add", "Orbit", "-d", "Phases"]] + Self.day).enumerated() {
      if turn % 2 == first {
        try box.run(release, arguments)
      } else {
        try box.run(arguments).succeeded()
      }
      if turn > 0 { try expectBothRead(theSameIn: box, and: box, with: release) }
    }
    #expect(try box.task(1).changes.count == 7)
    #expect(try box.run(release, ["doctor"]).text.contains("all sound"))
    #expect(try box.transit("doctor").contains("none is damaged"))
  }

  @Test(arguments: Release.allCases, [0, 1])
  func bothVersionsTakeTurnsOnOneRemote(release: Release, first: Int) throws {
    let (origin, new, old) = try startOnOneRemote(with: release)
    for (turn, arguments) in Self.day.enumerated() {
      if turn % 2 == first {
        for step in [arguments, ["sync"]] { try old.run(release, step) }
        try new.transit("sync")
      } else {
        for step in [arguments, ["sync"]] { try new.run(step).succeeded() }
        try old.run(release, ["sync"])
      }
      try expectBothRead(theSameIn: new, and: old, with: release)
    }
    #expect(try origin.machine().task(1) == new.task(1))
  }

  @Test(arguments: Release.allCases)
  func tasksMadeOfflineOnBothGetDifferentNumbers(release: Release) throws {
    let (origin, new, old) = try startOnOneRemote(with: release)
    try origin.takeAway()
    try old.run(release, ["add", "Old"])
    try new.transit("add", "New")
    try origin.bringBack()
    for _ in 0..<2 {
      try old.run(release, ["sync"])
      try new.transit("sync")
    }
    #expect(try new.tasks().map(\.number) == [1, 2])
    try expectBothRead(theSameIn: new, and: old, with: release)
  }

  /// The branch is deleted, so all that the third machine gets has been through the earlier release's hands.
  @Test(arguments: Release.allCases)
  func theReleasedVersionPassesOnWhatItDoesNotKnow(release: Release) throws {
    let (origin, new, old) = try startOnOneRemote(with: release)
    let task = try new.seed("Shared")
    let start: JSONObject = ["clock": 5, "at": "2026-01-01T00:00:00.000Z", "by": "me"]
    let later: [JSON] = [
      .object(["id": JSON(UUID())] + start + ["task": JSON(task.id), "set": ["estimate": 3], "signature": "x"]),
      .object(["id": JSON(UUID())] + start + ["set": ["name": "Not a project's"], "sprint": 4]),
    ]
    try new.store.write { for json in later { $0.stage(try Change(json: json), isPulled: false) } }
    try new.transit("sync")
    try old.run(release, ["sync"])
    try origin.git("branch -D transit")
    try old.run(release, ["sync"])
    let export = try origin.machine().transit("export")
    for json in later { #expect(export.contains(json.text)) }
  }

  @Test(arguments: Release.allCases)
  func eachVersionImportsTheOthersExport(release: Release) throws {
    let source = try Sandbox()
    for arguments in [["project", "add", "Orbit", "-d", "Phases"]] + Self.day { try source.run(arguments).succeeded() }
    let old = try Sandbox()
    try old.run(release, ["import", source.write("new.json", source.transit("export"))])
    let new = try Sandbox()
    try new.transit("import", old.write("old.json", old.run(release, ["export"]).text))
    #expect(try new.task(1) == source.task(1))
    try expectBothRead(theSameIn: new, and: old, with: release)
  }
}
