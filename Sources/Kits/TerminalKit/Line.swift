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

  /// Wraps the line into rows of at most `width` cells, at the same places as its plain text.
  package func wrapped(to width: Int) -> [Line] {
    let whole = text
    var rest = whole[...]
    var pending = spans.map { (bytes: $0.text[...].utf8, style: $0.style) }[...]
    func take(_ count: Int) -> Line {
      var line = Line()
      var missing = count
      while missing > 0, let first = pending.popFirst() {
        let part = first.bytes.prefix(missing)
        missing -= part.count
        line += Line(String(decoding: part, as: UTF8.self), first.style)
        if part.endIndex < first.bytes.endIndex {
          pending.insert((first.bytes[part.endIndex...], first.style), at: pending.startIndex)
        }
      }
      return line
    }
    var rows: [Line] = []
    repeat {
      let row = rest[..<rest.endOfRow(width: max(1, width))]
      let blank = row.reversed().prefix(while: \.isWhitespace).reduce(0) { $0 + $1.utf8.count }
      rows.append(take(row.utf8.count - blank))
      let next = rest[row.endIndex...].drop { row.last?.isNewline != true && $0 == " " }
      _ = take(blank + rest[row.endIndex..<next.startIndex].utf8.count)
      rest = next
    } while !rest.isEmpty
    return rows
  }

  /// Returns this line with `trailing` at the right edge of `total` cells. This line is cut if both do not fit.
  package func spread(_ trailing: Line, over total: Int) -> Line {
    trailing.width == 0
      ? truncated(to: total) : truncated(to: total - trailing.width - 1).padded(to: total - trailing.width) + trailing
  }

  /// Returns the line as printable text for a stream, with escape sequences for the styles if `colored`.
  package func rendered(colored: Bool) -> String {
    let result = spans.map { span in
      let text = span.text.printable.split(separator: "\n", omittingEmptySubsequences: false).joined(separator: " ")
      return colored && span.style != Style()
        ? span.style.escapeSequence + span.style.link.wrapping(text) + "\u{1B}[0m" : text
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
    let flags: [(Attributes, String)] = [
      (.bold, "1"), (.dim, "2"), (.italic, "3"), (.underline, "4"), (.reverse, "7"), (.struck, "9"),
    ]
    let codes = ["0"] + flags.filter { attributes.contains($0.0) }.map(\.1)
    return "\u{1B}["
      + (codes + [code(foreground, base: 30), code(background, base: 40)].compactMap { $0 }).joined(separator: ";")
      + "m"
  }
}
