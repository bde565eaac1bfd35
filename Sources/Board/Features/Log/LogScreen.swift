import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// What has happened across all tasks, newest first.
struct LogScreen: ListView, TaskSelecting {
  private static let batchSize: Int = 200

  static let table: KeyTable<LogScreen> = KeyTable(
    .log, runsCommands: true, listKeys,
    [
      Binding.onTask(.open) { _, task, _ in [.open(DetailPanel(task))] }.hinted("open"), .diff, .copyID, .palette,
      .help,
      .back(.back.on(.escape, "q", "w")),
    ])

  var list: SelectionList<Activity> = SelectionList()
  private var hasLoaded: Bool = false
  private var limit: Int = batchSize
  private var lastLook: Timestamp?

  var presentation: Presentation { .screen }
  var keys: KeyTable<LogScreen> { Self.table }
  var task: TaskSummary? { list.selected?.task }

  func pageSize(in context: Context) -> Int { context.screen.height / 2 }

  /// Loads more entries when the selection reaches the last one.
  mutating func didMove(in context: Context) -> [Reply] {
    guard list.items.count == limit, list.index == limit - 1 else { return [] }
    limit += Self.batchSize
    return [load(.refresh)]
  }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Reply]? { perform(.open, in: context) }

  mutating func notice(_ notice: Notice, in context: Context) -> [Reply] {
    let noteLook = Request.write("when you last read the log") { workspace in
      _ = try workspace.settings.noteLook()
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
    guard hasLoaded else { return }
    guard !list.items.isEmpty else {
      return canvas.grid.drawCentered([Line("Nothing has happened yet", context.palette.secondary)], in: area)
    }
    let layout = LogLayout(palette: context.palette, when: context.when, width: area.width - 2)
    var rows = ListRows(selected: list.index, maxHeight: area.height)
    for row in layout.rows(of: list.items, lastLook: lastLook) {
      if row.isEntry {
        rows.addRow(row.line)
      } else {
        rows.add(.spaces(2) + row.line)
      }
    }
    rows.draw(in: area, barAt: context.screen.right - 1, on: &canvas)
  }

  private func load(_ timing: Request.Timing) -> Reply {
    read("activity", timing) { [limit] in
      try $0.tasks.activity(limit: limit)
    } then: { screen, entries in
      // A selection on the newest entry stays at the top. So does one whose entry is gone.
      let old = screen.list.index == 0 ? nil : screen.list.selected
      screen.list = SelectionList(entries)
      screen.list.select { $0.task.id == old?.task.id && $0.item == old?.item }
      screen.hasLoaded = true
    }
  }
}
