import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// The diff in a real terminal, with the installed `bat` and with stand-ins that misbehave.
struct SyntaxColorTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Retry")
    try box.edit(1, TaskEdit(metadata: ["git.worktree": box.makeWorktree()]))
    try box.write("work/a.py", "def first():\n    return 1\n")
    try box.workspace.settings.update { $0.theme = "dark" }
  }

  /// Opens the diff with only git and the given script, as `bat`, on the path.
  private func diff(withBat script: String?) throws -> Terminal {
    try box.shell(#"mkdir bin && ln -s "$(command -v git)" "$(command -v transit)" bin"#).succeeded()
    if let script {
      try box.write("bin/bat", "#!/bin/sh\nPATH=/usr/bin:/bin\ntouch \"$HOME/ran\"\n\(script)\n")
      try box.shell("chmod +x bin/bat").succeeded()
    }
    let screen = try Terminal(box, "PATH=$HOME/bin transit && echo 'The board has quit'; read line")
    try screen.see("Retry")
    try screen.press("d")
    try screen.see("+ def first():")
    if script != nil { try eventually("bat to start") { try box.shell("test -e ran").status == 0 } }
    return screen
  }

  @Test func batColorsTheCodeOnScreen() throws {
    let screen = try diff(withBat: #"exec batcat "$@""#)
    try screen.wait("a colour to begin within the line") { _ in try !screen.styledScreen().contains("def first") }
    try screen.see("+ def first():")
  }

  @Test(arguments: [
    nil, "echo broken >&2; exit 1", #"while [ -e "$HOME/ran" ]; do sleep 0.1; done"#, "yes",
    #"printf '\033]2;owned\007\033[2J\033[35mother text\n\033[35m\n'"#,
  ]) func aMissingSlowOrFailingBatLeavesTheDiffReadable(script: String?) throws {
    let screen = try diff(withBat: script)
    try box.write("work/a.py", "def second():\n    return 1\n")
    try screen.press("r")
    try screen.see("+ def second():")
    #expect(try screen.styledScreen().contains("def second():"))
    #expect(try !screen.screen().contains("other text"))
    #expect(try screen.fact("pane_title") == "Transit")
    try screen.press("q", "q")
    try screen.see("The board has quit")
  }
}
