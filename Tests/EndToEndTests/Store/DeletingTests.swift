import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// Mistakes can be removed, and brought back.
struct DeletingTests {
  private func numbers(_ box: Sandbox, _ arguments: String...) throws -> [JSON] {
    try box.run(["list", "--json"] + arguments).succeeded().json.array?.map { $0["displayId"] } ?? []
  }

  private func failure(_ box: Sandbox, _ arguments: String...) throws -> JSON {
    try box.run(["--json"] + arguments).json
  }

  @Test func aDeletedTaskLeavesEveryListKeepsItsNumberAndComesBack() throws {
    let box = try Sandbox()
    for name in ["Stray", "Shipped"] { try box.seed(name) }
    try box.inFolder(".", "transit move 1 spec; transit move 2 done; transit delete 1 2")
    for command in [["list", "--all"], ["log"], ["report"], ["check-in"], ["export", "--format", "csv"]] {
      let text = try box.run(command).succeeded().text
      #expect(!text.contains("Stray") && !text.contains("Shipped"), "\(command)")
    }
    let error = try failure(box, "show", "1")
    #expect(error["error"] == "TASK_NOT_FOUND" && error["hint"].string?.contains("transit restore T-1") == true)
    #expect(try box.json("add", "Next")["displayId"] == 3 && numbers(box, "is:deleted") == [1, 2])
    let copy = try Sandbox()
    try copy.transit("import", copy.write("export.json", box.transit("export")))
    for machine in [box, copy] {
      try machine.transit("restore", "--where", "is:deleted")
      #expect(try machine.tasks().map(\.status) == [.spec, .done, .idea])
    }
  }

  @Test func aTaskThatAnAgentHoldsIsDeletedOnlyWhenConfirmedAndThenCleanedUp() throws {
    let box = try Sandbox.withCheckout()
    defer { _ = try? box.shell("tmux kill-server") }
    try box.inFolder(".", "transit edit 2 --after 1; transit queue 2")
    try box.startAgent("touch one; git add one; git commit -qm One")
    #expect(try failure(box, "delete", "1")["hint"].string?.contains("own holds T-1") == true)
    #expect(
      try box.run(["delete", "1", "--yes", "--json"], with: ["TRANSIT_CLAIM": "run-1f0c22ab"]).json["error"]
        == "STATUS_CONFLICT")
    try box.transit("delete", "1", "--yes")
    #expect(try box.json("clean").array?.map { $0["kind"] } == ["branch"])
    #expect(try !box.shell("tmux list-windows -a").text.contains("T-1") && box.inboxKinds() == ["blocked"])
  }

  @Test func aDeletedTaskWithCodeDoesNotStopOtherMerges() throws {
    let box = try Sandbox.withCheckout()
    try box.inFolder("orbit", "git worktree add -qb one ../one; git worktree add -qb two ../two")
    try box.work(on: 1, in: "one", "put first")
    try box.work(on: 2, in: "two", "put second")
    try box.inFolder(".", "transit delete 1 --yes; transit diff 2; transit merge 2")
    #expect(
      try box.inFolder("orbit", "git ls-tree --name-only main").lines.filter { !$0.isEmpty } == ["base", "second"])
  }

  @Test func aDeletionAndAnEditThatCrossAreBothKept() throws {
    let origin = try Origin()
    let desk = try origin.machine()
    try desk.seed("Retry")
    try desk.inFolder(".", "transit project add Empty; transit sync")
    let laptop = try origin.machine()
    try desk.inFolder(".", "transit sync off; transit delete 1; transit project delete Empty; transit sync on")
    try laptop.inFolder(
      ".", "transit sync off; transit edit 1 --name Edited; transit add Late -p Empty; transit sync on")
    try converge(desk, laptop)
    for box in [desk, laptop] { #expect(try box.json("list").array?.map { $0["projectName"] } == ["Empty"]) }
    try desk.transit("restore", "1")
    #expect(try desk.task(1).summary.name == "Edited")
  }

  @Test func aProjectGoesOnlyWithoutTasksAndComesBackWithOne() throws {
    let box = try Sandbox()
    try box.seed("Retry")
    #expect(try failure(box, "project", "delete", "Orbit")["hint"].string?.contains("still has 1 task") == true)
    try box.inFolder(".", "transit delete 1; transit project delete Orbit")
    #expect(try box.json("project", "list", "--all") == [])
    let deleted = try Query("is:deleted", when: When(now: box.store.now(), zone: .utc), projects: [])
    var filter = TaskFilter()
    filter.query = deleted
    #expect(try box.workspace.tasks.finished(filter, limit: 9).total == 1)
    try box.transit("restore", "1")
    #expect(try box.json("show", "1")["projectName"] == "Orbit" && box.json("project", "list").array?.count == 1)
  }

  @Test func anImportIsUndoneAndCanBeMadeAgain() throws {
    let box = try Sandbox()
    let file = try box.write("list.csv", "name,project\nOne,Shed\nTwo,Shed\nThree,Garden\n")
    try box.inFolder(".", "transit import list.csv; transit comment 2 Mine")
    let undone = try box.json("import", file, "--undo")
    #expect(undone["deleted"] == 2 && undone["kept"].array?.count == 1 && undone["deletedProjects"] == ["Garden"])
    #expect(try numbers(box) == [2] && box.json("import", file)["added"] == 2 && box.json("import", file)["added"] == 0)
    #expect(
      try failure(box, "import", box.write("own.json", box.transit("export")), "--undo")["error"] == "INVALID_INPUT")
  }

  @Test func anEditedCommentReadsTheSameEverywhere() throws {
    let box = try Sandbox()
    try box.seed("Retry")
    try box.inFolder(".", "transit comment 1 Tpyo; transit comment 1 Stray; transit comment 1 Theirs --author bot")
    let comments = try box.task(1).comments
    _ = try box.workspace.tasks.edit(comments[0], to: "Typo", by: .user("me"))
    _ = try box.workspace.tasks.edit(comments[1], to: nil, by: .user("me"))
    #expect(throws: TransitError.self) { try box.workspace.tasks.edit(comments[2], to: nil, by: .user("me")) }
    #expect(try box.task(1).comments.map(\.text) == ["Typo", "Theirs"])
    #expect(try numbers(box, "comment:stray") == [] && numbers(box, "comment:typo") == [1])
    #expect(try box.json("claim", "1", "--author", "codex")["task"]["notes"] == ["me: Typo", "bot: Theirs"])
  }
}

extension DeletingTests {
  @Test(arguments: [true, false]) func aDeletionThatCrossesWorkIsOverruled(deletionSyncsFirst: Bool) throws {
    let origin = try Origin()
    let (desk, laptop) = (try origin.machine(), try origin.machine())
    for name in ["Worked on", "Left alone"] { try desk.seed(name) }
    try converge(desk, laptop)
    try desk.inFolder(
      ".", "transit sync off; transit claim 1 --author bot; transit move 1 ready-for-review --author bot")
    try laptop.inFolder(".", "transit sync off; transit delete 1 2")
    for machine in deletionSyncsFirst ? [laptop, desk] : [desk, laptop] {
      try machine.inFolder(".", "transit sync on; transit sync")
    }
    try converge(desk, laptop)
    for machine in [desk, laptop] {
      #expect(try machine.tasks().map(\.name) == ["Worked on"] && machine.inboxKinds() == ["review", "overruled"])
    }
    try laptop.transit("delete", "1", "--yes")
    try converge(laptop, desk)
    #expect(try desk.tasks().isEmpty)
  }
}
