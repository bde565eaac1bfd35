import TerminalKit
import TransitCore
import TransitServices

/// Done and abandoned tasks of any age, by day. It loads more as the selection nears the end.
struct CompletedView {
  static let pageSize: Int = 300

  var search: TextField
  var isSearching: Bool = false
  var limit: Int = pageSize
  var tasks: [TaskSummary] = []
  /// Nil until the first load.
  var total: Int?
  var selected: Int = 0

  var task: TaskSummary? { tasks.indices.contains(selected) ? tasks[selected] : nil }
}

extension AppState {
  mutating func openCompleted() -> [Effect] {
    let view = CompletedView(search: board.search)
    layers.append(.completed(view))
    return [load(view)]
  }

  func load(_ view: CompletedView) -> Effect {
    var filter = board.filter
    filter.search = SearchText(view.search.text)
    return .loadFinished(filter, limit: view.limit)
  }

  mutating func showFinished(_ tasks: [TaskSummary], total: Int) {
    for index in layers.indices {
      guard case .completed(var view) = layers[index] else { continue }
      let followed = view.isSearching ? nil : view.task?.id
      (view.tasks, view.total) = (tasks, total)
      view.selected = tasks.firstIndex { $0.id == followed } ?? view.selected.clamped(below: tasks.count)
      layers[index] = .completed(view)
    }
  }

  mutating func perform(_ action: Action, in current: CompletedView) -> [Effect] {
    var (view, effects): (CompletedView, [Effect]) = (current, [])
    switch action {
    case .confirm where view.isSearching: view.isSearching = false
    case .cancel where view.isSearching || (!view.search.text.isEmpty && view.search.text != board.search.text):
      (view.search, view.isSearching) = (TextField(), false)
      effects = [load(view)]
    case .cancel: return closeTop()
    case .search: view.isSearching = true
    case .report: return openReport()
    case .confirm: effects = view.task.map { [.loadTask($0.id, .open)] } ?? []
    case .copyID: effects = view.task.map { copyID(of: $0) } ?? []
    case .abandonOrRestore:
      effects = view.task.map { [.restoreTask($0.id, from: $0.status)] } ?? []
    default:
      view.selected = view.selected.moved(by: action, count: view.tasks.count, page: screen.height / 2) ?? view.selected
      if view.tasks.count == view.limit, view.selected + CompletedView.pageSize / 3 > view.limit {
        view.limit *= 2
        effects = [load(view)]
      }
    }
    replaceTop(with: .completed(view))
    return effects
  }

  func draw(_ view: CompletedView, on canvas: inout Canvas) {
    let count = view.total.map { $0.counting("task") + (board.tickCount > 0 ? ", filtered" : "") } ?? ""
    var area = canvas.screen(title: "Completed", detail: count)
    if view.isSearching || !view.search.text.isEmpty {
      let row = BoardLayout(screen: screen).searchRow
      canvas.searchBar(view.search, isFocused: view.isSearching, note: Line(), in: row)
      area = area.rows(0, count: row.y - area.y)
    }
    if view.total == 0 {
      let isNarrowed = !view.search.text.isEmpty || board.tickCount > 0
      return canvas.grid.drawCentered(
        [Line(isNarrowed ? "No completed tasks match" : "Nothing is completed yet", palette.secondary)], in: area)
    }
    var (list, day): (RowList, Day?) = (RowList(), nil)
    for (index, task) in view.tasks.enumerated() {
      let finished = zone.day(of: task.finished)
      if finished != day {
        list.add((day == nil ? [] : [Line()]) + [palette.heading(title(of: finished), width: area.width)])
      }
      day = finished
      list.addRow(abs(index - view.selected) <= area.height ? line(for: task, width: area.width - 3) : Line())
    }
    list.draw(selected: view.selected, in: area, barAt: screen.right - 1, on: &canvas)
  }

  private func title(of day: Day) -> String {
    let age = zone.day(of: now).number - day.number
    return age == 0 ? "Today" : age == 1 ? "Yesterday" : day.longText
  }

  private func line(for task: TaskSummary, width: Int) -> Line {
    let isDone = task.status == .done
    let name = Line(task.name, isDone ? palette.text : palette.secondary.adding(.struck))
    let leading = palette.lead(forFinished: task) + name
    guard let project = projects[task.projectID] else { return leading }
    guard width >= 60 else { return leading.spread(Line("●", palette.project(project.color)), over: width) }
    let trailing =
      palette.label(project).truncated(to: 16).padded(to: 17) + Line(zone.clockText(task.finished), palette.secondary)
    return leading.spread(trailing, over: width)
  }
}
