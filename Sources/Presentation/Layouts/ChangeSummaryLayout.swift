import TerminalKit
import TransitDomain

/// Lays out the commits and files of a task's branch. Long lists are folded, so that the agent's note stays in view.
struct ChangeSummaryLayout {
  private static let commitRows: Int = 3
  private static let fileRows: Int = 5

  let look: TaskLayout.Look

  func lines(of changes: ChangeSummary) -> [Line] {
    let palette = look.palette
    let commits = list(changes.commits, of: "commit", rows: Self.commitRows) {
      Line($0.shortHash + " ", palette.secondary) + Line($0.subject, palette.text)
    }
    let longest = changes.files.prefix(look.isUnfolded ? .max : Self.fileRows).map(\.path.displayWidth).max() ?? 0
    let files = list(changes.files, of: "file", rows: Self.fileRows) { file in
      let counts = palette.counts(of: [file])
      let room = max(2, min(longest, look.width - max(12, counts.width + 2)))
      return palette.path(file.path, width: room).padded(to: room + 2) + counts
    }
    return (commits + files).map { $0.truncated(to: look.width) }
  }

  private func list<Item>(_ items: [Item], of noun: String, rows: Int, line: (Item) -> Line) -> [Line] {
    guard items.count > rows, !look.isUnfolded else { return items.map(line) }
    let rest = (items.count - rows + 1).counting("more " + noun)
    return items.prefix(rows - 1).map(line) + [Line("\(rest) (\(look.unfoldKey) to show)", look.palette.secondary)]
  }
}
