import Glibc
import SystemKit
import TerminalKit
import TestSupport
import Testing
import TransitDomain

struct TerminalTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Plain")
  }

  private func status(of process: String) -> String? {
    (try? box.bytes(of: "/proc/\(process)/status")).map { String(decoding: $0, as: UTF8.self) }
  }

  @Test func bordersStayInLineWithWideText() throws {
    let names = ["🚀 Launch", "写作业", "👨‍👩‍👧‍👦 👍🏽 ❤️ e\u{301}"]
    for name in names { try box.seed(name) }
    let screen = try Terminal.board(box)
    let first = try screen.screen()
    for key in ["j", "j", "j", "k", "k", "k"] {
      let before = try screen.screen()
      try screen.press(key)
      try screen.wait("the selection to move") { $0 != before && $0.count { $0 == "┃" } == 4 }
      let edges = try screen.lines()[4..<20].map { line in
        line[...(line.lastIndex { "╮│╯┓┃┛".contains($0) } ?? line.startIndex)].displayWidth
      }
      #expect(Set(edges).count == 1 && edges[0] > 20)
    }
    #expect(try screen.screen() == first)
  }

  @Test func theCursorFollowsGraphemes() throws {
    let screen = try Terminal.board(box)
    try screen.press("n")
    try screen.type("тест👨‍👩‍👧")
    try screen.press("Left", "BSpace")
    let start = try screen.position(of: "тес👨")
    try screen.wait("the cursor") { _ in
      try [screen.fact("cursor_x"), screen.fact("cursor_y")] == ["\(start.x + 3)", "\(start.y)"]
    }
    try screen.press("Enter")
    try screen.see("Added T-2")
    #expect(try box.task(2).summary.name == "тес👨‍👩‍👧")
  }

  @Test func pastedTextNeverRunsAsKeys() throws {
    let screen = try Terminal.board(box)
    try screen.paste("LL\nq")
    try screen.press("n")
    try screen.paste("two lines\nend in q")
    try screen.see("New task", "two lines end in q")
    try screen.resize(214, 6)
    try screen.see("needs more room")
    try screen.resize(120, 40)
    try screen.see("New task", "two lines end in q")
    #expect(try box.tasks().map(\.status) == [.idea])
  }

  @Test func storedEscapeSequencesNeverReachTheTerminal() throws {
    let hostile = "A\u{1B}]0;owned\u{7}\u{9B}2J\u{202E}B"
    try box.seed(hostile, project: hostile, description: hostile, metadata: [hostile: hostile])
    let screen = try Terminal.board(box)
    try screen.press("Enter")
    try screen.see("A�]0;owned��2J�B", "Timeline")
    #expect(try screen.fact("pane_title") != "owned")
    let commands = [
      ["list"], ["show", "2"], ["project", "list"], ["list", "-p", "x"], ["show", "2", "--json"],
      ["complete", "--word=list", "--word=-p", "--word="],
    ]
    for result in try commands.map({ try box.run($0) }) {
      #expect((result.text + result.errors).contains("owned"))
      #expect(
        !(result.text + result.errors).unicodeScalars.contains { "\u{1B}\u{7}\u{9B}".unicodeScalars.contains($0) })
    }
  }

  @Test(arguments: ["q", "C-c", "TERM", "SEGV", "ILL", "C-z"]) func theTerminalIsRestored(after ending: String) throws {
    let screen = try Terminal.shell(box)
    try screen.press("ulimit -c 0; stty -g > before; sh -c 'echo $$ > pid; exec transit'", "Enter")
    try screen.see("Plain", "q quit")
    #expect(try screen.fact("alternate_on") == "1")
    #expect(try screen.fact("mouse_any_flag") == "1")
    if ending.count >= 3, ending != "C-c", ending != "C-z" {
      try box.shell(#"kill -$1 $(cat pid)"#, ending).succeeded()
    } else {
      try screen.press(ending)
    }
    try screen.wait("the shell") { $0.split(separator: "prompt>").count > 1 && !$0.contains("q quit") }
    try screen.press("stty -g | cmp - before && echo same-$?", "Enter")
    try screen.see("same-0")
    #expect(try ["alternate_on", "mouse_any_flag", "cursor_flag"].map(screen.fact) == ["0", "0", "1"])
    guard ending == "C-z" else { return }
    try screen.press("fg", "Enter")
    try screen.see("Plain", "q quit")
    try screen.press("L")
    try screen.see("Plain", in: "Planning")
  }

  @Test func arrowsWorkInTheEditorAndAfterIt() throws {
    let editor = try box.write("editor", #"echo editing; read -e -i "ac" line; printf '%s\n' "$line" > "$1""#)
    let screen = try Terminal.board(box, with: ["EDITOR": "bash " + editor])
    try screen.press("e", "C-g")
    try screen.see("editing", "ac")
    try screen.press("Left", "b", "Enter")
    try screen.see("Edit T-1", "abc")
    try screen.press("Left", "-", "C-s", "Right", "n")
    try screen.see("New task")
    #expect(try box.task(1).summary.description == "ab-c")
  }

  @Test func anIDIsCopiedThroughTmuxOrTheTerminal() throws {
    let inTmux = try Terminal.board(box)
    try inTmux.press("y")
    try inTmux.see("Copied T-1")
    #expect(try inTmux.tmux(["show-buffer"]) == "T-1")

    // With this setting, and unknown to Transit, tmux stands in for a terminal that takes OSC 52.
    let plain = try Terminal(box, "TMUX= exec transit")
    try plain.tmux(["set", "-g", "set-clipboard", "on"])
    try plain.see("Plain")
    try plain.press("y")
    try plain.see("Asked the terminal to copy T-1")
    #expect(try plain.tmux(["show-buffer"]) == "T-1")
  }

  @Test func anIDIsCopiedByTheFirstClipboardProgramThatWorks() throws {
    try box.write("wl-copy", "#!/bin/sh\nexit 1\n")
    try box.write("xclip", "#!/bin/sh\ncat > copied\n")
    let screen = try Terminal(box, #"chmod +x wl-copy xclip; PATH="$PWD:$PATH" TMUX= exec transit"#)
    try screen.see("Plain")
    try screen.press("y")
    try screen.see("Copied T-1")
    #expect(try box.text(of: "copied") == "T-1")
  }

  @Test func theProcessEndsWithItsTerminal() throws {
    let screen = try Terminal(box, "trap '' HUP; transit <&2 & echo $! > pid; wait")
    try screen.see("Plain")
    let process = try box.shell("cat pid").text.trimmed
    #expect(status(of: process)?.contains("transit") == true)
    try screen.tmux(["kill-server"])
    try eventually("the board to exit") { status(of: process)?.contains("zombie") ?? true }
  }

  @Test func anIdleBoardWaitsWithoutATimer() throws {
    let screen = try Terminal(box, "exec strace -o trace -e trace=poll,ppoll transit")
    try screen.see("Plain")
    // The last line is the call that has not returned, and -1 or NULL is its timeout.
    try eventually("an endless poll") { try box.shell("tail -1 trace").text.contains(#/\], 4, (-1|NULL)[^=]*$/#) }
  }

  @Test(arguments: [["LC_ALL": "C"], ["NO_COLOR": "1"], ["TERM": "xterm"], ["TERM": "vt100"], ["TERM": "xterm-direct"]])
  func theBoardIsReadableOnPlainTerminals(variables: [String: String]) throws {
    let screen = try Terminal(box, "exec env \(variables.map { "\($0)=\($1)" }.joined()) transit")
    try screen.see(variables["LC_ALL"] == nil ? "┃ Plain" : "# Plain", "Orbit", "T-1", "q quit")
    if variables["LC_ALL"] != nil { #expect(try screen.screen().utf8.allSatisfy { $0 < 0x80 }) }
    let isColored = try screen.styledScreen().contains(#/\e\[(\d+;)*[34][0-8][;m]/#)
    #expect(isColored == (variables["NO_COLOR"] == nil && variables["TERM"] != "vt100"))
  }

  @Test func aMissingOrUnknownTerminalIsNamed() throws {
    let piped = try box.run([])
    #expect(piped.status == 1)
    #expect(piped.errors.contains("not a terminal"))
    let screen = try Terminal.shell(box)
    try screen.press("TERM=nonesuch transit; TERM=dumb transit; echo status-$?", "Enter")
    try screen.see("TERM=nonesuch is unknown", "TERM=dumb cannot move the cursor", "status-1")
  }
}
