import TestSupport
import Testing

struct TerminalTypeTests {
  /// The suffix makes sure that no machine has the entry.
  @Test(arguments: ["xterm-ghostty", "xterm-kitty", "foot", "wezterm", "newcomer-256color"])
  func aTerminalLikeXtermNeedsNoEntryOfItsOwn(name: String) throws {
    let box = try Sandbox()
    try box.seed("Plain")
    let screen = try Terminal(box, "TERM=\(name)-unlisted exec transit")
    try screen.see("┃ Plain", "q quit")
    #expect(try screen.styledScreen().contains(name.hasSuffix("256color") ? "38;5;" : "38;2;"))
    #expect(try box.transit("doctor", with: ["TERM": name + "-unlisted"]).contains("so Transit uses xterm-256color"))
  }
}
