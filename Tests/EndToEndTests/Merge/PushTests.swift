import JSONKit
import TestSupport
import Testing
import TransitDomain

/// Work that is handed over on one machine and reviewed on another.
struct PushTests {
  private let origin: Origin
  private let desk: Sandbox
  private let laptop: Sandbox

  init() throws {
    origin = try Origin()
    desk = try origin.machine()
    laptop = try origin.machine()
    try origin.host.inFolder(".", "git init -q --bare -b main orbit.git")
    for machine in [desk, laptop] {
      try machine.inFolder(".", "git config --global user.name me; git config --global user.email me@localhost")
      try machine.inFolder(".", "git clone -q -c init.defaultBranch=main \(origin.host.root)/orbit.git")
      if machine === desk { try desk.inFolder("orbit", "git checkout -qB main; put start; git push -qu origin main") }
      try machine.inFolder("orbit", "transit sync; transit project link; transit sync")
    }
    try desk.inFolder("orbit", "transit add Retry; transit sync; git checkout -qb retry")
  }

  private func onRemote(_ branch: String) throws -> String {
    try origin.host.shell("git -C orbit.git ls-tree --name-only \(branch)").text.trimmed
  }

  private func handOver(_ script: String, pushing files: String) throws {
    for machine in [desk, laptop] { try machine.configureOrbit("push: true") }
    try desk.work(on: 1, in: "orbit", script)
    try eventually("the push") { try onRemote("retry") == files }
    try converge(desk, laptop)
  }

  @Test func workIsReviewedAndMergedOnAMachineThatNeverSawTheBranch() throws {
    try handOver("put one", pushing: "one\nstart")
    #expect(try laptop.transit("diff", "1").contains("+one"))
    try laptop.transit("send-back", "1", "-c", "Rename it")
    try converge(laptop, desk)
    try handOver("git mv one two; git commit -q --amend -m Two", pushing: "start\ntwo")
    try desk.inFolder("orbit", "git checkout -q main; put later; git push -q")
    try laptop.transit("diff", "1")
    try laptop.transit("merge", "1")
    #expect(try onRemote("main") == "later\nstart\ntwo")
    #expect(try laptop.inFolder("orbit", "ls") == "later\nstart\ntwo")
  }

  @Test func withoutPushingTheOtherMachineSaysWhereTheCodeIs() throws {
    try desk.work(
      on: 1, in: "orbit", "put draft; git push -q origin retry; git -C \(laptop.root)/orbit fetch -q; put final")
    try converge(desk, laptop)
    let machine = try #require(desk.task(1).summary.work.code.place?.machine)
    #expect(try laptop.run(["diff", "1"]).errors.contains("is not on this machine. It is on \(machine)"))
  }

  @Test func uncommittedFilesOnTheOtherMachineAreNamed() throws {
    try handOver("put one; echo draft > draft", pushing: "one\nstart")
    #expect(try laptop.run(["diff", "1"]).errors.contains("are not shown: draft"))
    #expect(try laptop.run(["merge", "1"]).errors.contains("has uncommitted files in its worktree on"))
  }

  @Test func aRejectedPushChangesNothing() throws {
    try handOver("put one", pushing: "one\nstart")
    try origin.host.inFolder(
      "orbit.git", #"printf '#!/bin/sh\necho Protected; exit 1' > hooks/pre-receive; chmod +x hooks/*"#)
    #expect(try laptop.run(["merge", "1"]).errors.contains("remote: Protected"))
    #expect(try laptop.inFolder("orbit", "git ls-tree --name-only main") == "start")
    try desk.inFolder("orbit", "put two; transit move 1 ready-for-review --author bot")
    try eventually("the review to say so") { try desk.run(["diff", "1"]).errors.contains("The work was not pushed.") }
  }
}
