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
    if task.status.isHandoff { state = Line(" \(task.status.title) ", attention) }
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

  package func idStyle(of task: TaskSummary, in project: Project, isSelected: Bool) -> Style {
    guard task.number != nil else { return secondary.adding(isSelected ? .reverse : []) }
    return isSelected ? block(project.color) : secondary
  }

  /// Returns the style of a type that is shown as plain text.
  package func type(_ type: TaskType) -> Style { type == .bug ? danger : secondary }

  /// Returns a task's type as a badge, on a muted block of the type's colour.
  package func badge(for type: TaskType) -> Line {
    let tints: (dark: Int, light: Int) =
      switch type {
      case .bug: (0x875F5F, 0xFFD7D7)
      case .feature: (0x5F5F87, 0xD7D7FF)
      case .chore: (0x585858, 0xE4E4E4)
      case .research: (0x875F87, 0xFFD7FF)
      case .documentation: (0x005F5F, 0xD7FFD7)
      }
    guard hasManyColors else { return Line(type.shortName, self.type(type)) }
    return Line(" \(type.shortName) ", legible(Style(), on: RGB(ground?.isLight == true ? tints.light : tints.dark)))
  }
}
