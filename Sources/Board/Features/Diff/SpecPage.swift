import TerminalKit
import TransitDomain
import TransitPresentation

/// A spec's text as rendered Markdown, line by line, so that each line can take the cursor and a comment.
///
/// Only the start is rendered until the user goes past it, so a long spec opens as fast as a short one.
struct SpecPage: Sendable {
  private var rows: [[Line]] = []
  private var look: (width: Int, palette: Palette)?
  private var isWhole: Bool = false

  /// Makes sure that the first lines are rendered.
  mutating func render(_ text: String, lineCount: Int, width: Int, palette: Palette) {
    let isSameLook = look?.width == width && look?.palette == palette
    guard !isSameLook || (!isWhole && rows.count < lineCount) else { return }
    let all = text.utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
    let lines = all.prefix(look == nil ? lineCount : .max).map { String(decoding: $0, as: UTF8.self) }
    rows = MarkdownLayout.rowsByLine(of: lines, palette: palette, width: width)
    look = (width, palette)
    isWhole = lines.count == all.count
  }

  /// - Parameter number: The line's number, from 1.
  subscript(number: Int) -> [Line]? { rows.dropFirst(number - 1).first }
}
