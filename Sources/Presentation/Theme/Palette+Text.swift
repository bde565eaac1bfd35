import TerminalKit
import TransitDomain

extension Palette {
  /// A colour dot and a name.
  package func label(_ project: Project) -> Line { Line("● ", self.project(project.color)) + Line(project.name, text) }

  /// A tick or a cross and the ID, to stand before a finished task's name.
  package func lead(forFinished task: TaskSummary) -> Line {
    Line(task.status == .done ? "✓ " : "✗ ", status(task.status)) + Line(task.label.padded(to: 6) + " ", secondary)
  }

  /// A title with a rule after it.
  package func heading(_ title: String, width: Int) -> Line {
    Line(title + " ", text.bold)
      + Line(String(repeating: "─", count: max(0, min(width, 100) - title.displayWidth - 1)), faint)
  }

  package func paragraph(_ words: String, _ style: Style? = nil, width: Int) -> [Line] {
    words.wrapped(to: width).map { Line($0, style ?? text) }
  }

  /// A label, and a value that wraps under itself. Where that would leave it too little room, the value goes below.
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
