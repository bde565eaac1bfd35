/// One row of styled text.
package struct Line: Equatable, Sendable {
  package struct Span: Equatable, Sendable {
    package let text: String
    package let style: Style
  }

  package private(set) var spans: [Span] = []

  package init() {}
  package init(_ text: String, _ style: Style = Style()) { spans = [Span(text: text, style: style)] }

  package static func + (left: Line, right: Line) -> Line {
    var line = left
    line += right
    return line
  }

  package static func += (left: inout Line, right: Line) { left.spans += right.spans }

  package static func spaces(_ count: Int) -> Line { Line(String(repeating: " ", count: max(0, count))) }

  package var width: Int { spans.reduce(0) { $0 + $1.text.displayWidth } }
  package var text: String { spans.map(\.text).joined() }

  package var bold: Line { spans.reduce(Line()) { $0 + Line($1.text, $1.style.bold) } }

  package func padded(to wanted: Int) -> Line { self + .spaces(wanted - width) }

  package func truncated(to limit: Int) -> Line {
    guard width > limit else { return self }
    var line = Line()
    var room = limit
    for span in spans {
      let cells = span.text.displayWidth
      guard cells < room else { return line + Line((span.text + "  ").truncated(to: room), span.style) }
      line += Line(span.text, span.style)
      room -= cells
    }
    return line
  }

  /// This line with `trailing` at the right edge of `total` cells. This one gives way if both do not fit.
  package func spread(_ trailing: Line, over total: Int) -> Line {
    trailing.width == 0
      ? truncated(to: total) : truncated(to: total - trailing.width - 1).padded(to: total - trailing.width) + trailing
  }

  /// For a stream: printable text on one line, with escape sequences for the styles if `colored`.
  package func rendered(colored: Bool) -> String {
    let result = spans.map { span in
      let text = span.text.printable.split(separator: "\n", omittingEmptySubsequences: false).joined(separator: " ")
      return colored && span.style != Style() ? span.style.escapeSequence + text + "\u{1B}[0m" : text
    }.joined()
    return String(result.dropLast(result.reversed().prefix { $0 == " " }.count))
  }
}

extension [Line] {
  package func joined(by separator: Line) -> Line { dropFirst().reduce(first ?? Line()) { $0 + separator + $1 } }
}

extension Style {
  var escapeSequence: String {
    func code(_ color: Color?, base: Int) -> String? {
      switch color {
      case .indexed(let index): index < 8 ? "\(base + index)" : "\(base + 8);5;\(index)"
      case .rgb(let color): "\(base + 8);2;\(color.red);\(color.green);\(color.blue)"
      case .standard, nil: nil
      }
    }
    let flags: [(Attributes, String)] = [(.bold, "1"), (.dim, "2"), (.underline, "4"), (.reverse, "7"), (.struck, "9")]
    let codes = ["0"] + flags.filter { attributes.contains($0.0) }.map(\.1)
    return "\u{1B}["
      + (codes + [code(foreground, base: 30), code(background, base: 40)].compactMap { $0 }).joined(separator: ";")
      + "m"
  }
}
