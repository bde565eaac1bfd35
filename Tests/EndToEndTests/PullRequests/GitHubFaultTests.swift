import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain
import TransitStore

/// What happens when gh or GitHub fails.
struct GitHubFaultTests {
  @Test func nothingIsPushedUnlessGhCanOpenThePullRequest() throws {
    let desk = try Desk()
    let box = desk.box
    try box.workInOwnWorktree("put one")
    #expect(try box.transit("doctor").contains("http://github.localhost/me/orbit"))
    func expect(_ words: String, after script: String) throws {
      for command in ["merge 1", "doctor"] {
        let result = try box.shell(script + "; transit " + command)
        #expect(result.status != 0 && (result.text + result.errors).contains(words), "\(result.text) \(result.errors)")
      }
    }
    try expect("not installed", after: #"mkdir -p bin; ln -sf $(which git sh transit) bin; PATH=~/bin"#)
    try expect("gh auth login", after: "mkdir -p bare; cp .config/gh/config.yml bare; export GH_CONFIG_DIR=~/bare")
    try box.inFolder("orbit", "git remote set-url origin \(desk.forge.host.root)/me/orbit.git")
    try expect("no GitHub repository", after: ":")
    #expect(try desk.forge.git("branch") == "* main" && box.inboxKinds() == ["review"])
  }

  @Test func anOutageIsNamedAndLosesNothing() throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    try desk.open()
    try forge.report(on: 1, Desk.passed)
    let limit: JSON = ["errors": [["type": "RATE_LIMITED", "message": "API rate limit exceeded for user ID 1."]]]
    let outages: [(Int, JSON, String)] = [
      (502, ["message": "Bad gateway"], "could not be reached"), (401, ["message": "Bad credentials"], "gh auth login"),
      (200, "Not an object", "GitHub"), (200, limit, "rate limit"),
    ]
    for (status, body, words) in outages {
      forge.state.update { $0.outage = (status, body) }
      let result = try desk.merge()
      #expect(result.status == 1 && result.text.contains(words), "\(result.text)")
    }
    let task = try box.task(1).summary
    #expect(try #require(task.work.news).nextLook - Timestamp.current() > 10 * 60_000)
    #expect(try box.transit("show", "1").contains("GitHub last answered") && box.inboxKinds().isEmpty)
    #expect(task.pullRequestBadge(at: Timestamp.current().adding(milliseconds: 12 * 60_000)) == "#1 as of 12m")
    forge.state.update { $0.outage = nil }
    try FileSystem.move(forge.host.root + "/socket", to: forge.host.root + "/away")
    #expect(try desk.merge().text.contains("could not be reached"))
    try FileSystem.move(forge.host.root + "/away", to: forge.host.root + "/socket")
    #expect(try desk.merge().status == 0 && box.task(1).summary.isMerged)
  }

  @Test func oneMissingRepositoryHidesNoOtherAndALowBudgetSlowsDown() throws {
    let desk = try Desk()
    let (box, forge) = (desk.box, desk.forge)
    try desk.open()
    try forge.addRepository("me/blog")
    try box.seed("Post", project: "Blog")
    try box.inFolder(".", "git clone -q git@github.localhost:me/blog.git; transit project link blog")
    try box.work(on: 3, in: "blog", "git checkout -qb post; put post")
    try box.transit("merge", "3", "--pr")
    try forge.report(on: 2, Desk.passed)
    forge.state.update { ($0.missingRepositories, $0.pointsLeft) = (["me/orbit"], 2000) }
    let said = try box.transit("run", "--once")
    #expect(said.contains("Could not resolve") && said.contains("Merged T-3"))
    #expect(try #require(box.task(1).summary.work.news).nextLook - Timestamp.current() > 3 * 60_000)
  }

  @Test func ghIsNeverSentToAHostThatOnlyATaskNames() throws {
    let desk = try Desk()
    try desk.open()
    let other = try Sandbox()
    try other.write("all.json", desk.box.transit("export"))
    try other.transit("import", "all.json")
    try other.inFolder(".", "cp -r \(desk.box.root)/.config .")
    let count = desk.forge.state.value.requests.count
    #expect(try other.run(["merge", "1"]).errors.contains("no checkout of its project from github.localhost"))
    #expect(desk.forge.state.value.requests.count == count)
  }
}
