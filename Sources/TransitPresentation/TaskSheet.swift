import TerminalKit
import TransitCore

/// Everything about one task, as the detail panel and `transit show` lay it out.
package struct TaskSheet {
  private let task: TaskRecord
  private let project: Project
  private let palette: Palette
  private let zone: Zone
  private let now: Timestamp

  package init(_ task: TaskRecord, in project: Project, palette: Palette, zone: Zone, now: Timestamp) {
    self.task = task
    self.project = project
    self.palette = palette
    self.zone = zone
    self.now = now
  }

  package func lines(width: Int) -> [Line] {
    var lines = palette.paragraph(task.summary.name, palette.text.bold, width: width) + badges(width: width)
    if let from = task.abandonedFrom { lines.append(Line("Abandoned from: \(from.title)", palette.secondary)) }
    if let description = task.summary.description { lines += [Line()] + palette.paragraph(description, width: width) }
    lines.append(Line())
    let standing = task.summary.standing
    for (label, date) in [
      ("Created", task.summary.created), ("Status since", standing.changed), ("Completed", standing.completed),
    ] {
      if let date {
        lines += palette.entry(label, "\(zone.text(date)) · \(date.age(at: now))", indent: 14, width: width)
      }
    }
    if !task.metadata.isEmpty {
      let indent = min(24, max(14, (task.metadata.keys.map(\.displayWidth).max() ?? 0) + 2))
      lines += [Line(), palette.heading("Metadata", width: width)]
      lines += task.summary.sortedMetadata.flatMap { palette.entry($0.key, $0.value, indent: indent, width: width) }
    }
    return lines + [Line(), palette.heading("Timeline", width: width)]
      + task.timeline.flatMap { item(for: $0, width: width) }
  }

  private func badges(width: Int) -> [Line] {
    let status = task.summary.status
    var parts = [
      palette.label(project) + Line(project.isArchived ? " (archived)" : "", palette.secondary),
      Line(task.summary.type.rawValue, palette.type(task.summary.type)),
      Line(status.title, palette.status(status).bold),
    ]
    if status.isHandoff { parts[2] += Line(" ") + Line(" Handoff ", palette.handoffBadge) }
    let dot = Line(" · ", palette.secondary)
    let together = parts.joined(by: dot)
    return together.width <= width
      ? [together] : [Array(parts[..<2]).joined(by: dot), parts[2]].map { $0.truncated(to: width) }
  }

  private func item(for item: TimelineItem, width: Int) -> [Line] {
    let mark = Line(item.status == nil ? "○ " : "● ", item.status.map(palette.status) ?? palette.secondary)
    let byline = "\(item.author.label) · \(zone.text(item.date))"
    let rail = Line("│ ", palette.faint)
    var lines = palette.paragraph(item.headline, width: width - 2)
    if lines.count == 1, lines[0].width + byline.displayWidth + 4 <= width {
      lines[0] = lines[0].spread(
        Line(byline, palette.secondary), over: max(min(width, 100) - 2, lines[0].width + byline.displayWidth + 2))
    } else {
      lines += palette.paragraph(byline, palette.secondary, width: width - 2)
    }
    if let comment = item.comment {
      lines += palette.paragraph(comment, width: width - 4).map { Line("▎ ", palette.accent) + $0 }
    }
    return lines.enumerated().map { ($0.offset == 0 ? mark : rail) + $0.element }
  }
}
