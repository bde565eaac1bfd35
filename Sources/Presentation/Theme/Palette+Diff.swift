import TerminalKit

/// How a diff looks.
extension Palette {
  /// Returns the style of a line that a diff adds or removes, or of the changed words in it.
  package func diff(isAdded: Bool, isMarked: Bool) -> Style {
    let plain = isAdded ? success : danger
    guard isMarked else { return plain }
    guard let tint = background(tintedWith: isAdded ? 0x00D700 : 0xFF0000, percent: 35) else {
      return plain.adding(.reverse)
    }
    return legible(text.bold, on: tint)
  }
}
