import TerminalKit
import TransitDomain

/// Lays out what a review says about a task's code. Long lists are folded, so that the agent's note stays in view.
package struct ChangeSummaryLayout {
  private static let commitRows: Int = 3
  private static let fileRows: Int = 5
  private static let outputRows: Int = 6

  private let changes: ChangeSummary
  private let look: TaskLayout.Look

  private var palette: Palette { look.palette }

  package init(_ changes: ChangeSummary, look: TaskLayout.Look) {
    self.changes = changes
    self.look = look
  }

  /// What the work is compared with, whether it merges and passes its check, and anything that could surprise the user.
  package var facts: [Line] {
    var warnings = changes.warnings.map(\.message)
    if !changes.leftOut.isEmpty { warnings.insert("Ignored, and so not merged: \(changes.leftOut.listed)", at: 0) }
    if !changes.uncommitted.isEmpty { warnings.insert("Not committed: \(changes.uncommitted.listed)", at: 0) }
    if let others = changes.othersSentence { warnings.insert(others, at: 0) }
    if changes.hasChangedSinceHandoff { warnings.insert("The code has changed since the handoff.", at: 0) }
    let results = [mergeability, check].compactMap { $0 }
    let together = results.dropFirst().reduce(results.first ?? Line()) { $0 + .spaces(3) + $1 }
    let first = together.width <= look.width ? [together] : results.flatMap(wrapped)
    return first.filter { $0.width > 0 } + warnings.flatMap { wrapped(Line("! " + $0, palette.warning)) }
  }

  var lines: [Line] {
    let commits = list(changes.commits, of: "commit", rows: Self.commitRows) {
      Line($0.hash.shortHash + " ", palette.secondary) + Line($0.subject, palette.text)
    }
    let longest = changes.files.prefix(look.isUnfolded ? .max : Self.fileRows).map(\.path.displayWidth).max() ?? 0
    let files = list(changes.files, of: "file", rows: Self.fileRows) { file in
      let counts = palette.counts(of: [file])
      let room = max(2, min(longest, look.width - max(12, counts.width + 2)))
      return palette.path(file.path, width: room).padded(to: room + 2) + counts
    }
    return facts + checkOutput + (commits + files).map { $0.truncated(to: look.width) }
  }

  private var mergeability: Line? {
    guard let base = changes.base else { return nil }
    return switch changes.mergeability {
    case .clean: Line("✓ Merges cleanly into \(base)", palette.success)
    case .merged: Line("✓ Merged into \(base)", palette.success)
    case .conflicts(let paths): Line("✗ Conflicts with \(base) in \(paths.listed)", palette.danger)
    case .unknown:
      Line((changes.files.isEmpty ? "No changes compared with " : "Compared with ") + base, palette.secondary)
    }
  }

  private var check: Line? {
    switch changes.check {
    case .running: Line("◌ The check is running", palette.warning)
    case .passed: Line("✓ The check passed", palette.success)
    case .failed: Line("✗ The check failed", palette.danger)
    case .notRun: Line("The check has not run on this code", palette.secondary)
    case .notSet: Line("No check", palette.secondary)
    case nil: nil
    }
  }

  /// The end of a failed check's output. Unfolded, it is all the output, even of a check that passed.
  private var checkOutput: [Line] {
    guard let all = changes.check?.output?.trimmed.lines else { return [] }
    guard look.isUnfolded || changes.check == .failed(output: changes.check?.output ?? "") else { return [] }
    let shown = all.suffix(look.isUnfolded ? .max : Self.outputRows)
    let rest = "\((all.count - shown.count).counting("earlier line")) (\(look.unfoldKey) to show)"
    let lines = (shown.count < all.count ? [rest] : []) + shown
    return lines.flatMap { palette.paragraph($0, palette.secondary, width: look.width - 2) }.map {
      Line("│ ", palette.faint) + $0
    }
  }

  /// Wraps a line of one style that starts with a mark, and indents what follows the first row.
  private func wrapped(_ line: Line) -> [Line] {
    guard line.width > look.width else { return [line] }
    return palette.paragraph(line.text, line.spans.first?.style, width: look.width - 2).enumerated().map {
      .spaces($0.offset == 0 ? 0 : 2) + $0.element
    }
  }

  private func list<Item>(_ items: [Item], of noun: String, rows: Int, line: (Item) -> Line) -> [Line] {
    guard items.count > rows, !look.isUnfolded else { return items.map(line) }
    let rest = (items.count - rows + 1).counting("more " + noun)
    return items.prefix(rows - 1).map(line) + [Line("\(rest) (\(look.unfoldKey) to show)", palette.secondary)]
  }
}
