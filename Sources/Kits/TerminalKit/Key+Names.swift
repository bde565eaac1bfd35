extension Key {
  private static let named: [String: Key] = {
    let keys: [Key] = [
      " ", .enter, .escape, .tab, .backTab, .backspace, .delete, .up, .down, .left, .right, .wordLeft, .wordRight,
      .home,
      .end, .pageUp, .pageDown,
    ]
    let words: [String: Key] = [
      "up": .up, "down": .down, "left": .left, "right": .right, "delete": .delete, "escape": .escape, "return": .enter,
      "pageup": .pageUp,
      "pagedown": .pageDown, "shift-tab": .backTab, "c-left": .wordLeft, "c-right": .wordRight,
    ]
    return Dictionary(uniqueKeysWithValues: keys.map { ($0.name.lowercased(), $0) }).merging(words) { first, _ in first
    }
  }()

  /// The words that stand for keys.
  package static var names: [String] { named.keys.sorted() }

  /// Reads `name`, and the likes of `ctrl-x`, `Alt+x` and `up`. Nil also for a key that no terminal can send.
  package init?(name text: String) {
    if let key = Self.named[text.lowercased()] {
      self = key
      return
    }
    if text.count == 1, let character = text.first {
      self = .character(character)
      return
    }
    let modifier = text.prefix { $0 != "-" && $0 != "+" }
    let rest = text.dropFirst(modifier.count + 1)
    guard rest.count == 1, let character = rest.first, character.isASCII else { return nil }
    switch modifier.lowercased() {
    // Control with h, i, j or m is Backspace, Tab or Enter.
    case "c", "ctrl":
      guard character.isLetter, !"hijm".contains(character.lowercased()) else { return nil }
      self = .control(Character(character.lowercased()))
    case "m", "alt": self = .alt(.character(character))
    default: return nil
    }
  }
}
