import TerminalKit

extension Configuration {
  /// A file that changes nothing until a line of it is taken out of its comment.
  package static var starter: String {
    var lines = [
      "# Transit's settings for this machine. An open board takes them up as you save.", "",
      "# Give an action a key, a list of keys, or [] for none. A key that you give is taken from its default action.",
      "# A key is a character, C-x, M-x, or one of: space enter esc tab S-tab up down left right home end pgup pgdn.",
      "keys:",
    ]
    var listed: Set<String> = []
    for sheet in KeySheet.all {
      let actions = sheet.actions.filter { listed.insert($0.name).inserted }
      guard !actions.isEmpty else { continue }
      lines += ["", "  ## \(sheet.title)"]
      lines += actions.map { action in
        let keys = action.defaultKeys.map { $0.name.allSatisfy(\.isLetter) ? $0.name : "\"\($0.name)\"" }
        return "  # \(action.name): [\(keys.joined(separator: ", "))]".padded(to: 36) + " # " + action.title
      }
    }
    return lines.joined(separator: "\n") + "\n"
  }
}
