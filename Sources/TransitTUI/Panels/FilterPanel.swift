import TerminalKit
import TransitCore

/// Ticks for projects and types, applied to the board as they change.
struct FilterPanel {
  enum Row {
    case project(Project)
    case type(TaskType)
    case clear
  }

  var selected: Int = 0
}

extension AppState {
  private var filterRows: [FilterPanel.Row] {
    activeProjects.map { .project($0) } + TaskType.allCases.map { .type($0) } + [.clear]
  }

  mutating func perform(_ action: Action, in panel: FilterPanel) -> [Effect] {
    let rows = filterRows
    let selected = panel.selected.selection(after: action, count: rows.count)
    replaceTop(with: .filter(FilterPanel(selected: selected)))
    switch (action, rows[selected]) {
    case (.toggle, .project(let project)): board.filter.projectIDs.formSymmetricDifference([project.id])
    case (.toggle, .type(let type)): board.filter.types.formSymmetricDifference([type])
    case (.clear, _), (.toggle, .clear): board.filter = TaskFilter()
    case (.confirm, .clear):
      board.filter = TaskFilter()
      return closeTop() + filterChanged()
    case (.cancel, _), (.confirm, _): return closeTop()
    default: return []
    }
    return filterChanged()
  }

  func draw(_ panel: FilterPanel, on canvas: inout Canvas) {
    func box(_ isTicked: Bool) -> Line {
      isTicked ? Line("[x] ", palette.accent.bold) : Line("[ ] ", palette.secondary)
    }
    var list = RowList()
    list.add(Line(activeProjects.isEmpty ? "No projects yet" : "Projects", palette.secondary))
    for row in filterRows {
      switch row {
      case .project(let project):
        list.addRow(box(board.filter.projectIDs.contains(project.id)) + palette.label(project))
      case .type(let type):
        if type == TaskType.allCases.first { list.add(Line(), Line("Types", palette.secondary)) }
        list.addRow(box(board.filter.types.contains(type)) + Line(type.rawValue, palette.type(type)))
      case .clear:
        list.add(Line())
        list.addRow(Line("Clear", board.tickCount > 0 ? palette.text : palette.secondary))
      }
    }
    let frame = canvas.panel(title: "Filter", width: 40, contentHeight: list.height)
    list.draw(selected: panel.selected, in: frame.content, barAt: frame.outline.right - 1, on: &canvas)
  }
}
