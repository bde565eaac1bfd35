import TerminalKit
import TransitApplication
import TransitDomain

// Requests the shared data, and applies the results that the worker returns.
extension App {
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
    case .success(let directives): finish(entry.request, with: directives, from: entry.requester)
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
    featuresWillLoad(fresh)
    let oldConfiguration = context.data.configuration
    if let problem = fresh.configuration.problem, problem != oldConfiguration.problem {
      footer.showError(problem, at: context.now)
    } else if context.hasLoaded, fresh.configuration != oldConfiguration {
      footer = Footer()
      footer.say("Reloaded config.yml.", at: context.now)
    }
    let hasChanged =
      fresh.overview.revision != context.data.overview.revision
    let notifiesViews = hasChanged || !context.hasLoaded || context.loadError != nil
    let isFromElsewhere = context.hasLoaded && timing == .refresh
    context.data = fresh.completed(from: context.data)
    context.hasLoaded = true
    context.loadError = nil
    choosePalette()
    guard notifiesViews else { return }
    featuresDidLoad(isFromElsewhere: isFromElsewhere)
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
