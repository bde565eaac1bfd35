import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct ImportSourceTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  /// `Tests/Golden/imports` has what the import says, and then each field of each task.
  @Test(arguments: try ImportFixtures.names) func eachSourceIsReadFieldByFieldAndOnlyOnce(name: String) throws {
    // The others name their own.
    let project = ["backlog", "trello.json", "ticktick.csv"].contains(name) ? [] : ["-p", "Inbox"]
    let path = ImportFixtures.folder + "/" + name
    let start = Timestamp.current()
    let said = try box.run(["import", path] + project).succeeded()
    var tasks = try ImportFixtures.spelledOut(box.records(), projects: box.workspace.projects.active())
    for task in try box.tasks() where task.created >= start { tasks = tasks.replacing(task.created.text, with: "now") }
    let text = said.errors + said.text + "\n" + tasks
    let golden = "\(Sandbox.repository)/Tests/Golden/imports/\(name).txt"
    if Environment["RECORD_GOLDEN"] != nil { try File(golden, .replace).write(text) }
    #expect(try text == String(decoding: box.bytes(of: golden), as: UTF8.self))
    #expect(try box.run(["import", path, "--json"] + project).json["added"] == 0)
  }

  @Test func aFolderIsNotLeftAndABrokenFileIsNamed() throws {
    let script = """
      mkdir repo && cp -r "$1/backlog" repo/ && cd repo/backlog/tasks && mkfifo pipe.md
      printf -- '---\\nid: X-1\\ntitle: Outside\\nstatus: Done\\n---\\n' > ../../../secret.md
      ln -s ../../../secret.md link.md && ln -s ../.. ../drafts
      """
    try box.shell(script, ImportFixtures.folder).succeeded()
    let answer = try box.shell("transit import repo --json --dry-run").json
    #expect([answer["added"], answer["skipped"]] == [3, 4])
    #expect(try box.shell("transit import repo && find . -name ran").succeeded().text.contains("/ran") == false)

    try box.write("repo/backlog/tasks/lan-9.md", "---\nid: LAN-9\ntitle: One\ntitle: Two\n---\n")
    #expect(
      try box.shell("transit import repo").errors.contains("tasks/lan-9.md, line 4: the key \"title\" appears twice"))
    #expect(try box.shell("mkdir empty; transit import empty").errors.contains("holds no Backlog.md"))
  }

  @Test func aRefusalListsTheColumnsAndAFlagNamesThem() throws {
    let file = try box.write("list.csv", "Co;Kiedy;Stan;Sekret\nUmyć okna;2026-03-01;done;x\n")
    let refusal = try box.run(["import", file, "-p", "Home"]).errors
    #expect(
      refusal.contains(
        #"The columns are: "Co", "Kiedy", "Stan", "Sekret". Say which column holds the task names, as in --column "Co=name""#
      )
    )
    #expect(
      try box.run(["import", file, "-p", "Home", "--column", "Co=name", "--column", "Kidy=due"]).errors.contains(
        "Did you mean \"Kiedy\"?"))
    #expect(try box.run(["import", file, "-p", "Home", "--column", "Co=nam"]).errors.contains("is not a field"))

    let columns = ["co=name", "Kiedy=due", "Stan=status", "Sekret=ignore"].flatMap { ["--column", $0] }
    let preview = try box.run(["import", file, "-p", "Home", "--dry-run"] + columns).succeeded().text
    #expect(preview.contains("Umyć okna\n  done · feature · Home · created no date · due 2026-03-01\n"))
    #expect(preview.contains("Left out   Sekret (1)"))
    #expect(try box.tasks().isEmpty)
  }

  @Test func aProjectThatNearlyMatchesIsAQuestion() throws {
    try box.seed("Task")
    try box.seed("Task", project: "Sprint 1")
    let file = try box.write("list.csv", "name\nA\n")
    #expect(try box.run(["import", file, "-p", "Orbti"]).errors.contains("Did you mean \"Orbit\"?"))
    #expect(try box.json("import", file, "-p", "Sprint 2")["newProjects"] == ["Sprint 2"])
    #expect(try box.json("import", file, "-p", "orbit")["newProjects"] == [])
  }

  @Test func finishedWorkWithoutDatesStaysOffTheBoardAndOutOfReports() throws {
    try box.transit("import", box.write("list.csv", "title,status\nLong ago,done\n"), "-p", "Old")
    #expect(try box.workspace.tasks.overview().tasks.isEmpty)
    #expect(try box.json("report")["done"] == 0)
    #expect(try box.transit("show", "1").contains("no date"))
    #expect(try !box.transit("show", "1").contains("1970"))
  }
}
