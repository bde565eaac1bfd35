import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Lists the tasks that need the user, and shows the selected one in full beside the list.
struct InboxScreen: PaneOwner, ListView, Searchable {
  static let filtersLoadedTasks: Bool = true
  /// The milliseconds for which a verdict is refused after someone else has changed the selected item.
  static let verdictDelay: Int = 700

  static let table: KeyTable<InboxScreen> = KeyTable(
    .inbox, runsCommands: true, Binding.verdicts,
    [.pickAnswer, .agentMenu, .attach, .shell, .runQueue, .queue, .start, .plan, .release, .diff, .commentOrAnswer],
    readingKeys,
    Binding.undoAndRedo,
    listKeys,
    [
      scrollKeys, Binding.onTask(.open) { _, task, _ in [.open(DetailPanel(task))] }, .edit, .pickStatus,
      .abandonOrRestore, .markDone, .delete, .copyID, .addBesideTask(),
      Binding(.search) { $0.startSearch(in: $1) }.hinted("search") { screen, _ in screen.list.items.count > 1 },
      .palette, .help,
      .backOrClearSearch(.back.on(.escape, "q", "i")),
    ])

  var pane: TaskPane = TaskPane()
  var list: SelectionList<TaskSummary> = SelectionList()
  var search: SearchField = SearchField()
  private var replacedAt: Timestamp?
  private var reviews: ReviewFacts = ReviewFacts()

  var presentation: Presentation { .screen }
  var keys: KeyTable<InboxScreen> { search.hasFocus ? Self.searchKeys : Self.table }
  var task: TaskSummary? { list.selected }

  func hasJustSwitchedTask(at now: Timestamp) -> Bool {
    replacedAt.map { (0..<Self.verdictDelay).contains(now - $0) } ?? false
  }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? { typeInSearch(typed, in: context) }

