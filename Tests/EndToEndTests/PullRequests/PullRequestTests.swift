import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Merging through a pull request, with the real gh.
struct PullRequestTests {
  @Test func aTaskWaitsForItsChecksAndIsDoneOnceMerged() throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    let path = try box.workInOwnWorktree("put one; touch two")
    try box.transit("comment", "1", "A private remark")
    let said = try box.transit("merge", "1")
    #expect(said.contains("Opened http://github.localhost/me/orbit/pull/1") && said.contains("waiting for its checks"))
    #expect(forge[1].title == "First" && forge[1].body == "* Write one")
    let row = try box.json("show", "1")
    #expect(row["pullRequest"] == ["number": 1, "url": "http://github.localhost/me/orbit/pull/1", "state": "open"])
    #expect(row["status"] == "ready-for-review" && row["metadata"]["git.pr"] == row["pullRequest"]["url"])
    #expect(try box.inboxKinds().isEmpty && box.json("list", "is:pr").array?.count == 1)
    #expect(try box.run(["approve", "1"]).errors.contains("is done once its pull request #1 is merged"))
    #expect(try desk.merge().status == 0 && forge[1].state == "OPEN")

    try forge.report(on: 1, Desk.passed)
    #expect(try desk.merge().text.contains("Merged T-1 into main"))
    #expect(try box.task(1).summary.isMerged && box.json("show", "1")["pullRequest"]["state"] == "merged")
    #expect(try box.files(on: "origin/main") == ["base", "one", "two"] && !FileSystem.exists(path))
    #expect(try forge.git("branch") == "* main" && box.inFolder("orbit", "git branch") == "* main")
    #expect(try forge.git("rev-list --count main") == "2" && forge.state.value.faults.isEmpty)
    #expect(try box.transit("log", "1").contains("for pull request #1") && desk.merge().status == 0)
  }

  @Test func onlyChecksThatHaveAllPassedLetItMerge() throws {
    let desk = try Desk()
    let forge = desk.forge
    try desk.open()
    let many = (1...100).map { Forge.check("part \($0)", "SUCCESS", id: $0) }
    let missing: JSON = ["__typename": "StatusContext", "context": "deploy", "state": "EXPECTED"]
    let cases: [(checks: [JSON], fields: JSONObject, status: Int)] = [
      ([], [:], 0), ([Desk.passed, missing], [:], 0), ([Forge.check("test", "CANCELLED")], [:], 1),
      ([Forge.check("test", "INVENTED")], [:], 1), (many + [Forge.check("last", nil, id: 101)], [:], 0),
      ((1...1001).map { Forge.check("part \($0)", "SUCCESS", id: $0) }, [:], 0),
      ([Forge.check("test", nil, id: 2), Desk.passed], [:], 0), ([Desk.passed], ["mergeStateStatus": "BLOCKED"], 0),
      ([Desk.passed], ["mergeStateStatus": "INVENTED"], 0), ([Desk.passed], ["mergeable": "UNKNOWN"], 0),
      ([Desk.passed], ["reviewDecision": "REVIEW_REQUIRED"], 0), ([Desk.passed], ["isDraft": true], 1),
      ([Desk.passed], ["baseRefName": "release"], 1), ([Desk.passed], ["state": "INVENTED"], 1),
      ([Desk.passed], ["commits": .null], 0),
    ]
    let head = try forge.head(of: 1)
    for (checks, fields, status) in cases {
      forge.state.update { $0.checks[head] = checks }
      forge.update(1) { $0.fields = fields }
      let result = try desk.merge()
      #expect(result.status == status && forge[1].state == "OPEN", "\(checks.suffix(2)) \(fields): \(result.text)")
    }
    forge.update(1) { $0.fields = [:] }
    forge.state.update {
      ($0.checks[head], $0.allowsSquash) = (many + [Desk.failed, Forge.check("test", "SUCCESS", id: 200)], false)
    }
    #expect(try desk.merge().status == 0 && forge.git("rev-parse main^2") == head)
  }

  @Test func withoutAnyCheckTheUserIsAskedAfterAWhile() throws {
    let desk = try Desk()
    desk.forge.state.update { $0.usualChecks = [] }
    try desk.open()
    try desk.letPass(minutes: 6)
    #expect(try desk.merge().text.contains("has no checks") && desk.box.inboxKinds() == ["pull-request"])
    #expect(try desk.merge().status == 0 && desk.box.task(1).summary.isMerged)
  }

  @Test func aFailureGoesBackTwiceWithItsLogAndThenToTheUser() throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    let log = "2026-01-02T03:04:05.0000000Z \u{1B}[31mtoken-123 is wrong\u{1B}[0m\n##[error]Exit 1\nPost job cleanup"
    forge.state.update { $0.log = log }
    let path = try desk.open()
    for round in 1...2 {
      try forge.report(on: 1, Desk.failed)
      let result = try desk.merge()
      #expect(result.status == 1 && result.text.contains("has failed \"test\". T-1 went back to"))
      let notes = try box.inFolder(path, "transit claim 1 --author bot")
      #expect(notes.contains("    token-123 is wrong\n") && !notes.contains("cleanup") && !notes.contains("[31m"))
      try box.work(on: 1, in: path, "put fix\(round)")
      #expect(try box.inboxKinds() == ["review"] && box.json("diff", "1", "--new")["files"].array?.count == 1)
      #expect(try desk.merge().text.contains("Updated http"))
    }
    try forge.report(on: 1, Desk.failed)
    #expect(try desk.merge().text.contains("It is left to you") && box.inboxKinds() == ["pull-request"])
    #expect(try !box.text(of: "home/journal.jsonl").contains("token-123") && forge.state.value.pullRequests.count == 1)
  }

  @Test func aConflictGoesBackWithItsFilesAndTheRebaseReplacesTheBranch() throws {
    let desk = try Desk()
    let path = try desk.open(1, "put base ours; put other")
    try desk.forge.change("main", "put base theirs")
    #expect(try desk.merge().text.contains("conflicts with main"))
    #expect(try desk.box.task(1).comments.last?.text.contains("origin/main in these files:\n\n- `base`") == true)
    try desk.box.work(on: 1, in: path, "git rebase -q -X theirs origin/main")
    try desk.box.awaitBackgroundWork()
    #expect(try desk.box.json("diff", "1", "--new")["files"].array?.map { $0["path"] } == ["base"])
    desk.forge.state.update { $0.usualChecks = [Desk.passed] }
    #expect(try desk.merge().status == 0 && desk.forge.git("show main:base") == "ours")
  }

  @Test(arguments: ["put extra", "echo more > extra; git add .; git commit -q --amend -m Rewritten"])
  func aCommitOfSomeoneElseComesBackForReview(script: String) throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    try desk.open()
    try forge.change("task-1", script)
    forge.state.update { $0.usualChecks = [Desk.passed] }
    #expect(try desk.merge().status == 1 && forge[1].state == "OPEN" && box.inboxKinds() == ["review"])
    try box.transit("run", "--once")
    #expect(forge[1].state == "OPEN")
    #expect(try box.json("diff", "1", "--new")["files"].array?.map { $0["path"] } == ["extra"])
    try box.transit("diff", "1")
    #expect(try desk.merge().status == 0 && box.task(1).summary.isMerged && forge.state.value.faults.isEmpty)
  }

  @Test func aPushJustBeforeTheMergeIsNotMerged() throws {
    let desk = try Desk()
    let forge = desk.forge
    try desk.open()
    try forge.report(on: 1, Desk.passed)
    forge.state.update { $0.before["PullRequestMerge"] = { try forge.change("task-1", "put extra") } }
    _ = try desk.merge()
    #expect(forge.count(of: "PullRequestMerge") == 1 && forge[1].state == "OPEN")
  }

  @Test func sendingBackStopsTheMerge() throws {
    let desk = try Desk()
    try desk.open()
    try desk.box.transit("send-back", "1", "-c", "Wait")
    try desk.box.transit("unqueue", "1")
    try desk.forge.report(on: 1, Desk.passed)
    try desk.box.transit("run", "--once")
    #expect(try desk.merge().status == 1 && desk.forge[1].state == "OPEN")
    try desk.forge.merge(1)
    try desk.box.transit("run", "--once")
    #expect(try desk.box.task(1).summary.status == .inProgress)
    #expect(try desk.box.transit("inbox", "--json").contains("merged after you had sent the task back"))
    try desk.box.transit("dismiss", "1")
    #expect(try desk.box.inboxKinds().isEmpty)
  }

  @Test func workThatTheMergedPullRequestLackedStaysInReviewAndGetsAnother() throws {
    let desk = try Desk()
    let path = try desk.open()
    try desk.box.transit("send-back", "1", "-c", "More")
    try desk.box.work(on: 1, in: path, "put later")
    try desk.forge.merge(1, squashing: false)
    #expect(
      try desk.merge().text.contains("does not have all of the task's work") && desk.box.inboxKinds() == ["review"])
    #expect(try desk.merge().text.contains("pull/2") && desk.forge[2].body == "* Write later")
  }

  @Test func aClosedPullRequestComesToTheInboxAndLosesNothing() throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    let path = try desk.open()
    let head = try forge.head(of: 1)
    try forge.git("branch -D task-1")
    forge.update(1) { ($0.state, $0.lastHead) = ("CLOSED", head) }
    #expect(try desk.merge().text.contains("closed without merging") && box.inboxKinds() == ["pull-request"])
    try box.transit("dismiss", "1")
    #expect(try box.inboxKinds() == ["review"] && FileSystem.exists(path + "/file1"))
    #expect(try desk.merge().text.contains("pull/2") && box.inboxKinds().isEmpty)
  }

  @Test func aProtectedBaseOffersAPullRequestForOneTask() throws {
    let desk = try Desk("push: true")
    try desk.box.workInOwnWorktree("put one")
    #expect(try desk.merge().text.contains("`transit merge T-1 --pr`"))
    try desk.box.transit("merge", "1", "--pr", "-m", "--title\n\nThe body")
    #expect(desk.forge[1].title == "--title" && desk.forge[1].body == "The body")
    try desk.forge.report(on: 1, Desk.passed)
    #expect(try desk.merge().status == 0 && desk.box.task(1).summary.isMerged)
  }

  @Test func theUsersUnpushedCommitsAreNeverPublished() throws {
    let desk = try Desk("")
    try desk.box.inFolder("orbit", "put private")
    try desk.box.workInOwnWorktree("put one")
    #expect(try desk.box.run(["merge", "1", "--pr"]).errors.contains("built on 1 commit of main"))
    #expect(try desk.forge.git("branch") == "* main")
  }

  @Test func aForkOpensItsPullRequestUpstreamAndGoesOnFromThere() throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    try forge.addRepository("team/orbit", forking: "me/orbit")
    try box.inFolder("orbit", "git remote add upstream git@github.localhost:team/orbit.git")
    try desk.open()
    #expect(forge[1].repository == "team/orbit" && forge[1].headRepository == "me/orbit")
    try forge.report(on: 1, Desk.passed)
    #expect(try desk.merge().status == 0 && forge.git("branch") == "* main")
    #expect(try box.transit("shell", "2", "--", "ls").contains("file1"))
  }

  @Test func aMergeCommandsAddressIsKeptAndItsTaskCanBeSentBack() throws {
    let box = try Sandbox.withCheckout()
    try box.configureOrbit(
      #"merge: {run: "echo See https://example.com/orbit/-/merge_requests/4.; echo To https://example.com/orbit.git"}"#)
    let path = try box.workInOwnWorktree("put one")
    try box.transit("merge", "1")
    #expect(try box.task(1).metadata["git.pr"] == "https://example.com/orbit/-/merge_requests/4")
    try box.transit("send-back", "1", "-c", "CI has failed")
    #expect(try box.task(1).summary.status == .inProgress)
    #expect(try box.inFolder(path, "transit claim 1 --author bot").contains("CI has failed"))
  }
}
