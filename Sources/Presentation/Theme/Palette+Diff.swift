import TerminalKit
import TransitDomain

/// The kinds of source text that have a colour of their own.
package enum Syntax: CaseIterable, Sendable {
  case keyword, string, constant, comment, function, type, builtIn
}

/// How a diff looks.
extension Palette {
  /// Returns the style of a piece of code in a diff.
  ///
  /// An added or removed line is normal text on a tint. On an unknown background only its changed words are green or
  /// red, and with eight colours all its text is.
  /// - Parameter isMarked: Whether the piece is one of the words that changed.
  package func diff(_ kind: Diff.Line.Kind, syntax: Syntax? = nil, isMarked: Bool = false) -> Style {
    guard kind != .context else { return style(of: syntax) }
    guard let tint = tint(of: kind, isMarked: isMarked) else {
      if hasManyColors, !isMarked { return style(of: syntax) }
      return (kind == .added ? success : danger).adding(isMarked ? .reverse : [])
    }
    // Changed words have no syntax colour, so that they stand out even where the two tints look the same.
    return legible(isMarked ? text.bold : style(of: syntax), on: tint)
  }

  /// Returns a style on the background of a line of this kind.
  package func onDiffLine(_ style: Style, _ kind: Diff.Line.Kind) -> Style {
    tint(of: kind, isMarked: false).map { legible(style, on: $0) } ?? style
  }

  /// Colours the lines of a patch for a terminal.
  package func lines(ofPatch patch: [UInt8]) -> [Line] {
    patch.split(separator: 0x0A).map { bytes in
      let line = String(decoding: bytes, as: UTF8.self).split(separator: "\t", omittingEmptySubsequences: false)
        .joined(separator: "    ")
      if ["diff --git ", "+++ ", "--- "].contains(where: line.hasPrefix) { return Line(line, text.bold) }
      let styles: [Character?: Style] = ["+": success, "-": danger, "@": accent]
      return Line(line, styles[line.first] ?? text)
    }
  }

  /// Returns a path in at most `width` cells. A long one is cut at its start, because the file name matters most.
  package func path(_ path: String, width: Int) -> Line {
    Line(path.count > width ? "…" + path.suffix(width - 1) : path, text)
  }

  private func tint(of kind: Diff.Line.Kind, isMarked: Bool) -> RGB? {
    guard kind != .context else { return nil }
    let hue = kind == .added ? 0x00D710 : 0xFF0010
    guard let ground, let soft = background(tintedWith: hue, percent: 14) else { return nil }
    guard depth == .indexed else { return isMarked ? background(tintedWith: hue, percent: 34) : soft }
    // The darkest green and red of 256 colours are too loud for whole lines, so those get a grey.
    guard isMarked || ground.isLight else { return background(tintedWith: 0xFFFFFF, percent: kind == .added ? 10 : 4) }
    let level =
      ground.isLight ? (own: 0xFF, other: isMarked ? 0xAF : 0xD7) : (own: 0x5F, other: 0)
    return kind == .added
      ? RGB(red: level.other, green: level.own, blue: level.other)
      : RGB(red: level.own, green: level.other, blue: level.other)
  }

  private func style(of syntax: Syntax?) -> Style {
    let color: (rgb: Int, ansi: Int?)
    switch syntax {
    case nil: return text
    case .comment: return secondary
    case .keyword: color = (0xC678DD, 5)
    // Without tints, green and red stand for added and removed lines, so no syntax colour may use them.
    case .string: color = (0x98C379, nil)
    case .constant: color = (0xD19A66, 6)
    case .function: color = (0x61AFEF, 4)
    case .type: color = (0xE5C07B, nil)
    case .builtIn: color = (0x56B6C2, 6)
    }
    if hasManyColors, ground == nil { return tint(color.rgb) }
    guard let ground = background(tintedWith: 0, percent: 0) else {
      return success == text ? text : color.ansi.map { Style(.indexed($0)) } ?? text
    }
    return Style(legible(Style(.rgb(RGB(color.rgb))), on: ground).foreground)
  }
}
