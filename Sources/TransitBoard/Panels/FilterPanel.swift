import TerminalKit
import TransitCore

/// Ticks for projects and types, applied to the board as they change.
struct FilterPanel: View {
  private enum Row: Equatable {
    case project(Project)
    case type(TaskType)
    case clear
  }

  private static let tick: Action = Action("tick", "tick or untick", " ")
  private static let clear: Action = Action("clear-ticks", "clear all ticks", "c")
  private static let accept: Action = Action("keep-ticks", "close and keep the ticks", .enter)

  static let table: KeyTable<FilterPanel> = KeyTable(
    "Filter",
    Binding.vertical("select") { panel, movement, context in
      panel.selected = movement.position(from: panel.selected, count: rows(in: context).count)
      return []
    },
    [
      Binding(tick) { panel, context in panel.toggle(in: context) }.hinted("tick"),
      Binding(clear) { _, _ in [.setFilter(TaskFilter())] }.hinted("clear"),
      Binding([(.back.on(.escape, "f", "q"), false), (accept, true)], accept.title) { panel, isEnter, context in
        let clears = isEnter && panel.row(in: context) == .clear
        return clears ? [.setFilter(TaskFilter()), .close] : [.close]
      }.hinted("close").hintingFirstActionOnly(),
    ])

  private var selected: Int = 0

  var presentation: Presentation { .panel }
  var keys: KeyTable<FilterPanel> { Self.table }

  mutating func point(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Reply]? {
    guard kind == .press, let row = targets.row else { return nil }
    selected = row
    return toggle(in: context)
  }

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    func box(_ isTicked: Bool) -> Line {
      isTicked ? Line("[x] ", palette.accent.bold) : Line("[ ] ", palette.secondary)
    }
    var list = RowList()
    list.add(Line(context.activeProjects.isEmpty ? "No projects yet" : "Projects", palette.secondary))
    for row in Self.rows(in: context) {
      switch row {
      case .project(let project):
        list.addRow(box(context.filter.projectIDs.contains(project.id)) + palette.label(project))
      case .type(let type):
        if type == TaskType.allCases.first { list.add(Line(), Line("Types", palette.secondary)) }
        list.addRow(box(context.filter.types.contains(type)) + Line(type.rawValue, palette.type(type)))
      case .clear:
        list.add(Line())
        list.addRow(Line("Clear", context.tickCount > 0 ? palette.text : palette.secondary))
      }
    }
    let frame = canvas.panel(title: "Filter", width: 40, contentHeight: list.height)
    list.draw(selected: selected, in: frame.content, barAt: frame.outline.right - 1, on: &canvas)
  }

  private static func rows(in context: Context) -> [Row] {
    context.activeProjects.map(Row.project) + TaskType.allCases.map(Row.type) + [.clear]
  }

  private func row(in context: Context) -> Row {
    let rows = Self.rows(in: context)
    return rows[selected.clamped(below: rows.count)]
  }

  private func toggle(in context: Context) -> [Reply] {
    var filter = context.filter
    switch row(in: context) {
    case .project(let project): filter.projectIDs.formSymmetricDifference([project.id])
    case .type(let type): filter.types.formSymmetricDifference([type])
    case .clear: filter = TaskFilter()
    }
    return [.setFilter(filter)]
  }
}
