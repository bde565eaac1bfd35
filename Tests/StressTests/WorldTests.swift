import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// Power cuts, backups, slow links and busy peers, against the release binary.
struct WorldTests {
  private let origin: Origin

  init() throws { origin = try Origin() }

  @Test func powerCutsLoseNothingThatWasAcknowledged() throws {
    let box = try origin.machine()
    var dice = Dice(seed: 5)
    for count in 1...scaled(200) {
      let task = try box.seed("Task \(count)")
      try box.transit("sync")
      try box.cutPower(duringWriteTo: task.id, dice: &dice)
      // Nothing in the sync folder is flushed either.
      for path in try box.shell("chmod -R u+w home/sync; find $PWD/home/sync -type f | sort").text.lines
      where !path.isEmpty && dice.chance(10) {
        try box.loseBlocks(of: path, from: 0, dice: &dice)
      }
      #expect(try box.json("list").array?.compactMap { $0["displayId"].int } == Array(1...count))
    }
    try box.transit("sync")
    try box.transit("doctor")
    #expect(try origin.machine().records() == box.records())
    tell("\(scaled(200)) power cuts; no repair was needed")
  }

  @Test func restoredBackupsLeaveNoTraceOnOtherMachines() throws {
    let desk = try origin.machine()
    let laptop = try origin.machine()
    var dice = Dice(seed: 6)
    for count in 1...scaled(50) {
      try desk.shell("cp home/journal.jsonl backup").succeeded()
      try desk.seed("Task \(count)")
      try desk.transit("sync")
      for _ in 0..<3 { try desk.edit(1 + dice.below(count), TaskEdit(status: dice.pick(Status.allCases))) }
      try converge(desk, laptop)
      let before = try laptop.records()
      try desk.shell("cp backup home/journal.jsonl && transit doctor --repair").succeeded()
      try converge(desk, laptop)
      #expect(try laptop.records().map(\.timeline) == before.map(\.timeline))
      #expect(try desk.tasks() == before.map(\.summary))
    }
    tell("\(scaled(50)) backups restored and repaired; no timeline changed")
  }

  /// The one large file takes longer than the silence after which a remote counts as gone.
  @Test func aSlowFetchFinishes() throws {
    let desk = try origin.machine()
    var dice = Dice(seed: 7)
    try desk.seed("Large", description: (0..<60_000).map { _ in String(dice.below(1 << 40), radix: 36) }.joined())
    try desk.transit("sync")
    let laptop = try Sandbox()
    let slowly = #"while dd bs=4096 count=1 status=none > piece && [ -s piece ]; do cat piece; sleep 0.2; done"#
    try FakeSSH(for: laptop).first(#"case $2 in *upload*) eval "$2" | \#(slowly); exit; esac"#)
    try laptop.transit("sync", "setup", FakeSSH.address(of: origin))
    #expect(try laptop.tasks() == desk.tasks())
  }

  @Test func aBusyPeerLetsAnotherMachineIn() throws {
    let busy = try Sandbox()
    let other = try Sandbox()
    try busy.seed("Busy")
    for box in [busy, other] {
      let ssh = try FakeSSH(for: box)
      try box.transit("sync", "setup", FakeSSH.address(of: origin))
      try ssh.first("sleep 0.5")
    }
    let writer = try Server(
      ["sh", "-c", "while :; do transit move 1 ready-for-review; transit move 1 spec; sleep 0.5; done"], in: busy)
    try eventually("the first pushes") { try busy.text(of: "connections").lines.count > 2 }
    try other.seed("Other", project: "Rune")
    try other.transit("sync")
    try eventually("the task to arrive") { try busy.tasks().count == 2 }
    writer.stop()
  }
}
