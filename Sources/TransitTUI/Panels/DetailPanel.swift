import TerminalKit
import TransitCore
import TransitPresentation
import TransitServices

/// One task in full, with its timeline.
struct DetailPanel {
  static let width: Int = 88

  var task: TaskRecord
  var project: Project
  var scroll: Int = 0
}

extension AppState {
  mutating func show(_ found: DetailedTask, for purpose: TaskPurpose) {
    switch purpose {
    case .open: layers.append(.detail(DetailPanel(task: found.task, project: found.project)))
    case .edit: layers.append(.form(.edit(found.task, projects: overview.projects)))
    case .refresh:
      for index in layers.indices {
        guard case .detail(let panel) = layers[index], panel.task.id == found.task.id else { continue }
        layers[index] = .detail(DetailPanel(task: found.task, project: found.project, scroll: panel.scroll))
      }
    }
  }

  mutating func perform(_ action: Action, in panel: DetailPanel) -> [Effect] {
    let task = panel.task.summary
    switch action {
    case .cancel: return closeTop()
    case .edit: return [.loadTask(task.id, .edit)]
    case .copyID: return copyID(of: task)
    case .abandonOrRestore:
      return [
        task.status == .abandoned
          ? .restoreTask(task.id, from: .abandoned) : .updateTask(task.id, TaskEdit(status: .abandoned), .move)
      ]
    case .comment:
      // The new comment will be at the end of the timeline.
      replaceTop(with: .detail(DetailPanel(task: panel.task, project: panel.project, scroll: .max)))
      layers.append(.form(.comment(on: task)))
    default:
      let lines = lines(of: panel).count
      let height = PanelFrame(screen: screen, width: DetailPanel.width, contentHeight: lines).content.height
      guard let scroll = panel.scroll.scrolled(by: action, lines: lines, height: height) else { break }
      replaceTop(with: .detail(DetailPanel(task: panel.task, project: panel.project, scroll: scroll)))
    }
    return []
  }

  func draw(_ panel: DetailPanel, on canvas: inout Canvas) {
    let lines = lines(of: panel)
    let frame = canvas.panel(title: panel.task.summary.fullLabel, width: DetailPanel.width, contentHeight: lines.count)
    canvas.document(lines, scroll: panel.scroll, in: frame.content, barAt: frame.outline.right - 1)
    let second = panel.task.summary.status == .abandoned ? "Restore" : "Abandon"
    canvas.buttons(
      [("Edit", .edit), (second, .abandonOrRestore), ("Comment", .comment)], in: .detail, at: frame.buttons)
  }

  private func lines(of panel: DetailPanel) -> [Line] {
    let width = PanelFrame(screen: screen, width: DetailPanel.width, contentHeight: 0).content.width
    return TaskSheet(panel.task, in: panel.project, palette: palette, zone: zone, width: width).lines(at: now)
  }
}
