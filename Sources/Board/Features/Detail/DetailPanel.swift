import TerminalKit
import TransitApplication
import TransitDomain

/// The panel that shows one task in full, with its timeline.
struct DetailPanel: PaneOwner {
  private static let width: Int = 88

  static let table: KeyTable<DetailPanel> = KeyTable(
    .detail, runsCommands: true, Binding.verdicts, [.pickAnswer, .diff], readingKeys,
    [
      .commentOrAnswer, Binding.edit.hinted("edit"),
      Binding.abandonOrRestore.hinted { panel, _ in panel.abandonLabel.lowercased() },
      Binding.markDone.hinted("done"), .delete, .editComment, .deleteComment, Binding.pickStatus.hinted("status"),
      Binding.moveOneColumn.hinted("move"),
      Binding.changePriority.hinted("priority"), .agentMenu, .attach, .shell, .runQueue, .queue, .start, .plan,
      .release,
      .addBesideTask(),
    ], Binding.undoAndRedo, [.copyID, .palette, .help],
    Binding.vertical("scroll", hint: { _, _ in "scroll" }) { detail, movement, _ in
      detail.pane.move(movement)
      return []
    }, [.close(.back.on(.escape, "q", .enter))])

  var pane: TaskPane = TaskPane()

  /// Whether the panel takes the dock's place, and does not cover the board.
  private var isDocked: Bool = false

  init(_ task: TaskSummary) { pane.show(task, timing: .beforeNextKey) }

  /// Takes over the board's docked pane, where it is.
  init(inDock pane: TaskPane) {
    self.pane = pane
    self.pane.reload = .beforeNextKey
    isDocked = true
  }

  var presentation: Presentation { .panel }
  var keys: KeyTable<DetailPanel> { Self.table }
  var task: TaskSummary? { pane.loaded?.task.summary }
  private var abandonLabel: String { task?.status == .abandoned ? "Restore" : "Abandon" }

  private var buttons: [(String, Action)] {
    guard let task else { return [] }
    if let answer = PermissionAnswer(allowing: true, in: self) {
      return (answer.hint == nil ? [] : [("Allow", .approve), ("Deny", .sendBack)]) + [("Attach", .attach)]
    }
    if task.work.question != nil { return [("Answer", .comment), ("Edit", .edit)] }
    if task.isUnmerged { return [("Merge", .merge), ("Send back", .sendBack), ("Diff", .diff), ("Dismiss", .release)] }
    if !task.unseenFeedback.isEmpty { return [("Forward", .sendBack), ("Dismiss", .release), ("Diff", .diff)] }
    if task.pullRequestApproval != nil { return [("Open", .openLink), ("Send back", .sendBack), ("Diff", .diff)] }
    if task.isMerged { return [("Diff", .diff), ("Revert", .revert), ("Comment", .comment)] }
    guard task.status.isHandoff else { return [("Edit", .edit), (abandonLabel, .abandon), ("Comment", .comment)] }
    return (task.awaitsMerge ? [("Merge", .merge)] : []) + [("Approve", .approve), ("Send back", .sendBack)]
      + (task.hasCode ? [("Diff", .diff)] : []) + [
        ("Comment", .comment)
      ]
  }

  /// The reply that scrolls an open detail panel to the end of the timeline, where a new comment appears.
  static var showNewComment: Directive {
    broadcast { panel, _ in
      panel.pane.stayAtEnd()
      return []
    }
  }

  /// Returns the reply that gives the focus back to the board, if the board has selected another task than the dock's.
  static func leaveDock(unlessShowing selected: TaskSummary?) -> Directive {
    broadcast { panel, _ in panel.isDocked && panel.pane.wanted?.id != selected?.id ? [.close] : [] }
  }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .dataChanged(let timing):
      pane.reload = timing
    // A merge reports long after its key, so showing another task here would put the next key on that one.
    case .news(.responded(let id)) where id == pane.wanted?.id: return [.close]
    case .news(.taskTouched(let id)):
      if let touched = context.data.overview.tasks.first(where: { $0.id == id }) {
        pane.show(touched, timing: .beforeNextKey)
      }
    default: break
    }
    return []
  }

  mutating func layOut(in context: Context) {
    let screen = context.screen
    if isDocked { return pane.layOut(in: Dock(screen: screen).pane, showsID: true, context) }
    pane.layOut(
      in: PanelFrame(screen: screen, width: Self.width, contentHeight: screen.height).content, showsID: false, context)
  }

  func nextChange(in context: Context) -> Timestamp? { pane.expiry }

  func draw(on canvas: inout Canvas, in context: Context) {
    if isDocked {
      let dock = Dock(screen: context.screen)
      canvas.cover(dock.area)
      dock.drawDivider(hasFocus: true, on: &canvas)
      return pane.draw(in: dock.pane, barAt: context.screen.right - 1, on: &canvas)
    }
    let frame = canvas.panel(title: pane.wanted?.fullLabel ?? "", width: Self.width, contentHeight: pane.height)
    pane.draw(in: frame.content, barAt: frame.outline.right - 1, on: &canvas)
    canvas.buttons(buttons, at: frame.buttons)
  }
}
