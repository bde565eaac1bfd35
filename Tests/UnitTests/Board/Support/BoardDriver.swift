import TerminalKit
import TestSupport
import Testing
import TransitDomain
import TransitPresentation

@testable import TransitBoard

/// The board's app on real services, without a terminal or a thread. A test decides when the store answers.
struct BoardDriver {
  let box: Sandbox
  private(set) var app: App
  /// What the app asked of the running program, but for jobs.
  private(set) var effects: [Effect] = []
  /// The jobs that have started and not yet run.
  private(set) var jobs: [Job] = []
  /// Every job that has started.
  private(set) var log: [Request.Kind] = []
  /// Whether jobs wait until `answer` is called.
  var isStoreHeld: Bool = false

  init(
    _ box: Sandbox, width: Int = 120, height: Int = 40, background: RGB? = RGB(0x16161E), root: (any View)? = nil,
    hasAgents: Bool = true
  ) {
    self.box = box
    let now = box.store.now()
    app = App(
      root: root ?? BoardView(), screen: Rect(width: width, height: height), now: now, zone: .utc,
      depth: .indexed)
    app.context.features.hasMetAgent = hasAgents
    if let background { send(.input(.background(background))) }
    send(.storeChanged)
  }

  var lines: [String] { app.draw().grid.lines }
  var screen: String { lines.joined(separator: "\n") }
  var hints: String { lines.last ?? "" }
  /// The row above the hints, where messages appear.
  var messageRow: String { lines[lines.count - 2] }

  /// Returns the screen as it would be drawn in another palette.
  func grid(in palette: Palette) -> Grid {
    var copy = app
    copy.context.palette = palette
    _ = copy.update(.resized(copy.context.screen))
    return copy.draw().grid
  }

  /// The task that the board has selected.
  var selected: TaskSummary? { (app.stack.layers[0].view as? BoardView)?.task }

  /// Identifies the view in front, by the keys that apply now.
  var front: KeyScope { app.stack.front.view.keySection(in: app.context).scope }

  mutating func send(_ event: Event) {
    for effect in app.update(event) {
      guard case .run(let job) = effect else {
        effects.append(effect)
        continue
      }
      jobs.append(job)
      log.append(job.request.kind)
    }
    guard !isStoreHeld else { return }
    if !jobs.isEmpty {
      answer()
    } else if !app.requests.entries.isEmpty {
      pass(milliseconds: RequestQueue.pause)
    }
  }

  /// Runs the oldest job.
  mutating func answer() { send(.response(jobs.removeFirst().run(on: box.workspace))) }

  /// Runs all jobs, and those that follow from them.
  mutating func releaseStore() {
    isStoreHeld = false
    send(.time(app.context.now))
  }

  mutating func pass(milliseconds: Int) { send(.time(app.context.now.adding(milliseconds: milliseconds))) }

  /// Performs actions by name, by pressing the first key that the keymap gives each one in the view in front.
  /// - Parameter scope: The view whose key to press instead, for typing ahead of a view that has not opened yet.
  mutating func perform(_ names: String..., in scope: KeyScope? = nil, at location: SourceLocation = #_sourceLocation) {
    for name in names {
      let section = KeySection.all.first { $0.scope == scope } ?? app.stack.front.view.keySection(in: app.context)
      guard let action = section.actions.first(where: { $0.name == name }),
        let key = app.context.keymap.keys(for: action).first
      else {
        Issue.record("There is no key for \(name) in \(section.title):\n\(screen)", sourceLocation: location)
        return
      }
      press(key)
    }
  }

  /// Presses keys. Use it for editing text and for tests of the keys themselves, and `perform` for everything else.
  mutating func press(_ keys: [Key]) {
    for key in keys { send(.input(.key(key))) }
  }

  mutating func press(_ keys: Key...) { press(keys) }
  mutating func type(_ text: String) { press(text.map(Key.character)) }

  /// Clicks where a text first stands, or so many cells to its right.
  mutating func click(_ text: String, offset: Int = 0) throws {
    for (y, line) in lines.enumerated() {
      guard let range = line.firstRange(of: text) else { continue }
      let point = Point(x: line[..<range.lowerBound].displayWidth + offset, y: y)
      send(.input(.mouse(.press, point)))
      return send(.input(.mouse(.release, point)))
    }
    throw TestFailure("There is no \(text.quoted) on:\n\(screen)")
  }

  /// Lets another process write, and tells the board.
  mutating func elsewhere(_ write: (Sandbox) throws -> Void) rethrows {
    try write(box)
    send(.storeChanged)
  }

  /// Throws unless the screen shows all the texts.
  func see(_ texts: String...) throws {
    let screen = screen
    for text in texts where !screen.contains(text) { throw TestFailure("There is no \(text.quoted) on:\n\(screen)") }
  }

  func seeNo(_ texts: String...) throws {
    let screen = screen
    for text in texts where screen.contains(text) { throw TestFailure("There is \(text.quoted) on:\n\(screen)") }
  }
}
