import MarkdownKit
import TerminalKit
import TransitDomain

/// One line of text after wrapping.
package struct TextRow: Sendable {
  package var line: Line
  /// The position, from 1, of the checklist item that starts here.
  package var item: Int?
  /// The line of the Markdown that it shows, from 1.
  fileprivate var source: Int?

  init(_ line: Line = Line()) { self.line = line }

  fileprivate func from(_ source: Int) -> TextRow {
    var row = self
    row.source = source
    return row
  }
}

extension [TextRow] {
  /// Returns the rows with `first` in front of the first row, and `rest` in front of the others.
  func prefixed(_ first: Line, _ rest: Line? = nil) -> [TextRow] {
    enumerated().map { index, row in
      var row = row
      row.line = (index == 0 ? first : rest ?? first) + row.line
      return row
    }
  }
}

/// Lays out Markdown as styled lines. A text that is too large or too deeply nested is shown as plain text.
package struct MarkdownLayout {
  private static let byteLimit: Int = 128 << 10

  private let palette: Palette
  private let ticks: [Bool]
  /// Whether HTML is shown as it is written. An agent reads all of a spec, so the user must see all of it too.
  private let showsHTML: Bool
  private var itemCount: Int = 0
  private var footnoteCount: Int = 0

  private init(palette: Palette, ticks: [Bool], showsHTML: Bool = false) {
    self.palette = palette
    self.ticks = ticks
    self.showsHTML = showsHTML
  }

  package static func rows(of text: String, palette: Palette, width: Int) -> [TextRow] {
    guard text.utf8.count <= byteLimit, let document = parse(text) else {
      return palette.paragraph(text, width: width).map(TextRow.init)
    }
    var layout = MarkdownLayout(palette: palette, ticks: Checklist(in: text).ticks)
    return layout.blocks(document.children, width: width, isTight: false)
  }

  /// Returns the rows for each line of a text. A line that Markdown hides, such as a comment, is shown as it is written.
  package static func rowsByLine(of lines: [String], palette: Palette, width: Int) -> [[Line]] {
    let text = lines.joined(separator: "\n")
    var layout = MarkdownLayout(palette: palette, ticks: Checklist(in: text).ticks, showsHTML: true)
    var rows = [[Line]](repeating: [], count: lines.count)
    for row in layout.blocks(Markdown(parsing: text)?.children ?? [], width: width, isTight: false) {
      if let source = row.source { rows[(source - 1).clamped(below: rows.count)].append(row.line) }
    }
    return zip(rows, lines).map { rows, line in
      guard rows.isEmpty else { return rows }
      let isFence = line.trimmed.hasPrefix("```") && line.trimmed.count <= 16
      return Line(isFence ? "" : line.expandingTabs, palette.secondary).wrapped(to: width)
    }
  }

  /// Parses a text with its footnotes, unless they would add, drop or move a checkbox. The boxes must stay in the order
  /// in which the checklist counts them.
  private static func parse(_ text: String) -> Markdown? {
    func boxes(in node: Markdown) -> [Int] {
      (node.kind == .item(hasBox: true) ? [node.line] : []) + node.children.flatMap(boxes)
    }
    guard text.contains("[^"), let document = Markdown(parsing: text, withFootnotes: true),
      boxes(in: document) == Markdown.linesWithBoxes(in: Array(text.utf8))
    else { return Markdown(parsing: text) }
    return document
  }

  private mutating func blocks(_ nodes: [Markdown], width: Int, isTight: Bool) -> [TextRow] {
    var rows: [TextRow] = []
    for (index, node) in nodes.enumerated() {
      let own = block(node, width: max(4, width))
      if !rows.isEmpty, !own.isEmpty, !isTight, !Self.isHeading(nodes[index - 1]) { rows.append(TextRow()) }
      rows += own
    }
    return rows
  }

  private static func isHeading(_ node: Markdown) -> Bool {
    guard case .heading = node.kind else { return false }
    return true
  }

  private mutating func block(_ node: Markdown, width: Int) -> [TextRow] {
    switch node.kind {
    case .heading(let level):
      return rows(of: inline(node, level <= 2 ? palette.accent.bold : palette.text.bold), in: node, width: width)
    case .quote: return blocks(node.children, width: width - 2, isTight: false).prefixed(Line("│ ", palette.secondary))
    case .rule: return [TextRow(Line(String(repeating: "─", count: min(width, 100)), palette.faint)).from(node.line)]
    case .codeBlock(let text):
      let lines = text.lines.dropLast()
      let first = node.line + (node.lastLine - node.line >= lines.count ? 1 : 0)
      return lines.enumerated().flatMap { index, line in
        Line(line.expandingTabs, palette.code).wrapped(to: width - 2).map { TextRow($0).from(first + index) }
      }.prefixed(.spaces(2))
    case .list(let start, let isTight): return list(node.children, start: start, isTight: isTight, width: width)
    case .table(let alignsRight):
      let lines = table(node.children, alignsRight: alignsRight, width: width)
      return lines.enumerated().flatMap { index, rows in
        rows.map { TextRow($0).from(node.lastLine - lines.count + 1 + index) }
      }
    case .footnote:
      footnoteCount += 1
      let mark = Line("[\(footnoteCount)] ", palette.accent)
      return blocks(node.children, width: width - mark.width, isTight: false).prefixed(mark, .spaces(mark.width))
    default:
      let line = inline(node, palette.text)
      return line.spans.isEmpty ? [] : rows(of: line, in: node, width: width)
    }
  }

  private func rows(of text: Line, in node: Markdown, width: Int) -> [TextRow] {
    guard node.lastLine > node.line else { return text.wrapped(to: width).map { TextRow($0).from(node.line) } }
    return text.wrapped(to: .max).enumerated().flatMap { index, line in
      line.wrapped(to: width).map { TextRow($0).from(min(node.lastLine, node.line + index)) }
    }
  }

  private mutating func list(_ items: [Markdown], start: Int?, isTight: Bool, width: Int) -> [TextRow] {
    var rows: [TextRow] = []
    for (index, item) in items.enumerated() {
      var mark = Line(
        start.map { "\($0 + index). ".padded(to: "\($0 + items.count - 1). ".count) } ?? "• ", palette.secondary)
      var position: Int?
      if item.kind == .item(hasBox: true), itemCount < ticks.count {
        mark =
          (start == nil ? Line() : mark) + (ticks[itemCount] ? Line("✓ ", palette.success) : Line("☐ ", palette.text))
        itemCount += 1
        position = itemCount
      }
      var body = blocks(item.children, width: width - mark.width, isTight: isTight)
      if body.isEmpty { body = [TextRow().from(item.line)] }
      body[0].item = position ?? body[0].item
      rows += (index > 0 && !isTight ? [TextRow()] : []) + body.prefixed(mark, .spaces(mark.width))
    }
    return rows
  }

  /// Returns the rows for each line of a table. The widest columns shrink and wrap first. If it is still too wide, the cells run on like words.
  private func table(_ rows: [Markdown], alignsRight: [Bool], width: Int) -> [[Line]] {
    let cells = rows.enumerated().map { index, row in
      row.children.map { inline($0, index == 0 ? palette.text.bold : palette.text) }
    }
    let bar = Line(" │ ", palette.faint)
    guard alignsRight.count * 7 <= width else {
      let lines = cells.map { $0.joined(by: bar).wrapped(to: width) }
      return lines.prefix(1) + [[]] + lines.dropFirst()
    }
    var widths = alignsRight.indices.map { column in
      min(width, cells.compactMap { $0.dropFirst(column).first?.wrapped(to: .max).map(\.width).max() }.max() ?? 0)
    }
    while widths.reduce(-3, { $0 + $1 + 3 }) > width, let widest = widths.indices.max(by: { widths[$0] < widths[$1] }) {
      widths[widest] -= 1
    }
    let laidOut = cells.map { row in
      let wrapped = zip(row, widths).map { $0.wrapped(to: $1) }
      return (0..<(wrapped.map(\.count).max() ?? 0)).map { index in
        let parts = wrapped.enumerated().map { column, lines in
          let line = lines.dropFirst(index).first ?? Line()
          return alignsRight[column] ? .spaces(widths[column] - line.width) + line : line.padded(to: widths[column])
        }
        return parts.joined(by: bar)
      }
    }
    let rule = Line(widths.map { String(repeating: "─", count: $0) }.joined(separator: "─┼─"), palette.faint)
    return laidOut.prefix(1) + [[rule]] + laidOut.dropFirst()
  }

  private func inline(_ node: Markdown, _ style: Style) -> Line {
    func children(_ style: Style) -> Line {
      var text = HTMLText(style: style, palette: palette)
      for child in node.children {
        if case .html(let html) = child.kind {
          if showsHTML { text.append(Line(html, palette.secondary)) } else { text.append(html: html) }
        } else if child.kind != .lineBreak || text.line.spans.last?.text != "\n" {
          text.append(inline(child, text.style))
        }
      }
      return text.line
    }
    switch node.kind {
    case .footnoteMark: return Line(node.plainText, palette.accent)
    case .text(let text): return Line(text, style)
    case .code(let text): return Line(text, style.link == nil ? palette.code : style)
    case .lineBreak: return Line("\n", style)
    case .emphasis: return children(style.adding(.italic))
    case .strong: return children(style.bold)
    case .struck: return children(style.adding(.struck))
    case .link(let address):
      if let link = Hyperlink(address) {
        return node.children.isEmpty ? Line(address, palette.link(link)) : children(palette.link(link))
      }
      return children(style) + Line(address.hasSuffix(node.plainText) ? "" : " (\(address))", palette.secondary)
    default: return children(style)
    }
  }
}

extension String {
  package var expandingTabs: String {
    utf8.contains(0x09) ? split(separator: "\t", omittingEmptySubsequences: false).joined(separator: "    ") : self
  }
}