  mutating func searchChanged(in context: Context) -> [Directive] {
    // Without the focus in the search line, the next key may be a verdict on whatever has become selected.
    follow(isFromElsewhere: search.isShown && !search.hasFocus, in: context)
    return []
  }

  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]? {
    if kind == .wheelUp || kind == .wheelDown, targets.contains(.panel) {
      pane.move(.steps(kind == .wheelUp ? -2 : 2))
      return []
    }
    return clickRow(kind, at: targets, in: context)
  }

  mutating func didMove(in context: Context) -> [Directive] {
    showSelection()
    return []
  }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]? { didMove(in: context) }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .opened:
      list.replace(with: context.attention.needs)
      showSelection()
      return [.request(Attention.upkeep(in: context))] + loadReviewFacts(in: context)
    case .dataChanged(let timing):
      follow(isFromElsewhere: timing == .refresh, in: context)
      pane.reload = pane.reload ?? timing
      return loadCommentMatches(.refresh) + loadReviewFacts(in: context)
    case .timePassed:
      follow(isFromElsewhere: true, in: context)
      return loadReviewFacts(in: context)
    case .news(.taskTouched(let id)):
      list.select { $0.id == id }
      showSelection()
    default: break
    }
    return []
  }

  mutating func layOut(in context: Context) { pane.layOut(in: areas(in: context).pane, showsID: true, context) }

  func nextChange(in context: Context) -> Timestamp? {
    hasJustSwitchedTask(at: context.now) ? replacedAt?.adding(milliseconds: Self.verdictDelay) : context.inAMinute
  }

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let needs = list.items
    let all = context.attention.needs
    let count = needs.count == all.count ? "\(all.count)" : "\(needs.count) of \(all.count)"
    let body = canvas.screen(title: all.isEmpty ? "Inbox" : "Inbox  " + count)
    defer { drawSearch(on: &canvas, in: context) }
    guard !needs.isEmpty || all.isEmpty else {
      return canvas.grid.drawCentered([Line("Nothing in the inbox matches", palette.secondary)], in: body)
    }
    guard !needs.isEmpty else {
      let lines = [
        Line("✓ ", palette.success) + Line("Nothing needs you", palette.text.bold), Line(),
        Line(summary(in: context), palette.secondary),
      ]
      return canvas.grid.drawCentered(lines, in: body)
    }
    let areas = areas(in: context)
    var rows = ListRows(selected: list.index, maxHeight: areas.list.height)
    var group: String?
    for task in needs {
      if areas.isSideBySide, let title = task.need(at: context.now)?.groupTitle, title != group {
        rows.add((group == nil ? [] : [Line()]) + [Line(title, palette.text.bold)])
        group = title
      }
      rows.addRow(line(for: task, width: areas.list.width - 2, hasKind: !areas.isSideBySide, in: context))
    }
    canvas.grid.fill(areas.divider, with: areas.isSideBySide ? "│" : "─", style: palette.faint)
    rows.draw(in: areas.list, barAt: areas.list.right + 1, on: &canvas)
    canvas.mark(areas.pane, as: .panel)
    pane.draw(in: areas.pane, barAt: context.screen.right - 1, on: &canvas)
  }

  private func drawSearch(on canvas: inout Canvas, in context: Context) {
    guard search.isShown else { return }
    var filter = TaskFilter()
    filter.query = search.query
    let missed = context.attention.needs.count(where: filter.matchesOnlyInComments())
    search.draw(note: SearchField.commentNote(count: missed, in: context), on: &canvas)
  }

  private mutating func loadReviewFacts(in context: Context) -> [Directive] {
    reviews.takeDue(in: context).map { task in
      read("facts of " + task.id.text, .refresh, lane: .reviewFacts) { workspace in
        // The code may be on another machine. The pane beside the list says what is wrong.
        try? workspace.review.summary(of: workspace.tasks.detail(.id(task.id)))
      } then: {
        $0.reviews.take($1, of: task)
      }
    }
  }

  private mutating func showSelection() {
    replacedAt = nil
    pane.show(task, timing: .beforeNextKey)
  }

  /// Reloads the list. The selection stays on its task, or moves to the next one if that task has left the inbox.
  private mutating func follow(isFromElsewhere: Bool, in context: Context) {
    let before = (task: task, replacedAt: replacedAt)
    let query = search.query
    list.replace(with: context.attention.needs.filter { query.matches($0) }) { task in
      // An approved task stays in the inbox until it is merged, but the selection goes on to the next item.
      task.id == before.task?.id && task.isUnmerged == before.task?.isUnmerged
    }
    showSelection()
    let isOther = task?.id != before.task?.id
    replacedAt = isOther && isFromElsewhere && before.task != nil ? context.now : before.replacedAt
  }

  private func areas(in context: Context) -> (list: Rect, divider: Rect, pane: Rect, isSideBySide: Bool) {
    let screen = context.screen
    let body = screen.inset(
      left: 1, top: 2, right: 2, bottom: search.isShown ? screen.bottom - SearchField.row(on: screen).y : 1)
    guard screen.width >= 100 else {
      let count = min(list.items.count, max(1, body.height / 4))
      return (body.rows(0, count: count), screen.rows(body.y + count), body.inset(top: count + 1), false)
    }
    let width = min(64, screen.width * 2 / 5)
    let divider = Rect(x: body.x + width + 1, y: body.y, width: 1, height: body.height)
    let pane = body.inset(left: width + 4, top: 1, right: max(0, body.width - width - 4 - 110))
    return (Rect(x: body.x, y: body.y + 1, width: width, height: body.height - 1), divider, pane, true)
  }

  private func line(for task: TaskSummary, width: Int, hasKind: Bool, in context: Context) -> Line {
    let palette = context.palette
    let project = context.project(of: task)
    let tint = project.map { palette.project($0.color) } ?? palette.secondary
    var line = Line(task.label.padded(to: 5) + " ", width >= 56 ? palette.secondary : tint)
    if width >= 56 { line += Line(project?.name.truncated(to: 8).padded(to: 9) ?? "", tint) }
    line += palette.mark(for: task.priority) + Line(task.name, palette.text)
    let need = task.need(at: context.now).flatMap {
      hasKind || $0.isStalled || $0 == .pullRequest ? task.title(of: $0, at: context.now) : nil
    }
    let facts = [reviews.line(for: task, palette), Line(need ?? "", palette.warning)].filter { $0.width > 0 }
    let kind = facts.joined(by: .spaces(2))
    let age = task.waitingSince.shortAge(at: context.now)
    return line.spread(kind + .spaces(4 - age.count) + Line(age, palette.secondary), over: width)
  }

  private func summary(in context: Context) -> String {
    let open = context.attention.withPullRequests.count
    return "\(context.attention.workingCount) working, \(context.attention.queuedCount) queued"
      + (open == 0 ? "" : ", " + open.counting("open pull request"))
  }
}

extension Need {
  fileprivate var groupTitle: String {
    switch self {
    case .question: "Questions"
    case .review: "Reviews"
    case .spec: "Specs"
    case .pullRequest: "Pull requests"
    case .permission, .overruled, .givenUp, .stopped, .gone, .quiet, .blocked, .unmerged, .proposed: title
    }
  }
}
