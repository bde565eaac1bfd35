import SystemKit
import TestSupport
import Testing
import TransitDomain
import TransitInterchange

struct DocumentationTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  @Test(arguments: ["commands", "intents", "keys"]) func generatedPagesAreCurrent(name: String) throws {
    let isCurrent = try box.transit("reference", name) == Manual.page("docs/\(name).md")
    #expect(isCurrent, "docs/\(name).md is stale. Run `make docs`.")
  }

  @Test func theImportMappingIsDocumented() throws {
    let text = try Manual.page("specs/import.md")
    for (name, words) in Vocabularies.statuses.map({ ($0.status.rawValue, $0.words) })
      + Vocabularies.types.map({ ($0.type.rawValue, $0.words) })
    {
      #expect(text.contains("| `\(name)` | \(words.joined(separator: ", ")) |"))
    }
  }

  @Test func everyRequirementNamesTestsThatExist() throws {
    let sources = try box.shell(#"find "$1/Tests" -name "*.swift" -exec cat {} +"#, Sandbox.repository).succeeded().text
    let tests = Set(sources.matches(of: #/func (\w+)\(/#).map(\.1))
    let rows = try Manual.page("specs/requirements.md").split(separator: "\n").filter { $0.hasPrefix("| **") }
    #expect(rows.count > 60)
    for row in rows {
      let named = (row.split(separator: " | ").last ?? "").matches(of: #/`(\w+)`/#).map(\.1)
      #expect(!named.isEmpty, "\(row)")
      #expect(tests.isSuperset(of: named), "\(row)")
    }
  }

  @Test func theFirstPathNeedsNeitherGitNorTmux() throws {
    let page = try Tutorial("first-board")
    try box.inFolder(".", "mkdir bin; ln -s '\(Sandbox.binary)' bin")
    #expect(try page.follow(on: Terminal(box, page.command(in: box, path: box.root + "/bin"))) > 10)
    #expect(try box.tasks().map(\.status) == [.idea, .planning])
  }

  @Test func theSecondPathEndsWithMergedCode() throws {
    let page = try Tutorial("tutorial")
    try page.follow(on: Terminal(box, page.command(in: box)))
    #expect(try box.text(of: "transit-tutorial/greeter/hello.txt") == "Hello\nHello\n")
    #expect(!FileSystem.exists(box.root + "/transit-tutorial/greeter.worktrees"))
  }

  @Test func onePageListsEverySettingAndTheManualIsShort() throws {
    let page = try Manual.page("docs/settings.md")
    try box.transit("config", "--init")
    let starter = try box.text(of: "home/config.yml").lines.prefix { $0 != "keys:" }
    let names = starter.compactMap { $0.firstMatch(of: #/^(?:# |#     )?([a-z-]+):/#)?.1 }
    #expect(names.count > 12 && names.allSatisfy { page.contains("`\($0)`") || page.contains(" \($0): ") })
    let count = #"cd "$1"; grep -L '^<!-- Generated' README.md docs/*.md | grep -v changelog | xargs cat | wc -w"#
    #expect(try #require(Int(box.shell(count, Sandbox.repository).text.trimmed)) < 12_500)
  }

  @Test func everyLinkBetweenPagesLeadsSomewhere() throws {
    let pages = try box.shell(#"cd "$1"; ls README.md docs/*.md specs/*.md"#, Sandbox.repository).succeeded().text
      .trimmed.lines
    for page in pages {
      for link in try Manual.page(page).matches(of: #/\]\(([^):#]*)(?:#([^)]*))?\)/#) {
        let target = link.1.isEmpty ? page : FileSystem.parent(of: page) + "/" + link.1
        #expect(FileSystem.exists(Sandbox.repository + "/" + target), "\(page) links to \(target)")
        guard let anchor = link.2 else { continue }
        let headings = try Manual.page(target).lines.filter { $0.hasPrefix("#") }.map { heading in
          heading.lowercased().filter { $0.isLetter || $0.isNumber || " -".contains($0) }.trimmed.replacing(
            " ", with: "-")
        }
        #expect(headings.contains(String(anchor)), "\(page) links to \(target)#\(anchor)")
      }
    }
  }

  @Test func theCommitHookMovesTheNamedTask() throws {
    try box.seed("Task", .inProgress)
    let hook = try box.write("hook", Manual.recipe("Move the task that a commit names"))
    let script =
      #"git init -q && install -D "$1" .git/hooks/post-commit && git -c user.name=me -c user.email=me@localhost commit --allow-empty -m '- Fix $(it), T-1'"#
    try box.shell(script, hook).succeeded()
    let task = try box.task(1)
    #expect(task.summary.status == .readyForReview)
    #expect(task.comments.map(\.text) == ["- Fix $(it), T-1"])
    #expect(try task.metadata["git.commit"] == box.shell("git rev-parse --short HEAD").text.trimmed)
    try box.transit("approve", "1")
    try box.shell(script, hook).succeeded()
    #expect(try box.task(1).summary.status == .done)
  }

  @Test func theCIStepAttachesItsBuild() throws {
    let origin = try Origin()
    let desk = try origin.machine()
    try desk.seed("Task")
    try desk.transit("sync")
    try box.shell(
      Manual.recipe("Attach a CI build"), with: ["TASKS_REMOTE": origin.path, "TASK": "T-1", "BUILD_NUMBER": "1287"]
    ).succeeded()
    try desk.transit("sync")
    #expect(try desk.task(1).metadata == ["ci.build": "1287"])
  }

  @Test func theTmuxPopupAddsATask() throws {
    try box.seed("Task")
    try box.write("inner.conf", Manual.recipe("Add a task from a tmux popup") + "set -g exit-unattached on\n")
    let screen = try Terminal(box, "TMUX= exec tmux -S inner -f inner.conf new 'echo ready; read x'")
    try screen.see("ready")
    try screen.press("C-b", "a")
    try screen.see("New task")
    try screen.press("From tmux", "Enter")
    try screen.seeNo("New task")
    #expect(try box.task(2).summary.name == "From tmux")
  }

  @Test func theClientSettingsStartAServer() throws {
    try box.seed("Task")
    try box.commentThroughClient(of: "Give an agent the MCP server")
    #expect(try box.task(1).comments.map(\.text) == ["Hi"])
  }

  @Test func theAgentWaitsForReview() throws {
    try box.seed("Task")
    let agent = try Server(
      ["env", "TASK=T-1", "sh", "-c", Manual.recipe("Wait for review")], in: box, output: box.root + "/out")
    try eventually("the handoff") { try box.task(1).summary.status == .readyForReview }
    try box.transit("send-back", "1", "-c", "Cap it")
    try eventually("the agent to go on") { agent.exitStatus == 0 }
    #expect(try box.shell("tail -1 out").text == "sent-back: Cap it\n")
  }
}
