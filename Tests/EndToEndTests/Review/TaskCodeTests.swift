import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// Which code a review is about, whatever the order of claiming, branching and committing.
struct TaskCodeTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["First", "Second"] { try box.seed(name) }
    try box.makeWorktree()
  }

  private func claim(_ number: Int) -> String { "transit claim \(number) --author bot" }
  private func handOver(_ number: Int) -> String { "transit move \(number) ready-for-review -c Ready --author bot" }

  private func files(_ number: String = "1", _ options: String...) throws -> [String] {
    let diff = try box.run(["--json", "diff", number] + options).succeeded().json
    return diff["files"].array?.compactMap { $0["path"].string } ?? []
  }

  @Test(arguments: ["git checkout -qb task", "git worktree add -qb task ../task; touch my-notes; cd ../task"])
  func aBranchThatIsMadeAfterTheClaimIsFound(branching: String) throws {
    try box.inFolder("orbit", "\(claim(1)); \(branching); put mine; \(handOver(1))")
    #expect(try files() == ["mine"])
    #expect(try box.task(1).summary.branch == "task")
    let diff = try box.json("diff", "1")
    #expect(try diff["commit"].string == box.inFolder("orbit", "git rev-parse task"))
    #expect(diff["base"] == "main" && diff["merged"] == false && diff["changedSinceHandoff"] == false)
  }

  @Test func anAgentOverMCPIsFollowedByItsFolder() throws {
    let agent = try MCPClient("codex", in: box, folder: box.root + "/orbit")
    try agent.call("claim_task", ["displayId": 1])
    try box.inFolder("work", "put mine")
    let handoff: JSONObject = ["displayId": 1, "status": "ready-for-review"]
    #expect(try agent.call("update_task_status", .object(handoff))["warning"].string?.contains("cwd") == true)
    let again = try agent.call("update_task_status", .object(handoff + ["cwd": .string(box.root + "/work")]))
    #expect(again["warning"].isNull)
    #expect(try files() == ["mine"])
  }

  @Test func aReportMovesTheRecordToItsWorktree() throws {
    try box.inFolder("orbit", "\(claim(1)); cd ../work; put mine; transit progress 1 Working --author bot")
    #expect(try files() == ["mine"])
  }

  @Test func aBranchThatIsSwitchedOrRenamedIsFollowed() throws {
    try box.inFolder("work", "\(claim(1)); put first; git checkout -qb second-try; put second; \(handOver(1))")
    #expect(try files() == ["first", "second"])
    try box.inFolder("work", "git branch -m nicer; put third")
    #expect(try files() == ["first", "second", "third"])
    #expect(try box.json("diff", "1")["changedSinceHandoff"] == true)
  }

  @Test func workOnTheBaseBranchIsShownFromTheClaim() throws {
    try box.inFolder("orbit", "\(claim(1)); put mine; \(handOver(1)); put later")
    #expect(try files() == ["mine"])
    #expect(try box.run(["diff", "1"]).errors.contains("done on main itself"))
  }

  @Test(arguments: [
    ("git branch -m main develop", "develop"), ("git branch -m main trunk", "trunk"),
    ("git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/master", "main"),
  ])
  func theDefaultBranchIsFound(script: String, base: String) throws {
    try box.inFolder("work", "\(script); \(claim(1)); put mine; \(handOver(1))")
    #expect(try files() == ["mine"])
    #expect(try box.json("diff", "1")["base"].string == base)
  }

  @Test func commitsOfAnotherBranchAreNamedAndTheBaseCanBeSet() throws {
    try box.inFolder("work", "put theirs; git branch develop; \(claim(1)); put mine; \(handOver(1))")
    #expect(try files() == ["mine"])
    #expect(try box.run(["diff", "1"]).errors.contains("A merge would also bring in 1 commit of develop."))
    let whole = try box.workspace.review.changes(of: box.workspace.tasks.detail(.number(1)), in: .wholeMerge)
    #expect(whole.diff.files.map(\.path) == ["mine", "theirs"])
    try box.configureOrbit("base: develop")
    #expect(try box.json("diff", "1")["otherCommits"] == 0)
    try box.configureOrbit("base: gone")
    #expect(try box.json("diff", "1")["base"].isNull)
    #expect(try files() == ["mine"])
  }

  @Test(arguments: [
    "transit claim 2 --author bot", "git checkout -qb next; transit claim 2 --author bot",
    "(cd ../orbit; transit claim 2 --author bot); git checkout -qb next",
    "git checkout -qb next; transit claim 2 --author bot; (cd ../orbit; put moved); git rebase -q main",
  ])
  func aTaskThatIsStackedOnAnotherShowsOnlyItsOwnWork(stacking: String) throws {
    try box.inFolder("work", "\(claim(1)); put first; \(handOver(1)); \(stacking); put second; \(handOver(2))")
    #expect(try files("1") == ["first"])
    #expect(try files("2") == ["second"])
    #expect(try box.json("diff", "1")["changedSinceHandoff"] == false)
    #expect(try box.run(["diff", "2"]).errors.contains("1 commit of T-1 (not approved)"))
  }

  @Test(arguments: [true, false]) func mergedWorkKeepsItsDiff(isMergedBeforeHandoff: Bool) throws {
    let steps = [handOver(1), "git -C ../orbit merge -q retry"]
    let order = isMergedBeforeHandoff ? steps.reversed() : steps
    try box.inFolder("work", "\(claim(1)); put mine; " + order.joined(separator: "; "))
    #expect(try files() == ["mine"])
    #expect(try box.json("diff", "1")["merged"] == true)
  }

  @Test func aBranchThatOnlyFollowedTheBaseHasNoChanges() throws {
    try box.inFolder("work", "\(claim(1)); (cd ../orbit; put theirs); git merge -q main; \(handOver(1))")
    #expect(try files() == [])
  }

  @Test func aFinishedTaskKeepsItsDiffAfterItsBranchIsGone() throws {
    try box.inFolder("work", "\(claim(1)); put mine; echo draft > draft; \(handOver(1)); transit approve 1")
    try box.inFolder(
      "orbit",
      "transit project link; git worktree remove -f ../work; git branch -qD retry; git reflog expire --expire=now --all; git gc -q --prune=now"
    )
    #expect(try files() == ["draft", "mine"])
    #expect(try box.json("diff", "1")["uncommitted"] == ["draft"])
  }

  @Test func whatIsNewSinceASendBackSurvivesARebase() throws {
    try box.inFolder("work", "\(claim(1)); put mine; \(handOver(1)); transit send-back 1 -c Rebase")
    try box.inFolder("orbit", "put theirs")
    try box.inFolder("work", "git rebase -q main; put fix; \(handOver(1))")
    #expect(try files("1", "--new") == ["fix"])
    #expect(try files() == ["fix", "mine"])
  }

  @Test func aLaterClaimIsToldWhereTheEarlierWorkIs() throws {
    try box.inFolder("work", "\(claim(1)); put mine; \(handOver(1)); transit send-back 1 -c More")
    let notes = try box.inFolder("orbit", "transit unqueue 1; transit queue 1; transit claim 1 --author next")
    #expect(notes.contains("The earlier work on this task is on the branch retry, in \(box.root)/work"))
    #expect(try box.task(1).summary.branch == "retry")
  }

  @Test func thePatchAppliesWithItsBinaryAndUncommittedFiles() throws {
    try box.inFolder("work", #"\#(claim(1)); put mine; printf '\0\1\351' > picture; \#(handOver(1))"#)
    try box.inFolder("orbit", "transit diff 1 | git apply; cmp picture ../work/picture; cmp mine ../work/mine")
    #expect(try box.inFolder("orbit", "git status --short") == "?? mine\n?? picture")
  }

  @Test func aShallowCloneSaysThatItLacksTheHistory() throws {
    try box.inFolder("work", "put theirs; cd ../orbit; put later")
    try box.inFolder(".", #"git clone -q --depth 1 --no-single-branch "file://$PWD/orbit" shallow"#)
    try box.inFolder(
      "shallow", "transit project edit Orbit --repo .; git checkout -q retry; \(claim(1)); put mine; \(handOver(1))")
    #expect(try files() == ["mine"])
    #expect(try box.run(["diff", "1"]).errors.contains("git fetch --unshallow"))
  }

  @Test func aFileThatAPartialCloneLacksIsNamed() throws {
    try box.inFolder("work", "put far; git config uploadpack.allowFilter true")
    try box.inFolder(
      ".",
      #"git clone -q --filter=blob:none "file://$PWD/orbit" partial; cd partial; transit project edit Orbit --repo ."#)
    try box.edit(1, TaskEdit(metadata: ["git.branch": "retry"]))
    let diff = try box.workspace.review.changes(of: box.workspace.tasks.detail(.number(1))).diff
    #expect(diff.lines.map(\.text) == ["far", "Not shown, because this partial clone has not downloaded the file"])
  }

  @Test func testingAMergeNamesConflictsAndRunsNoMergeDriver() throws {
    let driver = "git config merge.own.driver 'touch \(box.root)/ran'; echo 'own merge=own' > .git/info/attributes"
    try box.inFolder("orbit", "\(driver); put retry.txt theirs; put own theirs")
    try box.inFolder("work", "\(claim(1)); put retry.txt mine; put own mine; \(handOver(1))")
    #expect(try box.json("diff", "1")["conflicts"] == ["retry.txt"])
    #expect(try box.shell("test -e ran").status == 1)
  }
}
