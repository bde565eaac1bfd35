import SystemKit
import TestSupport
import Testing
import TransitDomain

struct NotifyTests {
  private static let logging: String = #"echo "$TRANSIT_KIND $TRANSIT_TASK $TRANSIT_TEXT" >> notified"#

  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["First", "Second", "Third"] { try box.seed(name) }
  }

  private func setCommand(_ command: String, on box: Sandbox) throws {
    try box.write("home/config.yml", "notify: \(command)\n")
  }

  private func awaitLines(_ expected: [String], on box: Sandbox) throws {
    try eventually("\(expected.count) notifications") { try box.text(of: "notified").lines.count > expected.count }
    #expect(try box.text(of: "notified").trimmed.lines == expected)
  }

  @Test func eachNewItemIsAnnouncedOnceWithoutABoard() throws {
    try box.seed("Old", .readyForReview, hoursAgo: 1)
    try setCommand(Self.logging, on: box)
    try box.transit("ask", "1", "$(touch hacked)?", "--author", "codex")
    try awaitLines(["question T-1 $(touch hacked)?"], on: box)
    try box.transit("comment", "1", "Hm")
    let server = try MCPClient("claude", in: box)
    _ = try server.call("claim_task", ["displayId": 2])
    server.kill()
    try awaitLines(["question T-1 $(touch hacked)?", "gone T-2 Second"], on: box)
  }

  @Test func aRequestIsAnnouncedWithoutItsText() throws {
    try HookClient(box).claim(1)
    try setCommand(Self.logging, on: box)
    let call = try HookClient(box).askToRun("login hunter2")
    try withExtendedLifetime(call) { try awaitLines(["permission T-1 It wants to use Bash."], on: box) }
  }

  @Test func anItemFromAnotherMachineIsAnnouncedAfterThePull() throws {
    let origin = try Origin()
    let (desk, laptop) = try (origin.machine(), origin.machine())
    try setCommand(Self.logging, on: laptop)
    try desk.seed("Task", .readyForReview)
    try desk.transit("sync")
    try laptop.transit("sync")
    try awaitLines(["review T-1 Task"], on: laptop)
  }

  @Test func aFailureIsReportedOnceAndLosesNoItem() throws {
    try setCommand("test -e mended || { echo No display; exit 4; }; " + Self.logging, on: box)
    try box.transit("move", "1", "ready-for-review")
    try eventually("the failure") { try box.run(["inbox"]).errors.contains("ended with status 4: No display") }
    #expect(try box.run(["inbox"]).errors == "" && box.inboxKinds() == ["review"])
    #expect(try box.transit("doctor").contains("No display"))
    try box.write("mended", "")
    try box.transit("move", "2", "ready-for-review")
    try awaitLines(["review T-1 First", "review T-2 Second"], on: box)
  }
}
