import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Lists every agent with its task, and below them the queue in the order in which it will be taken.
struct AgentsScreen: ListView, TaskSelecting {
  static let table: KeyTable<AgentsScreen> = KeyTable(
    .agents, runsCommands: true, listKeys,
    [
      Binding.onTask(.open) { _, task, _ in [.open(DetailPanel(task))] }.hinted("open"),
      .agentMenu, .runQueue, .shell, .attach,
      .commentOrAnswer, .diff, .queue, .start, .plan, .release,
      Binding.changePriority.hinted("priority") { screen, _ in screen.task?.work.queue != nil },
    ], Binding.undoAndRedo, [.copyID, .palette, .help, .close(.back.on(.escape, "q", "@"))])

  var list: SelectionList<TaskSummary> = SelectionList()

  var presentation: Presentation { .screen }
  var keys: KeyTable<AgentsScreen> { Self.table }
  var task: TaskSummary? { list.selected }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .opened, .dataChanged:
      let tasks = context.data.overview.tasks.withAgents.filter { context.project(of: $0)?.isArchived == false }
      let held = tasks.filter { $0.work.claim != nil }.sorted(by: TaskSummary.inNumberOrder)
      let queued = tasks.filter { $0.work.queue != nil }.sorted(by: TaskSummary.inQueueOrder(in: context.zone))
      let selected = task?.id
      list.replace(with: held + queued.filter(\.work.isQueuedByUser) + queued.filter(\.work.isProposed)) {
        $0.id == selected
      }
    default: break
    }
    return []
  }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]? { perform(.open, in: context) }

  func nextChange(in context: Context) -> Timestamp? { context.inAMinute }

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let heldCount = list.items.count { $0.work.claim != nil }
    let detail = "\(context.attention.workingCount) of \(heldCount) working"
    let area = canvas.screen(title: "Agents", detail: heldCount == 0 ? "" : detail, width: 150)
    guard !list.items.isEmpty else {
      let advice = "Press \(context.key(.queue)) on a card to queue it for an agent."
      let lines = [Line("No agent holds a task", palette.text.bold), Line(), Line(advice, palette.secondary)]
      return canvas.grid.drawCentered(lines, in: area)
    }
    let columns = AgentColumns(tasks: list.items, width: area.width - 3, context: context)
    var rows = ListRows(selected: list.index, maxHeight: area.height)
    for (index, task) in list.items.enumerated() {
      if index == heldCount {
        rows.add(
          (index == 0 ? [] : [Line()]) + [palette.heading("Queue  \(context.attention.queuedCount)", width: area.width)]
        )
        rows.add(context.queueExplanation.map { palette.paragraph($0, palette.secondary, width: area.width) } ?? [])
      }
      rows.addRow(
        index < heldCount ? columns.line(forHeld: task) : columns.line(forQueued: task, at: index - heldCount))
    }
    rows.draw(in: area, barAt: context.screen.right - 1, on: &canvas)
  }
}
