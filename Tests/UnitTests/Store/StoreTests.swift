import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitPresentation
import TransitStore

struct StoreTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["One", "Two", "Three"] { try box.seed(name, .planning) }
  }

  private func rewriteJournal(_ change: (inout [UInt8]) throws -> Void) throws {
    var bytes = try box.bytes(of: box.journal)
    try change(&bytes)
    try File(box.journal, .replace).write(bytes)
  }

  /// Long descriptions force checkpoints, and the moving clock sends finished tasks to the finished file.
  @Test(arguments: 0..<3) func theCacheAlwaysAgreesWithTheJournal(seed: Int) throws {
    let clock = Shared(noon)
    let box = try Sandbox { clock.value }
    var dice = Dice(seed: seed)
    var expected: [TaskSummary] = []
    for step in 0..<120 {
      clock.update { $0 = $0.adding(hours: dice.below(12)) }
      if expected.isEmpty || dice.chance(30) {
        expected.append(
          try box.seed("Task \(step)", description: String(repeating: "x", count: dice.below(6000) + 1)).summary)
        continue
      }
      let index = dice.below(expected.count)
      #expect(try box.task(index + 1).summary == expected[index])
      let edit = TaskEdit(name: "Edit \(step)", status: dice.pick([.done, .done, .abandoned, .spec]))
      expected[index] = try box.workspace.tasks.update(.id(expected[index].id), edit, by: me).after.summary
    }
    #expect(try box.bytes(of: box.home + "/cache/finished.jsonl").count > 0)
    #expect(try box.tasks() == expected)
    try FileSystem.remove(box.home + "/cache")
    #expect(try box.tasks() == expected)
  }

  @Test(arguments: [#"{"sum":"12ab"#, "\0\0\0\0\n"]) func aTornLastWriteIsSetAside(tail: String) throws {
    let before = try box.bytes(of: box.journal)
    try rewriteJournal { $0 += tail.utf8 }
    #expect(try box.tasks().count == 3)
    #expect(try box.bytes(of: box.journal) == before)
    #expect(try box.shell("cat home/journal.jsonl.torn-*").text == tail)
    #expect(try box.seed("Four").summary.number == 4)
  }

  @Test func halfATransactionNeverShows() throws {
    let head = try box.bytes(of: box.home + "/cache/head.jsonl")
    let before = try box.task(1)
    try box.store.write { transaction in
      for name in ["Half", "Whole"] { try transaction.record(.task(before.id, [.name(name)]), by: me.author) }
    }
    try File(box.home + "/cache/head.jsonl", .replace).write(head)
    try rewriteJournal { $0.removeLast(20) }
    #expect(try box.task(1) == before)
  }

  @Test(arguments: ["flip", "cut", "drop a line", "empty"]) func damageIsNamedAndNothingIsOverwritten(kind: String)
    throws
  {
    try rewriteJournal { bytes in
      switch kind {
      case "flip": bytes[bytes.count / 2] ^= 1
      case "cut": bytes.removeLast(5)
      case "empty": bytes = []
      default:
        bytes = Array(bytes.split(separator: 10).enumerated().filter { $0.offset != 3 }.flatMap { $0.element + [10] })
      }
    }
    let damaged = try box.bytes(of: box.journal)
    for error in [refusal { try box.tasks() }, refusal { try box.seed("Four") }] {
      #expect(error?.code == .storeError)
      #expect(error?.shellHint.contains(box.journal) == true)
      #expect(error?.shellHint.contains("doctor --repair") == true)
    }
    #expect(try box.bytes(of: box.journal) == damaged)
    let repair = try #require(try box.store.repair())
    #expect(try box.bytes(of: #require(repair.copy)) == damaged)
    #expect(!repair.notes.isEmpty)
    #expect(try box.tasks().compactMap(\.number).starts(with: [1, 2, 3]))
    #expect(try box.tasks().prefix(3).allSatisfy { $0.status == .planning })
  }

  @Test func aMissingJournalIsNoEmptyBoard() throws {
    try FileSystem.remove(box.journal)
    #expect(refusal { try box.tasks() }?.shellHint.contains("journal.jsonl is missing") == true)
  }

  @Test func aNewerFormatIsLeftAlone() throws {
    try rewriteJournal { $0[10] = UInt8(ascii: "3") }
    let newer = try box.bytes(of: box.journal)
    #expect(refusal { try box.tasks() }?.shellHint.contains("Upgrade Transit") == true)
    #expect(refusal { try box.store.repair() }?.shellHint.contains("format 3") == true)
    #expect(try box.bytes(of: box.journal) == newer)
  }

  @Test(arguments: ["head.jsonl", "open.jsonl", "keys.jsonl"]) func aDamagedCacheIsRebuilt(name: String) throws {
    try FileSystem.remove(box.home + "/cache")
    let before = try box.tasks()
    try File("\(box.home)/cache/\(name)", .update).write(Array("garbage".utf8), at: 50)
    #expect(try box.tasks() == before)
  }

  @Test func unknownSettingsSurviveAndDamagedOnesAreNamed() throws {
    let path = try box.write("home/settings.json", #"{"future":[1]}"#)
    try box.workspace.settings.update { $0.theme = "dark" }
    #expect(try JSON(parsing: box.bytes(of: path))["future"] == [1])
    try box.write("home/settings.json", "{oops")
    #expect(refusal { try box.workspace.settings.update { $0.theme = "light" } }?.shellHint.contains(path) == true)
    #expect(try box.bytes(of: path) == Array("{oops".utf8))
  }

  @Test(arguments: [false, true]) func aHoleInAnUnacknowledgedWriteSetsAllOfItAside(losesHead: Bool) throws {
    let head = try box.bytes(of: box.home + "/cache/head.jsonl")
    let before = try box.tasks()
    try box.workspace.tasks.update((0..<200).map { TaskUpdate(.number(1), TaskEdit(name: "Edit \($0)")) }, by: me)
    try File(box.home + "/cache/head.jsonl", .replace).write(losesHead ? [] : head)
    try rewriteJournal { $0.replaceSubrange(8192..<12288, with: repeatElement(0, count: 4096)) }
    #expect(try box.tasks() == before)
    #expect(try box.shell("cat home/journal.jsonl.torn-*").text.contains("Edit 199"))
  }

  @Test(arguments: [false, true]) func aHoleThatLaterWritesFollowIsDamage(losesHead: Bool) throws {
    if losesHead { try FileSystem.remove(box.home + "/cache") }
    try rewriteJournal { $0.replaceSubrange(512..<600, with: repeatElement(0, count: 88)) }
    #expect(refusal { try box.tasks() }?.code == .storeError)
  }

  @Test func zerosInTheWriteBeforeTheLastAreDamageEvenWithoutTheCache() throws {
    let size = try box.bytes(of: box.journal).count
    try box.seed("Four")
    try FileSystem.remove(box.home + "/cache")
    try rewriteJournal { $0[size - 20] = 0 }
    #expect(refusal { try box.tasks() }?.code == .storeError)
  }
}
