import CNcurses
import SystemKit

/// Why the terminal cannot show a full-screen program.
package struct TerminalError: Error, CustomStringConvertible {
  package let description: String
}

/// The terminfo entry to draw with.
package struct TerminalType {
  /// Terminals that understand xterm's sequences, and whose own entries a machine often lacks, above all over ssh.
  private static let xtermFamily: Set<Substring> = [
    "xterm", "foot", "wezterm", "alacritty", "kitty", "ghostty", "contour", "rio", "st", "vte", "gnome", "konsole",
    "iterm", "iterm2", "mintty", "ms", "tmux", "rxvt", "256color", "direct", "truecolor",
  ]

  /// What `TERM` says.
  package let name: String
  /// The entry in use, which differs if there is none of that name.
  package let entry: String
  package let colors: Int
  /// Whether the terminal has more colours than its entry says.
  let needsTrueColorEntry: Bool

  /// Throws if a full-screen program cannot run on the terminal that `TERM` names.
  package init() throws(TerminalError) {
    guard let name = Environment["TERM"] else { throw TerminalError(description: "TERM is not set") }
    let isLikeXterm = name.lowercased().split { $0 == "-" || $0 == "." }.contains(where: Self.xtermFamily.contains)
    guard let entry = ([name] + (isLikeXterm ? ["xterm-256color"] : [])).first(where: Self.load) else {
      throw TerminalError(description: "the terminal type TERM=\(name) is unknown")
    }
    guard capability("cup", 0, 0) != nil else {
      throw TerminalError(description: "the terminal type TERM=\(name) cannot move the cursor")
    }
    self.name = name
    self.entry = entry
    let promised = max(0, Int(tigetnum("colors")))
    needsTrueColorEntry =
      (8..<1 << 24).contains(promised) && (isLikeXterm || promised >= 256) && TrueColor.isOffered(by: name)
    colors = needsTrueColorEntry ? 1 << 24 : promised
  }

  private static func load(_ entry: String) -> Bool {
    var status: Int32 = 0
    return setupterm(entry, 1, &status) == OK
  }
}
