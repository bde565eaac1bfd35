import TerminalKit
import TransitDomain
import TransitPresentation

/// Draws the table: one line for each task, under column titles that can be clicked to sort.
struct TableView {
  /// The width that is kept free for the selection pointer and the mark.
  private static let gutter: Int = 4

  let table: SelectionList<TaskSummary>
  let sorting: TableSorting
  let marks: Marks
  /// The width that the longest name needs.
  let nameWidth: Int
  let screen: Rect
  let showsSearch: Bool
  let context: Context

  /// Returns the area for the tasks, between the titles and the line that counts them.
  static func body(on screen: Rect, showsSearch: Bool) -> Rect {
    screen.inset(top: screen.height >= 24 ? 4 : 3, right: 2, bottom: showsSearch ? 3 : 2)
  }

  func draw(on canvas: inout Canvas) {
    let body = Self.body(on: screen, showsSearch: showsSearch)
    let columns = TableColumn.fitting(body.width - Self.gutter, nameWidth: nameWidth, sortedBy: sorting.order)
    drawTitles(of: columns, in: Rect(y: body.y - 2, width: body.width, height: 1), on: &canvas)
    canvas.grid.fill(Rect(x: 1, y: body.y - 1, width: body.width, height: 1), with: "─", style: context.palette.faint)
    for (offset, task) in table.items.dropFirst(table.firstVisible).prefix(body.height).enumerated() {
      draw(task, at: table.firstVisible + offset, columns: columns, in: body.rows(offset), on: &canvas)
    }
    canvas.scrollBar(first: table.firstVisible, total: table.items.count, in: body, at: screen.right - 1)
    guard !table.items.isEmpty else { return }
    let direction = sorting.isReversed ? ", reversed" : ""
    let foot = "\(table.index + 1) of \(table.items.count), by \(sorting.order.rawValue)\(direction)"
    canvas.grid.drawRight(Line(foot, context.palette.secondary), in: Rect(y: body.bottom, width: body.width, height: 1))
  }

  private func drawTitles(of columns: [TableColumn], in row: Rect, on canvas: inout Canvas) {
    let arrow = sorting.isReversed ? " ↑" : " ↓"
    for (column, area) in zip(columns, cells(of: columns, in: row)) {
      let isSorted = column.order == sorting.order
      let style = isSorted ? context.palette.accent : context.palette.secondary
      canvas.grid.draw(Line(column.title + (isSorted ? arrow : ""), style.bold), in: area)
      canvas.mark(area, as: .order(column.order))
    }
  }

  private func draw(_ task: TaskSummary, at index: Int, columns: [TableColumn], in row: Rect, on canvas: inout Canvas) {
    guard let project = context.project(of: task) else { return }
    let palette = context.palette
    let isSelected = index == table.index
    canvas.selectableRow(index, isSelected: isSelected, pointerColumn: 1, in: row)
    if marks.contains(task) { canvas.grid.draw(Line("■", palette.accent.bold), in: row.inset(left: 2)) }
    let hasPriority = columns.contains { $0.order == .priority }
    for (column, area) in zip(columns, cells(of: columns, in: row)) {
      var line = column.cell(task, project, context)
      if column.order == .name {
        let lead = hasPriority ? Line() : palette.mark(for: task.priority)
        line = lead + (isSelected ? line.bold : line)
        // The agent and the checklist appear only in the room that the name leaves.
        let notes = [context.holder(of: task, width: 28), palette.checklist(task)].filter { $0.width > 0 }
        let forms = [notes.joined(by: .spaces(2))] + notes
        if let note = forms.first(where: { line.width + 2 + $0.width <= area.width }) {
          line = line.spread(note, over: area.width)
        }
      }
      canvas.grid.draw(line.truncated(to: area.width), in: area)
    }
  }

  private func cells(of columns: [TableColumn], in row: Rect) -> [Rect] {
    var rest = row.inset(left: Self.gutter)
    return columns.map { column in
      defer { rest = rest.inset(left: column.width + TableColumn.gap) }
      return Rect(x: rest.x, y: rest.y, width: min(column.width, rest.width), height: rest.height)
    }
  }
}
