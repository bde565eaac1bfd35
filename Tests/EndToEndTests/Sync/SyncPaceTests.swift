import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// How often a machine contacts its host, and who does it.
struct SyncPaceTests {
  private let origin: Origin
  private let box: Sandbox
  private let ssh: FakeSSH

  init() throws {
    origin = try Origin()
    box = try Sandbox()
    ssh = try FakeSSH(for: box)
    try box.seed("First")
    try box.transit("sync", "setup", FakeSSH.address(of: origin))
    try ssh.first("")
  }

  private func awaitSynced() throws {
    try eventually("the push") { try box.json("sync", "status")["state"] == "synced" }
  }

  @Test func aBurstWaitsAndAHandoffTakesItAlong() throws {
    for step in 0..<2 {
      try box.transit("edit", "1", "-m", "step=\(step)")
      try awaitSynced()
    }
    for step in 2..<10 { try box.transit("edit", "1", "-m", "step=\(step)") }
    try box.transit("move", "1", "ready-for-review")
    try awaitSynced()
    // One more only if this machine is so slow that the burst's own time came.
    #expect(try (3...4).contains(ssh.connections()))
    #expect(try origin.machine().tasks() == box.tasks())
  }

  @Test func writesRespectTheBackOff() throws {
    try ssh.refuse(saying: "git@host: Permission denied (publickey).\n")
    for _ in 0..<3 { try box.run(["sync"]) }
    for step in 0..<10 { try box.transit("edit", "1", "-m", "step=\(step)") }
    #expect(try box.json("claim", "1", "--author", "codex")["confirmed"] == false)
    #expect(try ssh.connections() == 3)
  }

  @Test func aProcessWithAnAgentSyncsForOneWithout() throws {
    try ssh.first(#"[ -n "$SSH_AUTH_SOCK" ] || { echo 'git@host: Permission denied (publickey).' >&2; exit 255; }"#)
    for _ in 0..<3 { #expect(try box.run(["sync"]).errors.contains("has no SSH_AUTH_SOCK")) }
    let waiter = try Server(
      ["env", "SSH_AUTH_SOCK=/nonexistent", Sandbox.binary, "wait", "1", "--until", "done"], in: box)
    try awaitSynced()
    try MCPClient("codex", in: box).call("create_task", ["project": "Orbit", "name": "Second", "type": "bug"])
    try eventually("the number") { try box.tasks().map(\.number) == [1, 2] }
    waiter.stop()
  }

  @Test func aStoppedRoundIsNamed() throws {
    let holder = try Server(
      ["flock", "--no-fork", box.home + "/sync/round.lock", "sh", "-c", "kill -STOP $$"], in: box)
    try eventually("the lock to be taken") { try box.shell("flock -n home/sync/round.lock true").status != 0 }
    #expect(try box.run(["sync"]).errors.contains("waiting for process \(holder.id) (sh, stopped)"))
    #expect(try box.json("sync", "status")["state"] == "error")
    holder.stop()
  }

  @Test func aRoundPutsOffBeingStopped() throws {
    try ssh.first("kill -TSTP $(cat pid)")
    let screen = try Terminal.shell(box)
    try screen.press("sh -c 'echo $$ > pid; exec transit sync'", "Enter")
    try eventually("the stop") { try box.shell("grep -q '^State:.T' /proc/$(cat pid)/status").status == 0 }
    #expect(try box.shell("flock -n home/sync/round.lock true").status == 0)
    try box.shell("kill -KILL $(cat pid)").succeeded()
  }

  /// No new file can be made, as on a full disk, while the old one can still be written.
  @Test func aFailureShowsEvenWithNoRoomToNoteIt() throws {
    try ssh.refuse(saying: "fatal: write error: No space left on device\n")
    try box.shell("mkdir home/sync/state.json.new").succeeded()
    #expect(try box.run(["sync"]).status == 3)
    #expect(try box.json("sync", "status")["problem"].string?.contains("a disk is full") == true)
  }

  @Test func turningToTheBoardAgainAndAgainIsOneCheck() throws {
    try box.shell("for each in 1 2 3 4 5 6; do transit sync --background --errand glance; done").succeeded()
    #expect(try ssh.connections() <= 2)
  }

  @Test func aCheckPublishesWhatTheRemoteLostOfAnotherMachine() throws {
    let other = try origin.machine()
    try box.transit("sync")
    let head = try origin.git("rev-parse transit")
    try other.edit(1, TaskEdit(name: "Theirs"))
    try other.transit("sync")
    try box.shell("cp home/sync/state.json kept; transit sync; cp kept home/sync/state.json").succeeded()
    try origin.git("update-ref refs/heads/transit " + head)
    try eventually("a check") {
      try box.transit("sync", "--background", "--errand", "check")
      return try origin.git("rev-parse transit") != head
    }
    #expect(try origin.machine().task(1).summary.name == "Theirs")
  }
}
