package enum Key: Hashable, Sendable, ExpressibleByExtendedGraphemeClusterLiteral {
  case character(Character)
  case control(Character)
  /// A key with Alt. Terminals send it as Esc and then the key, so it may also be those two key presses.
  indirect case alt(Key)
  case enter, escape, tab, backTab, backspace, delete
  case up, down, left, right, wordLeft, wordRight, home, end, pageUp, pageDown

  package init(extendedGraphemeClusterLiteral value: Character) { self = .character(value) }

  /// The key's name, as the hints and the help show it.
  package var name: String {
    switch self {
    case .character(let character): character == " " ? "space" : String(character)
    case .control(let letter): "C-\(letter)"
    case .alt(let key): "M-\(key.name)"
    case .escape: "esc"
    case .backTab: "S-tab"
    case .up: "↑"
    case .down: "↓"
    case .left: "←"
    case .right: "→"
    case .wordLeft: "C-←"
    case .wordRight: "C-→"
    case .pageUp: "pgup"
    case .pageDown: "pgdn"
    case .enter: "enter"
    case .tab: "tab"
    case .backspace: "backspace"
    case .delete: "del"
    case .home: "home"
    case .end: "end"
    }
  }
}

/// Something that the terminal sent.
package enum Input: Equatable, Sendable {
  package enum Mouse: Sendable { case press, drag, release, wheelUp, wheelDown }

  case key(Key)
  case paste(String)
  case mouse(Mouse, Point)
  case focusGained
  /// The terminal's reply when it is asked for its background colour.
  case background(RGB)
}
