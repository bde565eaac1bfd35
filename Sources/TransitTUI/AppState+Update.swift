import TerminalKit
import TransitCore
import TransitPresentation
import TransitServices
import TransitStore
import TransitSync

extension AppState {
  /// Applies an event, and returns what must be done about it.
  package mutating func update(_ event: Event) -> [Effect] {
    let effects = react(to: event)
    board.settle(in: BoardLayout(screen: screen))
    return effects
  }

  private mutating func react(to event: Event) -> [Effect] {
    switch event {
    case .key(let key): return press(key)
    case .paste(let text): return paste(text)
    case .mouse(let kind, let targets): return point(kind, at: targets)
    case .resized(let size): screen = size
    case .time(let moment):
      now = moment
      if let expiry = toast?.expiry, expiry <= now { toast = nil }
      if let expiry = board.nextExpiry, expiry <= now { regroup() }
    case .background(let color):
      terminalBackground = color
      choosePalette()
    case .storeChanged: return [.load]
    case .loaded(let overview, let settings, let sync): return take(overview, settings, sync)
    case .loadFailed(let error): fault = error
    case .taskLoaded(let task, let purpose): show(task, for: purpose)
    case .finishedLoaded(let tasks, let total): showFinished(tasks, total: total)
    case .olderCounted(let count): board.olderMatches = count
    case .reportLoaded(let report): showReport(report)
    case .taskCreated(let created): return added(created)
    case .taskWritten(let outcome, let kind): return written(outcome, as: kind)
    case .conflict(let theirs, let current): askAboutConflict(theirs, current: current)
    case .projectSaved(let project): return saved(project)
    case .remoteSet(let summary): return joined(summary)
    case .edited(let text): takeEditedText(text)
    case .failed(let error, let effect): report(error, of: effect)
    }
    return []
  }

  /// Does what a key or a click asks of the view in front.
  mutating func perform(_ action: Action) -> [Effect] {
    switch action {
    case .quit: return [.quit]
    case .suspend: return [.suspend]
    case .redraw: return [.redraw]
    case .help:
      layers.append(.page(.help(first: context)))
      return []
    default: break
    }
    switch layers.last {
    case nil: return performOnBoard(action)
    case .filter(let panel): return perform(action, in: panel)
    case .detail(let panel): return perform(action, in: panel)
    case .form(let form): return perform(action, in: form)
    case .page(let page): return perform(action, in: page)
    case .settings(let view): return perform(action, in: view)
    case .completed(let view): return perform(action, in: view)
    case .report(let view): return perform(action, in: view)
    }
  }

  private mutating func press(_ key: Key) -> [Effect] {
    toast = nil
    if case .form(var form) = layers.last, form.handle(key, width: form.controlWidth(on: screen)) {
      replaceTop(with: .form(form))
      return []
    }
    if context == .search, let effects = editSearch({ $0.handle(key) }) { return effects }
    // Outside a text field, this was Esc and another key in quick succession.
    if case .alt(let second) = key { return press(.escape) + press(second) }
    return Keymap.action(for: key, in: context).map { perform($0) } ?? []
  }

  private mutating func paste(_ text: String) -> [Effect] {
    if case .form(var form) = layers.last {
      form.paste(text)
      replaceTop(with: .form(form))
    }
    guard context == .search else { return [] }
    return editSearch { field in
      field.insert(String(text.prefix(Limits.nameCharacters)))
      return true
    } ?? []
  }

  /// Nil if `change` found that the key was not for the field.
  private mutating func editSearch(_ change: (inout TextField) -> Bool) -> [Effect]? {
    guard case .completed(var view) = layers.last else { return change(&board.search) ? filterChanged() : nil }
    guard change(&view.search) else { return nil }
    (view.selected, view.limit) = (0, CompletedView.pageSize)
    replaceTop(with: .completed(view))
    return [load(view)]
  }

