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

  /// Returns the rows of the full log. Exactly one row for each line has `isEntry` set. The others are headings and
  /// details.
  package func rows(of lines: [LogLine], lastLook: Timestamp?) -> [(line: Line, isEntry: Bool)] {
    var rows: [(line: Line, isEntry: Bool)] = []
    var day: Day?
    let firstSeen = lastLook.flatMap { look in lines.firstIndex { $0.latest.item.date <= look } }
    for (index, entry) in lines.enumerated() {
      if index == firstSeen, let lastLook {
        let words = index == 0 ? "Nothing new since you looked, " : "You last looked here, "
        rows.append((Line("━━ " + words + lastLook.age(at: when.now), palette.accent.bold).truncated(to: width), false))
      }
      if case let own = when.zone.day(of: entry.latest.item.date), own != day {
        rows += ((day == nil ? [] : [Line()]) + [palette.heading(when.title(of: own), width: width)]).map {
          ($0, false)
        }
        day = own
      }
      rows.append((line(for: entry, time: when.zone.clockText(entry.latest.item.date), words: entry.headline), true))
      var detail = width < 70 ? summary(of: entry, entry.headline) : Line()
      if let comment = entry.comment {
        detail += Line(width < 70 ? " ▎ " : "▎ ", palette.accent) + Line(opening(of: comment), palette.text)
      }
      if detail.width > 0 { rows.append(((.spaces(width < 70 ? 8 : 15) + detail).truncated(to: width), false)) }
    }
    return rows
  }

  /// Returns a line of the summary as one row, with the start of the latest comment if there is room.
  package func summaryRow(for entry: LogLine) -> Line {
    let age = entry.latest.item.date.shortAge(at: when.now)
    let row = line(for: entry, time: String(repeating: " ", count: max(0, 3 - age.count)) + age, words: entry.outcome)
    guard width >= 70 else {
      let state =
        entry.main.item.status.map { Line($0.title, palette.status($0)) } ?? Line(entry.outcome, palette.secondary)
      return row.spread(state.truncated(to: width / 3), over: width)
    }
    guard let comment = entry.comment, row.width + 12 <= width else { return row }
    return (row + Line(" ▎ ", palette.accent) + Line(opening(of: comment), palette.secondary)).truncated(to: width)
  }

  private func line(for entry: LogLine, time: String, words: String) -> Line {
    let latest = entry.latest
    let lead = Line(time + " ", palette.secondary) + palette.mark(for: entry.main.item)
    var subject = Line(latest.task.label.padded(to: 6) + " ", palette.project(latest.project.color))
    if entry.isBulk {
      let labels = entry.entries.suffix(12).reversed().map(\.task.label).joined(separator: " ")
      subject = Line(entry.entries.count.counting("task") + "  ", palette.text.bold) + Line(labels, palette.secondary)
    } else {
      subject += Line(latest.task.name, palette.text)
    }
    guard width >= 70 else { return (lead + subject).truncated(to: width) }
    let room = 7 + min(40, (width - lead.width - 7) * 2 / 5)
    return (lead + subject.truncated(to: room).padded(to: room + 2) + summary(of: entry, words)).truncated(to: width)
  }

  /// Returns the start of a comment as one line of plain text.
  private func opening(of comment: String) -> String {
    let start = String(comment.prefix(300))
    return (Markdown(parsing: start)?.plainText ?? start).lines.filter { !$0.isEmpty }.joined(separator: " ")
  }

  private func summary(of entry: LogLine, _ words: String) -> Line {
    Line(Agent(entry.main.item.author.name).shortName + ": ", palette.secondary)
      + Line(words, entry.main.item.status.map(palette.status) ?? palette.text)
  }
}
