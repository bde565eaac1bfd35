import SystemKit
import TestSupport
import Testing
import TransitDomain

/// The first minutes of someone who has no git and no agent.
struct NewcomerTests {
  private func start(_ arguments: String = "", in box: Sandbox, variables: String = "") throws -> Terminal {
    try Terminal(box, "env PATH=\(FileSystem.parent(of: Sandbox.binary)) \(variables) transit \(arguments)")
  }

  @Test func theKeysOnTheScreenAreEnoughAndNoScreenSpeaksOfAgents() throws {
    let box = try Sandbox()
    let screen = try start(in: box)
    func step(seeing texts: String..., typing keys: String) throws {
      for text in texts { try screen.see(text) }
      let shown = try screen.screen().lowercased()
      #expect(!["agent", "queue", "worktree"].contains(where: shown.contains), "\(shown)")
      try screen.type(keys)
    }
    try step(seeing: "Press n to add a task", typing: "n")
    try step(seeing: "Give it a name", "enter Save", typing: "Home\r")
    try step(seeing: "New task", "enter Save", typing: "Paint the door\r")
    try step(seeing: "Added T-1", "n add", typing: "n")
    try step(seeing: "New task", "tab field", typing: "Write the report\tWork")
    try step(seeing: "Work  new project", typing: "\r")
    try step(seeing: "Added T-2", "D done", typing: "D")
    try step(seeing: "T-2 → Done", typing: "nStray\r")
    try step(seeing: "Added T-3", "del delete", typing: "\u{1B}[3~")
    try step(seeing: "Deleted T-3", "? help", typing: "?")
    try step(seeing: "Start here", typing: "?:")
    try step(seeing: "Actions", typing: "filter\r")
    try step(seeing: "● Home", "enter", typing: "\r")
    try step(seeing: "Filter (1)", "Paint the door", typing: "")
    #expect(try !screen.screen().contains("Write the report") && box.tasks().map(\.status) == [.idea, .done])
  }

  @Test func addAsksForAProjectOnATerminal() throws {
    let box = try Sandbox()
    let screen = try start("add Paint", in: box)
    try screen.see("Name your first one:")
    try screen.type("Home\r")
    try eventually("the task") { try box.tasks().count == 1 }
    #expect(try box.json("project", "list").array?.first?["description"] == "Home")
  }

  @Test func typingReplacesTheSuggestedName() throws {
    let box = try Sandbox()
    try box.shell("git init -q checkout").succeeded()
    let screen = try Terminal(box, "cd checkout; transit")
    try screen.see("Create a project from this checkout?")
    try screen.type("Chores\r")
    try screen.see("Added the project Chores")
  }

  @Test(arguments: ["xterm-256color", "tmux-256color"]) func theBoardIsInTrueColourWhereTheTerminalSaysSo(name: String)
    throws
  {
    let box = try Sandbox()
    try box.seed("Paint")
    try box.write("home/config.yml", "commands:\n- key: Z\n  run: echo \"$TERM $TERMINFO.\" > ~/variables\n")
    let screen = try Terminal(box, "TERM=\(name) COLORTERM=truecolor script -qfc transit raw")
    try screen.see("Paint")
    try screen.press("Z")
    try eventually("the command") { try box.shell("cat variables").text == "\(name) .\n" }
    #expect(try box.text(of: "raw").contains("[38;2;"))
  }

  @Test func theFirstPageOfHelpIsShort() throws {
    let box = try Sandbox()
    func commands(_ arguments: String...) throws -> Int {
      try box.run(arguments).succeeded().text.lines.prefix { $0 != "Options" }.count {
        $0.hasPrefix("  ") && !$0.hasPrefix("   ")
      }
    }
    #expect(try (15...25).contains(commands("--help")) && commands("help", "--all") > 40)
  }
}
