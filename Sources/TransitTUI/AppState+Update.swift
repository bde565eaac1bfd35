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
    case .undo, .redo:
      if let effect = history.revert(action == .undo ? .undo : .redo) { return [effect] }
      say(action == .undo ? "Nothing to undo." : "Nothing to redo.")
      return []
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
    guard let change = outcome.change else { return [.load] }
    let fields = change.taskFields.map(\.title).joined(separator: ", ")
    if outcome.before.summary.status != task.status {
      say(
        kind == .undo ? "Undone: \(task.label) is back in \(task.status.title)" : "\(task.label) → \(task.status.title)"
      )
    } else if fields.isEmpty {
      say("Commented on \(task.label)")
    } else {
      say(kind == .undo ? "Undone: \(task.label) has its \(fields) back" : "Saved \(task.label): \(fields)")
    }
    return [.load]
  }

  private mutating func report(_ error: TransitError, of effect: Effect) {
    if case .revert(_, _, let kind) = effect, error.code == .statusConflict { history.drop(kind) }
    if case .form(var form) = layers.last, effect.belongs(to: form) {
      form.fail(error)
      return replaceTop(with: .form(form))
    }
    // A message must not cover a form or a question that the person is in the middle of.
    let isBusy = [.form, .page, .discard, .conflict].contains(context)
    guard error.shellHint.displayWidth > screen.width - 4, !isBusy else { return say(error.shellHint, isError: true) }
    layers.append(.page(.message(title: "That did not work", [error.shellHint])))
  }
}
