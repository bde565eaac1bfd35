import TerminalKit
import TransitCore
import TransitPresentation
import TransitServices

/// One task in full, with its timeline.
struct DetailPanel: View, TaskPointer {
  static let table: KeyTable<DetailPanel> = KeyTable(
    "Task detail",
    [
      Binding.edit.hinted("edit"), Binding.abandonOrRestore.hinted { panel, _ in panel.abandonLabel.lowercased() },
      Binding.onTask(.comment, "comment") { detail, task, _ in
        // The new comment will be at the end of the timeline.
        detail.panel.stayAtEnd()
        return [.open(FormView(CommentForm(on: task)))]
      }.hinted("comment"),
      Binding.pickStatus.hinted("status"), Binding.moveOneColumn.hinted("move"),
      Binding.changePriority.hinted("priority"), .queue, .release,
    ], Binding.undoAndRedo, [.copyID, .palette, Binding.help.hinted { _, _ in nil }],
    Binding.vertical("scroll", hint: { _, _ in "scroll" }) { detail, movement, context in
      detail.panel.move(movement, on: context.screen)
      return []
    }, [.close(.back.on(.escape, "q", .enter))])

  /// What stands for the task until it is loaded.
  private let preview: TaskSummary
  private var loaded: DetailedTask?
  /// The text laid out, which takes too long to do for each key. Nil when it is out of date.
  private var sheet: TaskSheet?
  private var linesExpire: Timestamp?
  private(set) var panel: TextPanel = TextPanel(width: 88)

  init(_ task: TaskSummary) { preview = task }

  var presentation: Presentation { .panel }
  var keys: KeyTable<DetailPanel> { Self.table }
  var task: TaskSummary? { loaded?.task.summary }

  private var abandonLabel: String { (task ?? preview).status == .abandoned ? "Restore" : "Abandon" }

  mutating func notice(_ notice: Notice, in context: Context) -> [Reply] {
    switch notice {
    case .opened: [load(.beforeNextKey)]
    case .dataChanged(let timing): [load(timing)]
    default: []
    }
  }

  mutating func layOut(in context: Context) {
    let width = panel.textWidth(on: context.screen)
    guard let loaded else {
      panel.lines = context.palette.paragraph(preview.name, context.palette.text.bold, width: width)
      return
    }
    if sheet?.width != width || sheet?.palette != context.palette {
      sheet = TaskSheet(loaded.task, in: loaded.project, palette: context.palette, zone: context.zone, width: width)
      linesExpire = nil
    }
    guard let sheet, linesExpire.map({ $0 <= context.now }) ?? true else { return }
    panel.lines = sheet.lines(at: context.now)
    linesExpire = context.inAMinute
  }

  func nextChange(in context: Context) -> Timestamp? { linesExpire }

  func draw(on canvas: inout Canvas, in context: Context) {
    let buttons: [(String, Action)] = [("Edit", .edit), (abandonLabel, .abandon), ("Comment", .comment)]
    panel.draw(title: (task ?? preview).fullLabel, buttons: task == nil ? [] : buttons, on: &canvas)
  }

  private func load(_ timing: Request.Timing) -> Reply {
    read("task", timing) { [id = preview.id] workspace in
      try workspace.tasks.detail(.id(id))
    } then: { detail, found in
      // Changes are only ever added, so their ids tell whether there is anything new.
      let isSame = detail.loaded?.task.changes.map(\.id) == found.task.changes.map(\.id)
      if !isSame || detail.task?.work != found.task.summary.work || detail.loaded?.project != found.project {
        detail.sheet = nil
      }
      detail.loaded = found
    }
  }
}
