import TerminalKit
import TransitDomain

extension Palette {
  /// Returns a dot in the project's colour, followed by its name.
  package func label(_ project: Project) -> Line { Line("● ", self.project(project.color)) + Line(project.name, text) }

  /// Returns a tick or a cross and the ID, to go before a finished task's name.
  package func lead(forFinished task: TaskSummary) -> Line {
    Line(task.status == .done ? "✓ " : "✗ ", status(task.status)) + Line(task.label.padded(to: 6) + " ", secondary)
  }

  /// Returns a title followed by a horizontal line.
  package func heading(_ title: String, width: Int) -> Line {
    Line(title + " ", text.bold)
      + Line(String(repeating: "─", count: max(0, min(width, 100) - title.displayWidth - 1)), faint)
  }

  package func paragraph(_ words: String, _ style: Style? = nil, width: Int) -> [Line] {
    words.wrapped(to: width).map { Line($0, style ?? text) }
  }

  /// Returns a label with a wrapped value beside it. If there is too little room, the value goes below the label.
  package func entry(_ label: String, _ value: String, _ style: Style? = nil, indent: Int, width: Int) -> [Line] {
    guard label.displayWidth < indent, width - indent >= 16 else {
      return paragraph(label, secondary, width: width)
        + paragraph(value, style, width: width - 2).map { .spaces(2) + $0 }
    }
    return paragraph(value, style, width: width - indent).enumerated().map { row, line in
      Line(row == 0 ? label : "", secondary).padded(to: indent) + line
    }
  }
}
