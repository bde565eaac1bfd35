import MarkdownKit
import TerminalKit

/// Builds a line from text and the HTML tags in it. A tag that has no meaning here stays as it was typed, because
/// `Array<Int>` and `<name>` are more often text than markup.
struct HTMLText {
  private let palette: Palette
  private let base: Style
  private var openTags: Set<String> = []
  private(set) var line: Line = Line()
  /// What goes before the next text. It is dropped at the start and at the end.
  private var separator: String?

  init(style: Style, palette: Palette) {
    base = style
    self.palette = palette
  }

  /// The style that the open tags give to text.
  var style: Style {
    let attributes: [String: Style.Attributes] = [
      "b": .bold, "strong": .bold, "summary": .bold, "th": .bold, "i": .italic, "em": .italic, "s": .struck,
      "del": .struck,
    ]
    let plain = openTags.isDisjoint(with: ["kbd", "code"]) ? base : palette.code
    return openTags.reduce(plain) { $0.adding(attributes[$1] ?? []) }
  }

  mutating func append(_ text: Line) {
    if let separator, !line.spans.isEmpty { line += Line(separator, palette.secondary) }
    separator = nil
    line += text
  }

  mutating func append(html: String) {
    for piece in HTMLPiece.split(html) {
      switch piece {
      case .text(let text):
        let shown = separator == nil ? text[...] : text.drop(while: \.isWhitespace)
        if !shown.isEmpty { append(Line(String(shown), style)) }
      case .tag(let name, let isClosing, let source):
        if !apply(name, isClosing: isClosing) { append(Line(source, style)) }
      }
    }
  }

  /// Applies a tag, and returns whether it has a meaning here.
  private mutating func apply(_ name: String, isClosing: Bool) -> Bool {
    switch name {
    case "br":
      line += Line("\n", base)
      separator = ""
    case "details", "p", "table", "thead", "tbody", "tr": separator = "\n"
    case "td", "th": if isClosing { separator = " │ " }
    case "summary":
      separator = "\n"
      if !isClosing { append(Line("▸ ", palette.secondary)) }
    case "kbd", "code", "b", "strong", "i", "em", "s", "del": break
    default: return false
    }
    if isClosing {
      openTags.remove(name)
    } else {
      openTags.insert(name)
    }
    return true
  }
}
