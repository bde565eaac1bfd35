import SystemKit
import TransitDomain

/// Copies text through tmux, which by default ignores a program's request to set the clipboard.
enum TmuxClipboard {
  static var isNeeded: Bool { Environment["TMUX"] != nil }

  static func copy(_ text: String) throws {
    // Before 3.2, tmux has no `-w`, and the text only reaches its paste buffer.
    var complaint = ""
    for options in [["-w"], []] {
      let result = try ChildProcess(["tmux", "load-buffer"] + options + ["-"]).run(
        input: Array(text.utf8), timeout: .seconds(3))
      if result.status == 0 { return }
      complaint = result.errors.trimmed
    }
    throw TransitError.system("cannot copy through tmux: \(complaint)")
  }
}
