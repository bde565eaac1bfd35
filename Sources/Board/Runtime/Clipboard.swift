import SystemKit
import TransitDomain

/// Copies text with the programs that can confirm a copy. A terminal never says whether it has made one.
enum Clipboard {
  private static let desktopCommands: [[String]] = [
    ["wl-copy"], ["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"],
  ]
  /// Before 3.2, tmux has no `-w`, and the text only reaches its paste buffer.
  private static let tmuxCommands: [[String]] = [["tmux", "load-buffer", "-w", "-"], ["tmux", "load-buffer", "-"]]

  /// Whether Transit runs in tmux, which by default ignores a program's request to set the clipboard.
  static var isInTmux: Bool { Environment["TMUX"] != nil }

  /// Copies the text to the desktop's clipboard and to tmux, and returns a sentence that says how far it got.
  ///
  /// Precondition: outside tmux, the terminal has been asked to copy the text.
  static func copy(_ text: String) throws -> String {
    let reachedTmux = try isInTmux && send(text, toFirstOf: tmuxCommands)
    if try send(text, toFirstOf: desktopCommands) { return "Copied \(text)" }
    if reachedTmux { return "Copied \(text) to tmux's buffer" }
    let outcome = isInTmux ? "Could not copy \(text)." : "Asked the terminal to copy \(text)."
    return outcome + " If that did not work, install wl-copy, xclip or xsel."
  }

  /// Tries each installed command until one succeeds, and returns whether one did.
  private static func send(_ text: String, toFirstOf commands: [[String]]) throws -> Bool {
    try commands.contains { command in
      guard Environment.program(named: command[0]) != nil else { return false }
      return try ChildProcess(command).run(input: Array(text.utf8), timeout: .seconds(3)).status == 0
    }
  }
}
