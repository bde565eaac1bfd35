import SystemKit
import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The board's event loop. It waits for keys, signals, store changes and results, passes them to the app, and draws.
package final class BoardProgram {
  /// How long a frame waits for a result that is about to change it.
  private static let frameWaitLimit: Duration = .milliseconds(30)

  private let workspace: Workspace
  private let signals: Signals
  private let screen: Screen
  private let worker: Worker
  private let watcher: DirectoryWatcher
  private var remote: RemoteWatch
  private var app: App
  private var decoder: InputDecoder = InputDecoder()
  /// When to give up on the rest of an escape sequence.
  private var inputDeadline: Deadline?
  /// When to draw even if the result that the app is waiting for has not arrived.
  private var frameDeadline: Deadline?

  /// Shows the board until the user quits.
  package static func showBoard(of workspace: Workspace, isDemo: Bool) throws {
    let program = try BoardProgram(workspace: workspace, root: BoardView(isDemo: isDemo))
    try program.run(syncsAtStart: true)
  }

  /// Shows the add popup alone, and returns the task if one was added.
  package static func showAddPopup(of workspace: Workspace, _ defaults: TaskDefaults) throws -> DetailedTask? {
    let program = try BoardProgram(workspace: workspace, root: QuickAddScreen(defaults))
    try program.run(syncsAtStart: false)
    return program.app.context.features.addTask.lastCreated
  }

  private init(workspace: Workspace, root: any View) throws {
    self.workspace = workspace
    worker = try Worker(workspace: workspace)
    watcher = workspace.watch()
    remote = RemoteWatch(workspace)
    // The handlers come first, so that ncurses does not install its own.
    signals = try Signals()
    screen = try Screen()
    app = App(root: root, screen: screen.size, now: workspace.now, zone: .local, depth: screen.depth)
    app.context.features.highlighter = .installed
    app.context.features.hasMetAgent = StartService.isAgentInstalled
  }

  private func run(syncsAtStart: Bool) throws {
    var needsFirstSync = syncsAtStart
    send(.started)
    while !app.isQuitting {
      if show(), app.context.hasLoaded, needsFirstSync {
        remote.checkOnFocus()
        needsFirstSync = false
      }
      wait()
    }
    finishWrites()
    screen.leave()
    try printUnsavedWrites()
  }

  /// Draws a frame, unless a result is about to replace it, which would flicker. Returns whether it drew.
  private func show() -> Bool {
    if app.awaitsResult {
      frameDeadline = frameDeadline ?? Deadline(after: Self.frameWaitLimit)
      guard frameDeadline?.hasPassed == true else { return false }
    }
    frameDeadline = nil
    screen.show(app.draw().grid)
    screen.setTitle(app.title)
    return true
  }

  private func wait() {
    // The monotonic clock may stand still while a laptop sleeps, so a far-off tick is checked every minute.
    let tick = app.nextTick.map { Deadline(after: .milliseconds(min($0 - workspace.now, 60_000))) }
    let check = app.context.data.settings.activeRemote == nil ? nil : remote.tick()
    let deadline = [inputDeadline, frameDeadline, watcher.deadline, tick, check].compactMap { $0 }.min()
    let ready = Deadline.wait(
      reading: [.standardInput, signals.file, worker.mailbox.file] + watcher.files, until: deadline)
    send(.time(workspace.now))
    handle(signals.take())
    // Keys come before results, since they were meant for the screen as it was drawn.
    if ready.contains(File.standardInput.descriptor) {
      readInput()
    } else if inputDeadline?.hasPassed == true {
      inputDeadline = nil
      receive(decoder.flush())
    }
    if watcher.takeChange() { send(.storeChanged) }
    for event in worker.mailbox.take() { send(event) }
  }

  private func handle(_ received: [Signals.Signal]) {
    for signal in received {
      switch signal {
      case .interrupt, .quit, .terminate, .hangUp: send(.directives([.quit]))
      case .suspend: perform(.suspend)
      case .resize, .resume: perform(.redraw)
      }
    }
  }

  private func readInput() {
    guard let bytes = try? File.standardInput.read(upTo: 1 << 16), !bytes.isEmpty else {
      return send(.directives([.quit]))
    }
    receive(decoder.decode(bytes))
    inputDeadline = decoder.flushTimeout.map(Deadline.init)
  }

  private func receive(_ inputs: [Input]) {
    for input in inputs {
      remote.noteActivity()
      if input == .focusGained {
        remote.checkOnFocus()
      } else {
        send(.input(input))
      }
    }
  }

  private func send(_ event: Event) {
    for effect in app.update(event) { perform(effect) }
  }

  private func perform(_ effect: Effect) {
    switch effect {
    case .run(let job): worker.run(job)
    case .syncNow: remote.syncNow()
    case .copy(let text): copy(text)
    case .redraw: withoutTerminal(leaving: false) {}
    case .suspend: withoutTerminal { signals.stopUntilContinued() }
    case .bell: screen.ring()
    case .openEditor(let text):
      send(.directives([.announce(.editorClosed(runOnTerminal { try ExternalEditor.edit(text) }))]))
    case .launch(let launch) where launch.needsTerminal:
      do { send(.directives(try runOnTerminal(to: launch.runInForeground).get())) } catch {
        send(.directives([.fail(error)]))
      }
    case .launch(let launch):
      send(.directives([.say("Running: \(launch.name)")]))
      worker.start(orElse: { .directives([.fail($0)]) }) { .directives(try launch.runInBackground()) }
    }
  }

  private func runOnTerminal<Value>(to program: () throws -> Value) -> Result<Value, TransitError> {
    let result = withoutTerminal { Result { try signals.allowingStops(program) } }
    // An interrupt that was typed while the other program ran was meant for that program, so it is ignored here.
    handle(signals.take().filter { $0 == .terminate || $0 == .hangUp })
    return result.mapError { TransitError($0) }
  }

  private func copy(_ text: String) {
    if !Clipboard.isInTmux { screen.copy(text) }
    worker.start(orElse: { .directives([.fail($0)]) }) { .directives([.say(try Clipboard.copy(text))]) }
  }

  private func withoutTerminal<Value>(leaving: Bool = true, _ body: () -> Value) -> Value {
    if leaving { screen.leave() }
    defer {
      screen.resume()
      send(.resized(screen.size))
    }
    return body()
  }

  /// Waits for pending writes to finish. The wait is limited, in case a lock is held or a disk hangs.
  private func finishWrites() {
    worker.stopWaitingForLock(after: app.requests.writes.isEmpty ? .zero : .milliseconds(500))
    let deadline = Deadline(after: .seconds(10))
    while app.requests.isStoreBusy, !deadline.hasPassed {
      _ = Deadline.wait(reading: [worker.mailbox.file], until: deadline)
      for event in worker.mailbox.take() { send(event) }
    }
  }

  private func printUnsavedWrites() throws {
    for text in app.stack.layers.compactMap(\.view.unsavedText) {
      try File.standardError.write("transit: Not saved: \(text)\n".printable)
    }
    if case let count = app.context.features.merging.count, count > 0, !app.context.features.isDemo {
      try File.standardError.write("transit: \(count.counting("merge")) will go on in the background.\n")
    }
    let unsaved = app.unsavedWrites
    for write in unsaved {
      let lead = write.error == nil ? "Interrupted, and perhaps not saved" : "Not saved"
      try File.standardError.write("transit: \(lead): \(write.description.trimmed)\n".printable)
    }
    // A refused write is printed, but does not make the program exit with an error.
    let errors = unsaved.compactMap(\.error)
    if let failure = errors.last(where: { !$0.isRefusal }) { throw failure }
    if let refusal = errors.last { try File.standardError.write("transit: \(refusal.shellHint)\n".printable) }
  }
}
