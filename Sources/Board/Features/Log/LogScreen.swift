import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// What has happened across all tasks, newest first.
struct LogScreen: View, TaskPointer {
  private static let pageSize: Int = 200

  static let table: KeyTable<LogScreen> = KeyTable(
    "Log", runsCommands: true, Binding.vertical("select") { $0.move($1, in: $2) },
    [
      Binding.onTask(.open) { _, task, _ in [.open(DetailPanel(task))] }.hinted("open"), .diff, .copyID, .palette,
      .help,
      .back(.back.on(.escape, "q", "w")),
    ])

  /// Nil until the first load.
  private var entries: [Activity]?
  private var limit: Int = pageSize
  private var lastLook: Timestamp?
  private var selected: Int = 0

  var presentation: Presentation { .screen }
  var keys: KeyTable<LogScreen> { Self.table }
  var task: TaskSummary? { entries?.dropFirst(selected).first?.task }

  mutating func point(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Reply]? {
    guard kind == .press, let row = targets.row else { return nil }
    selected = row
    return perform(.open, in: context)
  }

  mutating func notice(_ notice: Notice, in context: Context) -> [Reply] {
    let noteLook = Request.write("when you last read the log") { workspace in
      _ = try workspace.noteLook()
      return []
    }
    switch notice {
    case .opened:
      lastLook = context.data.settings.lastLook
      return [load(.beforeNextKey), .request(noteLook)]
    case .dataChanged: return [load(.refresh)]
    default: return []
    }
  }

  func nextChange(in context: Context) -> Timestamp? { context.inAMinute }

  func draw(on canvas: inout Canvas, in context: Context) {
    let body = canvas.screen(title: "Log")
    let area = context.screen.inset(left: 1, top: body.y, right: 2, bottom: context.screen.bottom - body.bottom)
      .centered(width: 130, height: body.height)
    guard let entries else { return }
    guard !entries.isEmpty else {
      return canvas.grid.drawCentered([Line("Nothing has happened yet", context.palette.secondary)], in: area)
    }
    var list = RowList()
    for row in LogLayout(palette: context.palette, when: context.when, width: area.width - 2).rows(
      of: entries, lastLook: lastLook)
    {
      if row.isEntry {
        list.addRow(row.line)
      } else {
        list.add(.spaces(2) + row.line)
      }
    }
    list.draw(selected: selected, in: area, barAt: context.screen.right - 1, on: &canvas)
  }

  private mutating func move(_ movement: Movement, in context: Context) -> [Reply] {
    selected = movement.position(from: selected, count: entries?.count ?? 0, page: context.screen.height / 2)
    guard entries?.count == limit, selected == limit - 1 else { return [] }
    limit += Self.pageSize
    return [load(.refresh)]
  }

  private func load(_ timing: Request.Timing) -> Reply {
    read("activity", timing) { [limit] in
      try $0.tasks.activity(limit: limit)
    } then: { screen, entries in
      let old = screen.selected == 0 ? nil : screen.entries?.dropFirst(screen.selected).first
      screen.selected = entries.firstIndex { $0.task.id == old?.task.id && $0.item == old?.item } ?? 0
      screen.entries = entries
    }
  }
}
