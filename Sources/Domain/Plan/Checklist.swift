import MarkdownKit

/// The `- [ ]` items of a Markdown text, as GitHub's parser finds them.
package struct Checklist {
  private let bytes: [UInt8]
  /// For each item, the offset of the character between its brackets.
  private let boxes: [Int]

  package init(in text: String) {
    // Most texts have no checkbox, so a quick scan avoids running the parser.
    let mayHaveBox = zip(text.utf8, text.utf8.dropFirst(2)).contains {
      $0 == UInt8(ascii: "[") && $1 == UInt8(ascii: "]")
    }
    bytes = mayHaveBox ? Array(text.utf8) : []
    boxes = mayHaveBox ? Self.boxes(in: bytes) : []
  }

  package var progress: Progress { Progress(done: ticks.count { $0 }, total: boxes.count) }

  /// For each item, whether it is ticked.
  package var ticks: [Bool] { boxes.map { bytes[$0] != UInt8(ascii: " ") } }

  /// Each item's words, up to the end of its first line.
  package var items: [String] {
    boxes.map { box in
      String(decoding: bytes.dropFirst(box + 2).prefix { $0 != 0x0A && $0 != 0x0D }, as: UTF8.self).trimmed
    }
  }

  /// Converts a position that counts from 1 to an index in `items`. Throws if there is no such item.
  package func index(ofItem position: Int) throws(TransitError) -> Int {
    guard position >= 1, position <= boxes.count else {
      throw .badInput(.noSuchItem(position: position, count: boxes.count))
    }
    return position - 1
  }

  /// Returns the text with the given items ticked or unticked. Positions count from 1.
  package func ticking(_ positions: [Int], to isTicked: Bool = true) throws(TransitError) -> String {
    marking(try positions.map(index(ofItem:)), asTicked: isTicked)
  }

  func marking(_ indices: [Int], asTicked isTicked: Bool) -> String {
    var ticked = bytes
    let before = ticks
    for index in indices where before[index] != isTicked { ticked[boxes[index]] = UInt8(ascii: isTicked ? "x" : " ") }
    return String(decoding: ticked, as: UTF8.self)
  }

  private static func boxes(in bytes: [UInt8]) -> [Int] {
    var lineStarts = [0]
    for (offset, byte) in bytes.enumerated() {
      let endsLine = byte == 0x0A || (byte == 0x0D && bytes.dropFirst(offset + 1).first != 0x0A)
      if endsLine { lineStarts.append(offset + 1) }
    }
    // The parser takes an `[x]` anywhere in the line for a tick, so the box is read from the text.
    return Markdown.linesWithBoxes(in: bytes).compactMap { line in
      lineStarts.dropFirst(line - 1).first.flatMap { bytes[$0...].firstIndex(of: UInt8(ascii: "[")) }.map { $0 + 1 }
    }
  }

}
