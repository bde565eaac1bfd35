import JSONKit
import SystemKit
import TerminalKit
import TransitCore
import TransitServices
import TransitSync
import TransitWorkspace

/// The one loop: it waits for keys, signals, store changes and sync, feeds them to the state, and shows the result.
package final class BoardProgram {
  private let workspace: Workspace
  private let signals: Signals
  private let screen: Screen
  private let watcher: DirectoryWatcher
  private var monitor: ConnectivityMonitor
  private var state: AppState
  private var decoder: InputDecoder = InputDecoder()
  /// When to give up on the rest of an escape sequence.
  private var inputDeadline: Deadline?
  /// Costly reads wait here for a pause, and only the latest of each kind runs.
  private var postponed: (effects: [Effect], until: Deadline)?
  private var setup: (job: BackgroundJob, effect: Effect)?
  private var isRunning: Bool = true

  /// Takes over the terminal. `run` gives it back.
  package init(workspace: Workspace, quickAdd: QuickAdd? = nil) throws {
    self.workspace = workspace
    watcher = workspace.store.watch()
    monitor = ConnectivityMonitor(workspace.sync)
    // The handlers come first, so that ncurses does not install its own.
    signals = try Signals()
    screen = try Screen()
    state = AppState(
      screen: screen.size, now: workspace.store.now(), zone: .local, depth: screen.depth, quickAdd: quickAdd)
  }

  /// Runs until the person quits, and returns the last state.
  package func run() -> AppState {
    defer { screen.leave() }
    if state.quickAdd == nil {
      send(.storeChanged)
      show()
      monitor.checkNow()
    }
    state.checkoutProject = Checkout.project(among: (try? workspace.projects.active()) ?? [])?.id
    if state.quickAdd != nil { send(.storeChanged) }
    while isRunning {
      show()
      wait()
    }
    return state
  }

  private func show() { screen.show(state.draw().grid) }

  private func wait() {
    // The monotonic clock may stand still while a laptop sleeps, so a far-off tick is checked every minute.
    let tick = state.nextTick.map { Deadline(after: .milliseconds(min($0 - workspace.store.now(), 60_000))) }
    let check = state.settings.activeRemote == nil ? nil : monitor.tick()
    let deadline = [inputDeadline, postponed?.until, watcher.deadline, tick, check].compactMap { $0 }.min()
    let files = [File.standardInput, signals.file] + watcher.files + [setup?.job.file].compactMap { $0 }
    let ready = Deadline.wait(reading: files, until: deadline)
    send(.time(workspace.store.now()))
    handle(signals.take())
    if watcher.takeChange() { send(.storeChanged) }
    if let setup, ready.contains(setup.job.file.descriptor) { collect(setup.job, of: setup.effect) }
    if ready.contains(File.standardInput.descriptor) {
      readInput()
    } else if inputDeadline?.hasPassed == true {
      inputDeadline = nil
      for input in decoder.flush() { receive(input) }
    }
    if postponed?.until.hasPassed == true { runPostponed() }
  }

  private func handle(_ received: [Signals.Signal]) {
    for signal in received {
      switch signal {
      case .interrupt, .quit, .terminate, .hangUp: isRunning = false
      case .suspend: perform(.suspend)
      case .resize, .resume: perform(.redraw)
      }
    }
  }

  private func readInput() {
    guard let bytes = try? File.standardInput.read(upTo: 1 << 16), !bytes.isEmpty else { return isRunning = false }
    for input in decoder.decode(bytes) where isRunning { receive(input) }
    inputDeadline = decoder.patience.map(Deadline.init)
  }

  private func receive(_ input: Input) {
    // Only typing may run ahead of a postponed read. Any other key acts on what that read brings.
    if state.context != .search { runPostponed() }
    switch input {
    case .key(let key): send(.key(key))
    case .paste(let text): send(.paste(text))
    case .mouse(let kind, let point): send(.mouse(kind, state.draw().targets(at: point)))
    case .background(let color): send(.background(color))
    case .focusGained: monitor.checkNow()
    }
  }

  private func send(_ event: Event) {
    for effect in state.update(event) {
      guard effect.isCostly else {
        perform(effect)
        continue
      }
      let others = (postponed?.effects ?? []).filter { !$0.isSameKind(as: effect) }
      let isTyping = state.context == .search
      postponed = (others + [effect], Deadline(after: .milliseconds(isTyping ? 80 : 0)))
    }
  }

  private func runPostponed() {
    let effects = postponed?.effects ?? []
    postponed = nil
    for effect in effects { perform(effect) }
  }

  private func perform(_ effect: Effect) {
    do {
      switch effect {
      case .quit: isRunning = false
      case .copy(let text): screen.copy(text)
      case .syncNow: monitor.checkNow()
      case .redraw: withoutTerminal(leaving: false) {}
      case .suspend: withoutTerminal { signals.stopUntilContinued() }
      case .openEditor(let text):
        // An interrupt that was typed in the editor was meant for the editor.
        defer { handle(signals.take().filter { $0 == .terminate || $0 == .hangUp }) }
        send(.edited(try withoutTerminal { try signals.allowingStops { try ExternalEditor.edit(text) } }))
      case .setRemote(let url):
        let arguments = url.isBlank ? ["sync", "forget", "--json"] : ["sync", "setup", "--json", "--", url]
        setup = (try BackgroundJob(workspace.sync.command(arguments)), effect)
      default:
        for event in workspace.events(for: effect, zone: state.zone) { send(event) }
      }
    } catch {
      send(.failed(TransitError(error), effect))
    }
  }

  private func withoutTerminal<Value>(leaving: Bool = true, _ body: () throws -> Value) rethrows -> Value {
    if leaving { screen.leave() }
    defer {
      screen.resume()
      send(.resized(screen.size))
    }
    return try body()
  }

  /// Takes in the output of `transit sync setup`, which runs apart so that the board never waits for the network.
  private func collect(_ job: BackgroundJob, of effect: Effect) {
    let answer: JSON
    do {
      guard let output = try job.collect() else { return }
      answer = try JSON(parsing: output)
    } catch {
      answer = ["hint": .string("Setting the remote ended without an answer: \(error).")]
    }
    setup = nil
    if let hint = answer["hint"].string { return send(.failed(.syncFailed(hint), effect)) }
    send(.remoteSet(summary: answer["summary"].array?.compactMap(\.string) ?? []))
  }
}

extension Effect {
  fileprivate func isSameKind(as other: Effect) -> Bool {
    switch (self, other) {
    case (.loadFinished, .loadFinished), (.countOlder, .countOlder), (.loadReport, .loadReport): true
    default: false
    }
  }
}