  private mutating func point(_ kind: Input.Mouse, at targets: [Target]) -> [Effect] {
    if kind == .press { toast = nil }
    if kind == .press, case .action(let action) = targets.first { return perform(action) }
    guard let layer = layers.last else { return pointOnBoard(kind, at: targets) }
    if kind == .wheelUp || kind == .wheelDown {
      let action: Action = kind == .wheelUp ? .up : .down
      return perform(action) + perform(action)
    }
    guard kind == .press else { return [] }
    if !layer.fillsScreen, !targets.contains(.panel) { return context == .form ? [] : perform(.cancel) }
    var (row, option): (Int?, Int?)
    for case .row(let index) in targets { row = index }
    for case .option(let index) in targets { option = index }
    guard let row else { return [] }
    switch layer {
    case .filter: return perform(.toggle, in: FilterPanel(selected: row))
    case .form(var form):
      form.click(field: row, option: option)
      replaceTop(with: .form(form))
      return []
    case .settings(var view):
      view.selected = row
      return option.map { chooseTheme(Theme.allCases[$0]) } ?? perform(.confirm, in: view)
    case .completed(var view):
      (view.selected, view.isSearching) = (row, false)
      return perform(.confirm, in: view)
    case .detail, .page, .report: return []
    }
  }

  private mutating func take(_ fresh: TaskService.Overview, _ saved: Settings, _ status: SyncStatus) -> [Effect] {
    if isSyncing, status.lastRound != sync.lastRound || status.phase == .off {
      isSyncing = false
      say(status.problem ?? "Synced.", isError: status.problem != nil)
    }
    if hasLoaded, layers.isEmpty, status.renumbered != sync.renumbered, !status.renumbered.isEmpty {
      say(
        "Sync renumbered \(status.renumbered.count.counting("task")). \(Keymap.name(of: .syncDetails)) lists old and new."
      )
    }
    let isNews = fresh.revision != overview.revision || !hasLoaded || fault != nil
    (overview, settings, sync, fault) = (fresh, saved, status, nil)
    choosePalette()
    guard isNews else { return [] }
    projects = fresh.projects.byID
    board.filter.projectIDs.formIntersection(activeProjects.map(\.id))
    regroup()
    if !hasLoaded, quickAdd != nil { openAddForm() }
    hasLoaded = true
    refreshForms()
    // The overview holds no metadata and no old tasks, so the views that show those look for themselves.
    let recount: [Effect] = board.fullFilter.search.isEmpty ? [] : [.countOlder(board.fullFilter)]
    return recount
      + layers.compactMap { layer in
        switch layer {
        case .detail(let panel): .loadTask(panel.task.id, .refresh)
        case .completed(let view): load(view)
        case .report(let view): load(view)
        default: nil
        }
      }
  }

  private mutating func choosePalette() {
    palette = Palette(
      theme: settings.theme.flatMap(Theme.init) ?? .system, depth: depth, background: terminalBackground)
  }

  private mutating func written(_ outcome: TaskService.Outcome, as kind: WriteKind) -> [Effect] {
    history.record(outcome, as: kind)
    if kind == .form { _ = closeTop() }
    let task = outcome.after.task.summary
    if layers.isEmpty { board.select(task.id) }
    if let change = outcome.change {
      let moved = outcome.before.summary.status != task.status
      let fields = change.assignments.map(\.fieldName).joined(separator: ", ")
      let what =
        moved
        ? "\(task.label) → \(task.status.title)"
        : fields.isEmpty ? "Commented on \(task.label)" : "\(task.label): \(fields)"
      say(
        (kind == .undo ? "Undone: " : kind == .redo ? "Redone: " : kind == .form && !fields.isEmpty ? "Saved " : "")
          + what)
    }
    return [.load]
  }

  private mutating func report(_ error: TransitError, of effect: Effect) {
    if case .revert(_, _, let kind) = effect, error.code == .statusConflict { history.drop(kind) }
    if case .form(var form) = layers.last, !effect.isCostly {
      form.fail(error)
      return replaceTop(with: .form(form))
    }
    guard error.hint.displayWidth > screen.width - 4 else { return say(error.hint, isError: true) }
    if case .page = layers.last { return }
    layers.append(.page(.message(title: "That did not work", [error.hint])))
  }
}
