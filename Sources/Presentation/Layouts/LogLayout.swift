import MarkdownKit
import TerminalKit
import TransitDomain

/// Lays out the activity of all tasks, grouped by day, for the board and `transit log`.
package struct LogLayout {
  private let palette: Palette
  private let when: When
  private let width: Int

  package init(palette: Palette, when: When, width: Int) {
    self.palette = palette
    self.when = when
    self.width = width
  }

  /// Returns the lines of the log. Exactly one line for each entry has `isEntry` set. The others are headings and
  /// details.
  package func rows(of entries: [Activity], lastLook: Timestamp?) -> [(line: Line, isEntry: Bool)] {
    var rows: [(line: Line, isEntry: Bool)] = []
    var day: Day?
    let firstSeen = lastLook.flatMap { look in entries.firstIndex { $0.item.date <= look } }
    for (index, entry) in entries.enumerated() {
      if index == firstSeen, let lastLook {
        let words = index == 0 ? "Nothing new since you looked, " : "You last looked here, "
        rows.append((Line("━━ " + words + lastLook.age(at: when.now), palette.accent.bold).truncated(to: width), false))
      }
      if case let own = when.zone.day(of: entry.item.date), own != day {
        rows += ((day == nil ? [] : [Line()]) + [palette.heading(when.title(of: own), width: width)]).map {
          ($0, false)
        }
        day = own
      }
      rows.append((line(for: entry), true))
      var detail = width < 70 ? summary(of: entry) : Line()
      if let comment = entry.item.comment {
        detail += Line(width < 70 ? " ▎ " : "▎ ", palette.accent) + Line(opening(of: comment), palette.text)
      }
      if detail.width > 0 { rows.append(((.spaces(width < 70 ? 8 : 15) + detail).truncated(to: width), false)) }
    }
    return rows
  }

  private func line(for entry: Activity) -> Line {
    let lead =
      Line(when.zone.clockText(entry.item.date) + " ", palette.secondary) + palette.mark(for: entry.item)
      + Line(entry.task.label.padded(to: 6) + " ", palette.project(entry.project.color))
    let name = Line(entry.task.name, palette.text)
    guard width >= 70 else { return (lead + name).truncated(to: width) }
    let room = min(40, (width - lead.width) * 2 / 5)
    return (lead + name.truncated(to: room).padded(to: room + 2) + summary(of: entry)).truncated(to: width)
  }

  /// Returns the start of a comment as one line of plain text.
  private func opening(of comment: String) -> String {
    let start = String(comment.prefix(300))
    return (Markdown(parsing: start)?.plainText ?? start).lines.filter { !$0.isEmpty }.joined(separator: " ")
  }

  private func summary(of entry: Activity) -> Line {
    Line(Agent(entry.item.author.name).shortName + ": ", palette.secondary)
      + Line(entry.item.headline, entry.item.status.map(palette.status) ?? palette.text)
  }
}
