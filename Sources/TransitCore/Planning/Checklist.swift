import CCmark

/// The `- [ ]` items of a Markdown text, as GitHub's parser finds them.
package struct Checklist {
  nonisolated(unsafe) private static let taskLists: OpaquePointer? = {
    cmark_gfm_core_extensions_ensure_registered()
    return cmark_find_syntax_extension("tasklist")
  }()

  private let bytes: [UInt8]
  /// For each item, the offset of the character between its brackets.
  private let boxes: [Int]

  package init(in text: String) {
    // Few texts have a box, and the others need no parser.
    let mayHaveBox = zip(text.utf8, text.utf8.dropFirst(2)).contains {
      $0 == UInt8(ascii: "[") && $1 == UInt8(ascii: "]")
    }
    bytes = mayHaveBox ? Array(text.utf8) : []
    boxes = mayHaveBox ? Self.boxes(in: bytes) : []
  }

  package var progress: Progress { Progress(done: boxes.count { bytes[$0] != UInt8(ascii: " ") }, total: boxes.count) }

  /// The text with the items at these positions, from 1, ticked.
  package func ticking(_ positions: [Int]) throws(TransitError) -> String {
    var ticked = bytes
    for position in positions {
      guard boxes.indices.contains(position - 1) else {
        throw .invalid("There is no item \(position): the checklist has \(boxes.count.counting("item")).")
      }
      if ticked[boxes[position - 1]] == UInt8(ascii: " ") { ticked[boxes[position - 1]] = UInt8(ascii: "x") }
    }
    return String(decoding: ticked, as: UTF8.self)
  }

  private static func boxes(in bytes: [UInt8]) -> [Int] {
    var lineStarts = [0]
    for (offset, byte) in bytes.enumerated() {
      let endsLine = byte == 0x0A || (byte == 0x0D && bytes.dropFirst(offset + 1).first != 0x0A)
      if endsLine { lineStarts.append(offset + 1) }
    }
    // The parser takes an `[x]` anywhere in the line for a tick, so the box is read from the text.
    return itemLines(in: bytes).compactMap { line in
      lineStarts.dropFirst(line - 1).first.flatMap { bytes[$0...].firstIndex(of: UInt8(ascii: "[")) }.map { $0 + 1 }
    }
  }

  private static func itemLines(in bytes: [UInt8]) -> [Int] {
    let parser = cmark_parser_new(CMARK_OPT_DEFAULT)
    defer { cmark_parser_free(parser) }
    cmark_parser_attach_syntax_extension(parser, taskLists)
    bytes.withUnsafeBytes { cmark_parser_feed(parser, $0.bindMemory(to: CChar.self).baseAddress, $0.count) }
    let document = cmark_parser_finish(parser)
    defer { cmark_node_free(document) }
    let walk = cmark_iter_new(document)
    defer { cmark_iter_free(walk) }
    var lines: [Int] = []
    while case let event = cmark_iter_next(walk), event != CMARK_EVENT_DONE {
      let node = cmark_iter_get_node(walk)
      guard event == CMARK_EVENT_ENTER, String(cString: cmark_node_get_type_string(node)) == "tasklist" else {
        continue
      }
      lines.append(Int(cmark_node_get_start_line(node)))
    }
    return lines
  }
}
