import TerminalKit
import TransitApplication
import TransitDomain

// Requests the shared data, and applies the results that the worker returns.
extension App {
  mutating func start() {
    // The popup needs the checkout's project to open, while the board should show as soon as it can.
    let needsCheckoutFirst = stack.front.view is QuickAddScreen
    if !needsCheckoutFirst { reload(.beforeNextKey) }
    apply([.request(AddTaskState.inspectCheckout(offersProject: !needsCheckoutFirst))], from: nil)
    if needsCheckoutFirst { reload(.beforeNextKey) } else { apply([.request(BoardMerge.unreadReports)], from: nil) }
  }

  mutating func reload(_ timing: Request.Timing) {
    apply([.request(Request(kind: .read("data"), timing: timing, reloadsData: true) { _ in [] })], from: nil)
  }

  mutating func receive(_ response: Response) {
    guard let entry = requests.finish(response.jobID), !entry.isStale else { return }
    switch response.data {
    case .success(let data): applyLoadedData(data, following: entry.request.timing)
    case .failure(let error): context.loadError = error
    case nil: break
    }
    switch response.result {
    case .success(let replies): apply(replies, from: entry.requester)
    case .failure(let error):
      if !isQuitting, let message = entry.request.onFailure?(error), deliver(message, to: entry.requester) { return }
      guard let description = entry.request.writeDescription else { return showError(error) }
      failedWrites.append(FailedWrite(description: description, error: error, time: context.now))
      showError(error, losing: description)
    }
  }

  /// Shows an error in the footer, or on a page if it does not fit there.
  /// - Parameter description: The description of the write that failed, if it was a write.
  mutating func showError(_ error: TransitError, losing description: String? = nil) {
    let view = stack.front.view
    let canRelease = view.keySection(in: context).actions.contains(.release)
    let targets = canRelease ? (view as? any TaskSelecting)?.targets ?? [] : []
    let text = context.explain(error, releasable: targets.map(\.label))
    // If the form has closed, the description is the only copy of what the user typed, so it is shown with the error.
    let typed = description.flatMap { $0.trimmed.contains("\n") ? ["", "Not saved: " + $0] : nil } ?? []
    let fitsFooter = typed.isEmpty && !text.contains("\n") && text.displayWidth <= context.screen.width - 4
    guard !fitsFooter, stack.front.view.presentation != .dialog else { return footer.showError(text, at: context.now) }
    // Keys that were typed ahead are dropped, because they would close the page before the user has read it.
    // Those that work everywhere, such as Ctrl-C, do not close it, and still count.
    typedAhead = typedAhead.filter { [keymap = context.keymap] input in
      guard case .key(let key) = input else { return false }
      return keymap.action(for: key, in: GlobalKeys.table.section) != nil
    }
    apply([.open(Page.message("That did not work", [text] + typed))], from: nil)
  }

  mutating func inform(_ title: String, _ sentences: [String]) {
    guard stack.front.view.presentation != .dialog else { return footer.say(sentences.first ?? "", at: context.now) }
    apply([.open(Page.message(title, sentences))], from: nil)
  }

  mutating func record(_ outcomes: [TaskService.Outcome], from origin: UndoHistory.Origin) {
    context.history.record(outcomes, from: origin)
    if origin != .edit, let first = outcomes.first { send(.taskTouched(first.before.id), to: [stack.front.id]) }
    if let first = outcomes.first, first.change?.workEvent?.isReply == true {
      send(.responded(first.before.id), to: stack.ids)
    }
    let summary = WriteSummary(outcomes, from: origin)
    guard let text = summary.sentence else { return }
    let nextStep = ". `transit run`, or \(context.key(.start)) on its card, starts an agent."
    footer.say(summary.leavesTaskWaiting && !context.features.isDemo ? text + nextStep : text, at: context.now)
  }

  /// The writes to print on exit: those that are unfinished, and those that failed too recently for the user to see
  /// why.
  var unsavedWrites: [FailedWrite] {
    let failed = failedWrites.filter { context.now - $0.time < Footer.errorHoldTime }
    let unfinished = requests.writes.compactMap { entry in
      entry.request.writeDescription.map { FailedWrite(description: $0, error: nil, time: context.now) }
    }
    return failed + unfinished
  }

  private mutating func applyLoadedData(_ fresh: SharedData, following timing: Request.Timing) {
    // This difference does not apply to the current data, because a job in another lane has reloaded it since.
    if let base = fresh.overview.difference?.base, base != context.data.overview.revision { return reload(timing) }
    announceSyncResult(fresh.sync)
    let oldConfiguration = context.data.configuration
    if let problem = fresh.configuration.problem, problem != oldConfiguration.problem {
      footer.showError(problem, at: context.now)
    } else if context.hasLoaded, fresh.configuration != oldConfiguration {
      footer = Footer()
      footer.say("Reloaded config.yml.", at: context.now)
    }
    if fresh.hasNotifyFailed, !context.data.hasNotifyFailed {
      let request = Request(kind: .read("notify"), timing: .refresh) {
        try $0.notifier.takeNewProblem().map { [.fail($0)] } ?? []
      }
      apply([.request(request)], from: nil)
    }
    let hasChanged =
      fresh.overview.revision != context.data.overview.revision
    let notifiesViews = hasChanged || !context.hasLoaded || context.loadError != nil
    let isFromElsewhere = context.hasLoaded && timing == .refresh
    context.data.replace(with: fresh)
    context.hasLoaded = true
    context.loadError = nil
    choosePalette()
    guard notifiesViews else { return }
    refreshAttention(announcing: isFromElsewhere)
    context.filter.projectIDs.formIntersection(context.activeProjects.map(\.id))
    send(.dataChanged(timing), to: stack.ids)
  }
}

/// A write that did not get into the store.
struct FailedWrite {
  let description: String
  /// Why the write failed. It is nil if the program ended before the write did.
  let error: TransitError?
  let time: Timestamp
}
