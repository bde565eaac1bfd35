import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct CheckTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Retry")
    try box.makeWorktree()
    try box.inFolder("work", "transit claim 1 --author bot; put mine")
  }

  private func handOver() throws { try box.inFolder("work", "transit move 1 ready-for-review -c Ready --author bot") }

  private func awaitCheck(_ state: JSON) throws {
    try eventually("the check to be \(state)") { try box.json("diff", "1")["check"] == state }
  }

  @Test func aCheckRunsOnExactlyWhatWasHandedOver() throws {
    let check = #"until [ -e "$HOME/go" ]; do sleep 0.02; done; cat mine draft ready; touch litter"#
    try box.configureOrbit("prepare: 'echo \"$TRANSIT_TASK\" > ready', check: '\(check)'")
    try box.inFolder("work", "echo handed > draft")
    try handOver()
    try awaitCheck("running")
    try box.inFolder("work", "echo later > draft; touch ../go")
    try eventually("the result") { try box.task(1).summary.work.code.check?.hasPassed == true }
    #expect(try box.json("diff", "1")["check"].isNull)
    try box.inFolder("work", "echo handed > draft")
    #expect(try box.json("diff", "1")["checkOutput"] == "mine\nhanded\nT-1")
    #expect(try box.inFolder("work", "git status --short") == "?? draft")
  }

  @Test func aFailureGoesBackTwiceAndThenToTheUser() throws {
    try box.configureOrbit(#"check: 'printf "\033[31mno good\033[0m"; exit 2'"#)
    for round in 1...2 {
      try handOver()
      let reply = try box.json("wait", "1", "--reply", "--author", "bot")
      #expect(reply["event"] == "sent-back" && reply["text"].string?.contains("    no good") == true)
      try box.inFolder("work", "put try\(round)")
    }
    try handOver()
    try eventually("the third result") { try box.task(1).timeline.count { $0.headline == "The check failed" } == 3 }
    try eventually("its process to end") {
      try box.shell("pgrep -f '^[^ ]* --home \(box.home) after-handoff'").status == 1
    }
    #expect(try box.json("inbox").array?.map { $0["kind"] } == ["review"])
    #expect(try box.json("diff", "1", "--new")["files"].array?.count == 3)
  }

  @Test func aCheckThatHangsIsStoppedWithAllThatItStarted() throws {
    try box.configureOrbit(#"check: 'sleep 600 & echo $! > "$HOME/pid"; wait', check-timeout: 1"#)
    try handOver()
    let reply = try box.json("wait", "1", "--reply", "--author", "bot")
    #expect(reply["text"].string?.contains("It was stopped after 1 second.") == true)
    try eventually("the child to end") { try box.shell("grep -sq '^State:.S' /proc/$(cat pid)/status").status != 0 }
  }

  @Test func aMistakeInTheSettingsIsShownInTheReview() throws {
    try box.configureOrbit("chek: make")
    try handOver()
    #expect(try box.run(["diff", "1"]).errors.contains("Until that is fixed, nothing is checked"))
  }
}

extension CheckTests {
  @Test func aCheckThatWasKilledRunsAgainWhenTheBoardOpens() throws {
    let box = try Sandbox.withCheckout()
    try box.configureOrbit(#"check: '[ -e ~/began ] || { touch ~/began; sleep 600; }; exit 1'"#)
    try box.workInOwnWorktree("put one")
    try eventually("the check") { FileSystem.exists(box.root + "/began") }
    try box.shell("kill -9 $(pgrep -f '^[^ ]* --home \(box.home) after-handoff')").succeeded()
    try box.awaitBackgroundWork()
    let screen = try Terminal.board(box)
    try eventually("the check's result") { try box.task(1).summary.work.code.check?.hasPassed == false }
    withExtendedLifetime(screen) {}
  }
}
