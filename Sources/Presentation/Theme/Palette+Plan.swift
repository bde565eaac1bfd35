import TerminalKit
import TransitDomain

/// How a task's plan looks, wherever tasks are listed.
extension Palette {
  package func priority(_ priority: Priority) -> Style {
    switch priority {
    case .urgent: danger.bold
    case .high: danger
    case .medium, .low: secondary
    }
  }

  /// Returns the priority's symbol and a space. Medium priority has no symbol.
  package func mark(for priority: Priority) -> Line {
    let marks: [Priority: String] = [.urgent: "▲▲ ", .high: "▲ ", .low: "▽ "]
    return Line(marks[priority] ?? "", self.priority(priority))
  }

  /// Returns the due day in its shortest form, such as `3d late`, `today`, `Fri` or `8 Feb`.
  package func due(_ task: TaskSummary, _ when: When) -> Line {
    guard let day = task.due(in: when.zone) else { return Line() }
    let days = day.number - when.today.number
    let date = day.parts.year == when.today.parts.year || (0..<180).contains(days) ? day.shortText : day.text
    guard !task.status.isTerminal else { return Line(date, secondary) }
    return switch days {
    case ..<0: Line("\(-days)d late", danger.bold)
    case 0: Line("today", text.bold)
    case 1..<7: Line(String(Day.weekdayNames[day.weekday].prefix(3)), text)
    default: Line(date, secondary)
    }
  }

  /// Returns the due day of an open task if it is at most a week away, and otherwise an empty line.
  package func nearDue(_ task: TaskSummary, _ when: When) -> Line {
    guard !task.status.isTerminal, let day = task.due(in: when.zone), day <= when.today.adding(7) else { return Line() }
    return due(task, when)
  }

  package func checklist(_ task: TaskSummary) -> Line {
    let hasSteps = !task.prerequisites.steps.isEmpty
    let progress = hasSteps ? task.stepProgress : task.checklist
    guard progress.total > 0 else { return Line() }
    return Line(progress.text + (hasSteps ? " steps" : ""), progress.done == progress.total ? success : secondary)
  }

  /// Returns a progress bar of `width` cells, followed by the count.
  package func bar(_ progress: Progress, width: Int) -> Line {
    let filled = progress.total == 0 ? 0 : width * progress.done / progress.total
    return Line(String(repeating: "━", count: filled), success)
      + Line(String(repeating: "─", count: width - filled), faint)
      + Line(" " + progress.text, secondary)
  }
}
