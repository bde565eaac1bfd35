import TerminalKit
import TransitDomain

/// How a task looks on a card and in a row.
extension Palette {
  /// Returns the task's name, with its project, type and status below.
  package func title(of task: TaskSummary, in project: Project, lead: Line = Line(), at now: Timestamp, width: Int)
    -> [Line]
  {
    let name = (lead + Line(task.name, text.bold)).wrapped(to: width)
    let dot = Line(" · ", secondary)
    let kind =
      label(project) + Line(project.isArchived ? " (archived)" : "", secondary) + dot
      + badge(for: task.type)
    let badge = badge(for: task, at: now)
    var state = Line(task.status.title, status(task.status).bold) + (badge.width > 0 ? Line(" ") + badge : Line())
    if task.status.isHandoff, task.pullRequestApproval == nil { state = Line(" \(task.status.title) ", attention) }
    let together = kind + dot + state
    return name + (together.width <= width ? [together] : [kind, state].map { $0.truncated(to: width) })
  }

  package func mark(for item: TimelineItem) -> Line {
    Line(item.status == nil ? "○ " : "● ", item.status.map(status) ?? secondary)
  }

  /// Returns the size of a diff, such as `4 files  +128 −31`.
  package func size(of files: [Diff.File]) -> Line {
    guard !files.isEmpty else { return Line("no changes", secondary) }
    return Line(files.count.counting("file") + "  ", text) + counts(of: files)
  }

  package func counts(of files: [Diff.File]) -> Line {
    Line("+\(files.map(\.added).reduce(0, +)) ", success) + Line("−\(files.map(\.removed).reduce(0, +))", danger)
  }

  package func nameStyle(of task: TaskSummary) -> Style { task.status == .abandoned ? secondary.adding(.struck) : text }

  package func idStyle(of task: TaskSummary, isSelected: Bool) -> Style {
    guard task.number != nil else { return secondary.adding(isSelected ? .reverse : []) }
    return isSelected ? selection : secondary
  }

  /// Returns the style of a type that is shown as plain text.
  package func type(_ type: TaskType) -> Style { type == .bug ? danger : secondary }

  /// Returns a task's type as a quiet badge. It lies on a tint of the type's colour wherever that can be faint enough.
  package func badge(for type: TaskType) -> Line {
    let hue =
      switch type {
      case .bug: 0xD78787
      case .feature: 0x8787D7
      case .chore: 0x949494
      case .research: 0xAF87AF
      case .documentation: 0x5FAFAF
      }
    guard let tint = background(tintedWith: hue, percent: 16) else { return Line(type.shortName, self.type(type)) }
    return Line(" \(type.shortName) ", legible(Style(.rgb(RGB(hue))), on: tint))
  }
}
