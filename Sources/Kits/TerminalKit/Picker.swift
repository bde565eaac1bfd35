/// A choice of one among labelled options, by arrow keys or by typing the start of a label.
package struct Picker: Equatable, Sendable {
  package let labels: [String]
  package private(set) var index: Int
  private var typed: String = ""

  package init(_ labels: [String], index: Int = 0) {
    self.labels = labels
    self.index = index.clamped(below: labels.count)
  }

  package mutating func select(_ wanted: Int) {
    index = wanted.clamped(below: labels.count)
    typed = ""
  }

  /// Applies a key. Returns false if a picker does not use that key.
  @discardableResult
  package mutating func receive(_ key: Key) -> Bool {
    switch key {
    case .up, .left: select(index - 1)
    case .down, .right: select(index + 1)
    case .home: select(0)
    case .end: select(labels.count)
    case .pageUp: select(index - 5)
    case .pageDown: select(index + 5)
    case .backspace: typed = ""
    case .character(let character): jump(character.lowercased())
    default: return false
    }
    return true
  }

  /// The options to show in a window of `count`, with the choice near its middle.
  package func window(of count: Int) -> Range<Int> {
    let start = (index - count / 2).clamped(below: labels.count - count + 1)
    return start..<min(labels.count, start + max(0, count))
  }

  /// Jumps to a label by typing. A letter extends the typed prefix if a label still matches, and otherwise starts a new
  /// one.
  private mutating func jump(_ letter: String) {
    func next(_ prefix: String, from start: Int) -> Int? {
      labels.indices.map { ($0 + start) % labels.count }.first { labels[$0].lowercased().hasPrefix(prefix) }
    }
    if !typed.isEmpty, let found = next(typed + letter, from: index) {
      index = found
      typed = typed + letter
    } else if let found = next(letter, from: typed == letter ? index + 1 : index) {
      index = found
      typed = letter
    }
  }
}
