import JSONKit
import TestSupport
import Testing
import TransitDomain

/// Edits that are made on two machines before either has seen the other's.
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

  @Test func labelsFromTwoMachinesAreBothKept() throws {
    try whileApart {
      try laptop.transit("edit", "1", "--label", "ui", "--unlabel", "old")
      try desk.transit("edit", "1", "--label", "ops")
    }
    for box in [desk, laptop] { #expect(try box.json("show", "1")["labels"] == ["ui", "ops"]) }
  }
}
