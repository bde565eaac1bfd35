import JSONKit
import SystemKit
import TerminalKit
import TestSupport
import Testing
import TransitDomain

struct CommandTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  @Test func aDayOnTheCommandLine() throws {
    try box.transit("project", "add", "Orbit", "-d", "Phases")
    #expect(
      try box.transit("add", "Retry", "-t", "bug", "-m", "git.branch=a=b", "-d", "Thrice")
        == "Added T-1 to Orbit: Retry\n")
    #expect(try box.json("add", "--", "-v is broken")["displayId"] == 2)
    #expect(try box.transit("move", "t-1", "in_progress", "--if", "idea") == "T-1 moved from idea to in-progress\n")
    try box.transit("comment", "T-1", #"C:\new"#)
    #expect(
      try box.json("edit", String(box.task(1).id.text.prefix(9)), "--name", "Retry twice", "-m", "ci.build=7")[
        "metadata"] == ["ci.build": "7", "git.branch": "a=b"])
    #expect(try box.json("edit", "1", "--unset", "git.branch")["metadata"] == ["ci.build": "7"])
    try box.transit("abandon", "2")
    #expect(try box.transit("list") == "T-1  in-progress  bug  Orbit  Retry twice\n")
    #expect(try box.json("list", "--all").array?.count == 2)
    #expect(try box.json("list", "-s", "abandoned").array?.count == 1)
    #expect(try box.json("restore", "2")["status"] == "idea")
    let shown = try box.transit("show", "1")
    for text in ["T-1", "Retry twice", "Thrice", "ci.build", "Idea → In Progress", #"C:\new"#] {
      #expect(shown.contains(text))
    }
    #expect(try box.json("project", "edit", "orbit", "--name", "Orbital")["activeTaskCount"] == 2)
  }

  @Test(arguments: [
    (["lsit"], 2, "Did you mean \"list\"?"), (["list", "--serach", "x"], 2, "Did you mean \"--search\"?"),
    (["project", "lst"], 2, "\"list\""),
    (["move", "1"], 2, "STATUS is missing"), (["comment", "1", "two", "words"], 2, "quotes"),
    (["add", "A", "-m", "x"], 2, "KEY=VALUE"),
    (["wait", "1"], 2, "--until"), (["show", "9"], 1, "T-9"), (["move", "1", "dnoe"], 1, "Did you mean \"done\"?"),
    (["add", "A"], 1, "Add -p Orbit or -p Rune."),
    (["report", "--since", "2026-02-30"], 1, "2026-02-30"),
    (["report", "--since", "2026-03-02", "--until", "2026-03-01"], 1, "before it starts"),
  ])
  func errorsGoToStandardErrorInWords(arguments: [String], status: Int, words: String) throws {
    for project in ["Orbit", "Rune"] { try box.seed("Task", project: project) }
    let result = try box.run(arguments)
    #expect(result.status == status, "\(result.errors)")
    #expect(result.output.isEmpty, "\(result.errors)")
    #expect(result.errors.contains(words), "\(result.errors)")
  }

  @Test(arguments: ["git@example.com:me/rune.git", "mine:rune", "work-alias:me/rune.git", "ssh://git@alias/me/rune"])
  func addFindsTheProjectOfTheCheckout(remote: String) throws {
    for project in ["Orbit", "Rune"] { try box.seed("Task", project: project) }
    try box.transit("project", "edit", "Rune", "--repo", "https://example.com/me/rune")
    try box.transit("project", "edit", "Orbit", "--repo", "https://example.com/me/orbit")
    let script = #"git init -q && git config url.git@example.com:me/.insteadOf mine: && git remote add origin "$1""#
    #expect(try box.shell(script + " && transit add Here", remote).text == "Added T-3 to Rune: Here\n")
  }

  @Test func anAliasThatFitsTwoProjectsIsNoGuess() throws {
    for (project, host) in [("Orbit", "example.com"), ("Rune", "example.org")] {
      try box.seed("Task", project: project)
      try box.transit("project", "edit", project, "--repo", "https://\(host)/me/app")
    }
    let result = try box.shell("git init -q && git remote add origin alias:me/app.git && transit add Here")
    #expect(result.errors.contains("Which project? Add -p "))
  }

  @Test func waitEndsWhenTheTaskArrivesOrTimeRunsOut() throws {
    try box.seed("Task", .spec)
    #expect(try box.json("wait", "1", "--until", "done,spec")["status"] == "spec")
    let result = try box.run(["wait", "1", "--until", "done", "--timeout", "0.05", "--json"])
    #expect(result.status == 1)
    #expect(try result.json["error"] == "TIMEOUT")
  }

  @Test(arguments: [30, 60, 160]) func listAndShowFitTheTerminal(width: Int) throws {
    try box.seed(
      "写作业 " + String(repeating: "a long name ", count: 12), .readyForImplementation,
      description: String(repeating: "word ", count: 60))
    let screen = try Terminal(box, "transit list; transit show 1; echo end; read x", width: width, height: 60)
    try screen.see("NAME", "写作业", "Timeline", "end")
    // With -J, tmux joins the lines that the terminal had to wrap.
    #expect(
      try screen.tmux(["capture-pane", "-p", "-J"]).split(separator: "\n").allSatisfy {
        $0.trimmed.displayWidth <= width
      })
    #expect(try screen.styledScreen().contains("\u{1B}[38;5;"))
  }

  @Test func aClosedPipeEndsQuietly() throws {
    try box.seed("Task", description: String(repeating: "line\n", count: 100_000))
    let result = try box.shell("set -o pipefail; transit show 1 | head -1")
    #expect(result.status == 0)
    #expect(result.text == "T-1\n")
    #expect(result.errors.isEmpty)
  }

  @Test(arguments: [
    "add Second", "move 1 done --json", "edit 1 -m a=b", "comment 1 Hi", "project add Rune -d Lists",
    #"intent update-task '{"displayId": 1, "name": "Renamed"}'"#, "import - <<< $'name\\nSecond'",
  ])
  func aWriteWhoseAnswerCannotBePrintedSaysThatItWasSaved(command: String) throws {
    try box.seed("First")
    let changes = try box.store.verify()
    let result = try box.shell("transit \(command) > /dev/full")
    #expect(result.status == 0)
    #expect(result.errors.contains("The change was saved, but the result could not be printed"))
    #expect(try box.store.verify() == changes + 1)
  }

  @Test func aReadWhoseAnswerCannotBePrintedFails() throws {
    try box.seed("First")
    let result = try box.shell("transit list > /dev/full")
    #expect(result.status == 3)
    #expect(result.errors == "transit: Cannot write standard output: No space left on device.\n")
  }

  @Test func dataGoesToTheUsualPlacesForTheOwnerAlone() throws {
    let script = """
      unset TRANSIT_HOME; git init -q --bare r.git; transit project add A -d B && transit sync setup r.git >&2
      XDG_DATA_HOME=$PWD/xdg transit list; TRANSIT_HOME=a transit list --home b
      stat -c '%a %n' .local/share/transit{,/journal.jsonl} .config/transit/settings.json xdg/transit b
      """
    let expected = [
      "700 .local/share/transit", "600 .local/share/transit/journal.jsonl", "600 .config/transit/settings.json",
      "700 xdg/transit", "700 b",
    ]
    #expect(try box.shell(script).succeeded().text.split(separator: "\n").suffix(5).map(String.init) == expected)
    #expect(try box.shell("find .local -name '*.json*' -exec jq -c . {} +").status == 0)
  }

  @Test func everyCommandHasHelpWithAnExampleAndAManPage() throws {
    let manual = try box.shell("transit reference man > transit.1 && MANWIDTH=200 man --warnings -l transit.1")
      .succeeded()
    #expect(manual.errors.isEmpty)
    let names = try box.transit("reference", "commands").split(separator: "\n").filter { $0.hasPrefix("## ") }.map {
      $0.dropFirst(3)
    }
    #expect(names.count > 25)
    for name in names {
      let help = try box.run(name.split(separator: " ").dropFirst().map(String.init) + ["--help"]).succeeded().text
      #expect(help.contains("Example"))
      #expect(help.contains("  " + name))
      #expect(manual.text.contains(name))
    }
  }

  @Test func anIntentsHelpListsItsKeys() throws {
    let help = try box.transit("intent", "update-status", "--help")
    for text in ["ifStatus", "ready-for-review", "previousStatus", "Example"] { #expect(help.contains(text)) }
    #expect(!help.contains("create-task"))
  }

  @Test(arguments: [
    "bash --norc --noprofile": "source <(transit completions bash)",
    "zsh -f": "autoload -U compinit; compinit -u; source <(transit completions zsh)",
    "fish --no-config": "transit completions fish | source",
  ])
  func shellsCompleteCommandsProjectsAndStatuses(shell: String, setup: String) throws {
    try box.seed("Task", project: "My $(touch owned) app")
    let screen = try Terminal(box, "exec " + shell)
    try screen.type(setup + "; echo ready-'now'\n")
    try screen.see("ready-now")
    try screen.type("transit mov\t1 ready-for-r\t\n")
    try screen.see("moved from idea to ready-for-review")
    try screen.type("transit add Second --pro\tMy\t\n")
    try screen.see("Added T-2 to My $(touch owned) app")
    try screen.type("transit edit 1 2 --prio\tur\t\n")
    try screen.see("T-2: changed priority")
    try screen.type("clear; transit list priority:ur\t\n")
    try screen.see("▲▲ Second")
    #expect(!FileSystem.exists(box.root + "/owned"))
  }
}
