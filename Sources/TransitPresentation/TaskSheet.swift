import TerminalKit
import TransitCore

/// Everything about one task, as the detail panel and `transit show` lay it out.
///
/// Making one wraps all its text, which may be megabytes. Only the ages are worked out anew for each moment.
package struct TaskSheet: Sendable {
  package let palette: Palette
  package let width: Int
  private let task: TaskRecord
  private let project: Project
  private let zone: Zone
  private var aboveDates: [Line] = []
  private var belowDates: [Line] = []

  package init(_ task: TaskRecord, in project: Project, palette: Palette, zone: Zone, width: Int) {
    self.task = task
    self.project = project
    self.palette = palette
    self.zone = zone
    self.width = width
    aboveDates = opening()
    belowDates = metadata() + [Line(), palette.heading("Timeline", width: width)] + task.timeline.flatMap(item)
  }

  package func lines(at now: Timestamp) -> [Line] {
    let standing = task.summary.standing
    let dates = [
      ("Created", task.summary.created), ("Status since", standing.changed), ("Completed", standing.completed),
    ]
    var lines = aboveDates + [Line()] + work(at: now) + plan(When(now: now, zone: zone))
    for case (let label, let date?) in dates {
      lines += palette.entry(label, "\(zone.text(date)) · \(date.age(at: now))", indent: 14, width: width)
    }
    return lines + belowDates
  }

  private func opening() -> [Line] {
    var lines = palette.paragraph(task.summary.name, palette.text.bold, width: width) + badges()
    if let from = task.abandonedFrom { lines.append(Line("Abandoned from: \(from.title)", palette.secondary)) }
    if let description = task.summary.description { lines += [Line()] + palette.paragraph(description, width: width) }
    return lines
  }

  private func work(at now: Timestamp) -> [Line] {
    let work = task.summary.work
    let holder = work.claim.map { claim in
      let state = task.summary.agentState(at: now)?.rawValue ?? ""
      return "\(claim.agent.fullName) · \(state) · \(claim.lastSeen.age(at: now))"
    }
    let facts = [
      ("Agent", holder), ("Activity", work.claim?.activity), ("Question", work.question?.text),
      ("Queued", project.isArchived ? nil : work.queue?.since.age(at: now)),
    ]
    return facts.flatMap { label, value in value.map { palette.entry(label, $0, indent: 14, width: width) } ?? [] }
  }

  private func plan(_ when: When) -> [Line] {
    let task = task.summary
    var lines: [Line] = []
    func add(_ label: String, _ value: String?, _ style: Style? = nil) {
      if let value { lines += palette.entry(label, value, style, indent: 14, width: width) }
    }
    add("Priority", task.chosenPriority?.rawValue, task.priority < .standard ? palette.priority(task.priority) : nil)
    add("Milestone", task.milestoneName)
    add("Labels", Labels.joined(task.labels))
    let isLate = task.isOverdue(on: when.today, in: zone)
    add(
      "Due", task.due(in: zone).map { $0.longText + (isLate ? " · overdue" : "") }, isLate ? palette.danger.bold : nil)
    add("Checklist", task.checklist.total > 0 ? task.checklist.text : nil)
    return lines
  }

  private func metadata() -> [Line] {
    let pairs = task.summary.otherMetadata.sorted { $0.key < $1.key }
    guard !pairs.isEmpty else { return [] }
    let indent = min(24, max(14, (pairs.map(\.key.displayWidth).max() ?? 0) + 2))
    return [Line(), palette.heading("Metadata", width: width)]
      + pairs.flatMap { palette.entry($0.key, $0.value, indent: indent, width: width) }
  }

  private func badges() -> [Line] {
    let status = task.summary.status
    var parts = [
      palette.label(project) + Line(project.isArchived ? " (archived)" : "", palette.secondary),
      Line(task.summary.type.rawValue, palette.type(task.summary.type)),
      Line(status.title, palette.status(status).bold),
    ]
    if status.isHandoff { parts[2] += Line(" ") + Line(" \(status.shortTitle) ", palette.attention) }
    let dot = Line(" · ", palette.secondary)
    let together = parts.joined(by: dot)
    return together.width <= width
      ? [together] : [Array(parts[..<2]).joined(by: dot), parts[2]].map { $0.truncated(to: width) }
  }

  private func item(for item: TimelineItem) -> [Line] {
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
