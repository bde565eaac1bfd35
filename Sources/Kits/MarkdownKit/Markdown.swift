import CCmark
import Synchronization

/// A node in the syntax tree of GitHub Flavored Markdown.
package struct Markdown: Sendable {
  package enum Kind: Equatable, Sendable {
    case document, quote, paragraph, rule
    case heading(level: Int)
    /// `start` is the first number of a numbered list, and nil for a bulleted one.
    case list(start: Int?, isTight: Bool)
    case item(hasBox: Bool)
    case codeBlock(String)
    /// For each column, whether it is aligned to the right.
    case table(alignsRight: [Bool])
    case row, cell
    case text(String)
    /// One HTML tag in a line of text, or a whole block of HTML, as it was typed.
    case html(String)
    /// The text of a footnote. Footnotes come last in a document, in the order of their numbers.
    case footnote
    case footnoteMark(String)
    case code(String)
    case lineBreak, emphasis, strong, struck
    case link(String)
  }

  private static let maximumDepth: Int = 40

  package let kind: Kind
  /// The line of the source that a block starts on, from 1.
  package let line: Int
  package let lastLine: Int
  package private(set) var children: [Markdown] = []

  /// Parses a text. Returns nil if it is nested more than 40 levels deep.
  /// - Parameter withFootnotes: Whether to number the footnotes and move them to the end. Unused ones are dropped.
  package init?(parsing text: String, withFootnotes: Bool = false) {
    let tree = Self.withDocument(Array(text.utf8), withFootnotes: withFootnotes) { Markdown($0, depth: 0) }
    guard let tree else { return nil }
    self = tree
  }

  /// The words without their markup.
  package var plainText: String {
    switch kind {
    case .text(let text), .html(let text), .code(let text), .codeBlock(let text): text
    case .footnoteMark(let number): "[\(number)]"
    case .lineBreak: "\n"
    case .document, .quote, .list, .item, .table, .row: children.map(\.plainText).joined(separator: "\n")
    default: children.map(\.plainText).joined()
    }
  }

  /// Returns the line numbers of the list items that have a checkbox, at any depth.
  package static func linesWithBoxes(in bytes: [UInt8]) -> [Int] {
    withDocument(bytes) { document in
      let walk = cmark_iter_new(document)
      defer { cmark_iter_free(walk) }
      var lines: [Int] = []
      while case let event = cmark_iter_next(walk), event != CMARK_EVENT_DONE {
        let node = cmark_iter_get_node(walk)
        if event == CMARK_EVENT_ENTER, kind(of: node) == .item(hasBox: true) {
          lines.append(Int(cmark_node_get_start_line(node)))
        }
      }
      return lines
    }
  }

  private typealias Node = OpaquePointer

  private init?(_ node: Node?, depth: Int) {
    guard depth <= Self.maximumDepth else { return nil }
    kind = Self.kind(of: node)
    lastLine = Int(cmark_node_get_end_line(node))
    line = Int(cmark_node_get_start_line(node))
    if cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK {
      children = [Markdown(html: String(String(cString: cmark_node_get_literal(node)).dropLast()), line: line)]
    }
    var child = cmark_node_first_child(node)
    while child != nil {
      guard let tree = Markdown(child, depth: depth + 1) else { return nil }
      children.append(tree)
      child = cmark_node_next(child)
    }
  }

  private init(html: String, line: Int) {
    kind = .html(html)
    self.line = line
    lastLine = line
  }

  private static func kind(of node: Node?) -> Kind {
    func literal() -> String { cmark_node_get_literal(node).map { String(cString: $0) } ?? "" }
    // The library has no names for these two types.
    if cmark_node_get_type(node) == CMARK_NODE_FOOTNOTE_DEFINITION { return .footnote }
    if cmark_node_get_type(node) == CMARK_NODE_FOOTNOTE_REFERENCE { return .footnoteMark(literal()) }
    switch String(cString: cmark_node_get_type_string(node)) {
    case "html_inline": return .html(literal())
    case "document": return .document
    case "block_quote": return .quote
    case "paragraph", "html_block": return .paragraph
    case "thematic_break": return .rule
    case "heading": return .heading(level: Int(cmark_node_get_heading_level(node)))
    case "list":
      let isNumbered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST
      return .list(
        start: isNumbered ? Int(cmark_node_get_list_start(node)) : nil, isTight: cmark_node_get_list_tight(node) == 1)
    case "item": return .item(hasBox: false)
    case "tasklist": return .item(hasBox: true)
    case "code_block": return .codeBlock(literal())
    case "table":
      let count = Int(cmark_gfm_extensions_get_table_columns(node))
      let marks = UnsafeBufferPointer(start: cmark_gfm_extensions_get_table_alignments(node), count: count)
      return .table(alignsRight: marks.map { $0 == UInt8(ascii: "r") })
    case "table_header", "table_row": return .row
    case "table_cell": return .cell
    case "code": return .code(literal())
    case "softbreak", "linebreak": return .lineBreak
    case "emph": return .emphasis
    case "strong": return .strong
    case "strikethrough": return .struck
    case "link", "image": return .link(cmark_node_get_url(node).map { String(cString: $0) } ?? "")
    default: return .text(literal())
    }
  }

  nonisolated(unsafe) private static let extensions: [OpaquePointer?] = {
    cmark_gfm_core_extensions_ensure_registered()
    return ["tasklist", "table", "strikethrough", "autolink"].map { (name: String) in cmark_find_syntax_extension(name)
    }
  }()
  /// Allows one parse at a time, because cmark keeps the special characters of its extensions in one global table.
  private static let parserLock: Mutex<Void> = Mutex(())

  private static func withDocument<Value>(_ bytes: [UInt8], withFootnotes: Bool = false, _ body: (Node?) -> Value)
    -> Value
  {
    let address = parserLock.withLock { _ in
      let footnotes = withFootnotes ? CMARK_OPT_FOOTNOTES : 0
      let parser = cmark_parser_new(CMARK_OPT_VALIDATE_UTF8 | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE | footnotes)
      defer { cmark_parser_free(parser) }
      for each in extensions { cmark_parser_attach_syntax_extension(parser, each) }
      bytes.withUnsafeBytes { cmark_parser_feed(parser, $0.bindMemory(to: CChar.self).baseAddress, $0.count) }
      return Int(bitPattern: cmark_parser_finish(parser))
    }
    let document = Node(bitPattern: address)
    defer { cmark_node_free(document) }
    return body(document)
  }
}
