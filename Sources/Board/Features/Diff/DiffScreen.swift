import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Shows a task's diff or its spec, with a cursor for commenting on a line.
struct DiffScreen: View, TaskSelecting {
  /// The most cells that a line of a spec takes.
  static let specWidth: Int = 110

  /// The task as it was when its diff was read. A verdict on this screen applies only to that handoff.
  private(set) var seen: TaskSummary
  private(set) var changes: ReviewService.Changes?
  private(set) var problem: TransitError?
  /// The scope that the user has asked for, or nil for the most useful one.
  private var wantedScope: ReviewService.Scope?
  private var isSwitchingScope: Bool = false
  /// How many unchanged lines are shown around each change.
  private var contextLines: Int = Diff.contexts[0]
  var hasToggledFiles: Bool = false
  /// How many rows the facts take.
  private var factRows: Int = 0
  private(set) var cursor: Int = 0
  private(set) var scroll: Int = 0
  /// How many cells the code is scrolled sideways.
  var shift: Int = 0
  var wraps: Bool = true
  private(set) var colors: DiffColors = DiffColors()
  private(set) var page: SpecPage = SpecPage()
  var search: TextField = TextField()
  var isTyping: Bool = false

  init(_ task: TaskSummary, showing scope: ReviewService.Scope? = nil) {
    seen = task
    wantedScope = scope
  }

  var presentation: Presentation { .screen }
  var keys: KeyTable<DiffScreen> { isTyping ? Self.searchKeys : Self.table }
  var task: TaskSummary? { seen }
  var diff: Diff? { changes?.diff }

  /// The scope that Tab switches to, or nil if there is only one.
  var nextScope: ReviewService.Scope? {
    guard let changes, changes.scopes.count > 1, let index = changes.scopes.firstIndex(of: changes.scope) else {
      return nil
    }
    return changes.scopes[index.cycled(by: 1, count: changes.scopes.count)]
  }

  /// The lines below the title, which say whether the work merges and what could surprise the user.
  func facts(in context: Context) -> [Line] {
    guard let summary = changes?.summary else { return [] }
    let look = TaskLayout.Look(palette: context.palette, width: context.screen.width - 2)
    return Array(ChangeSummaryLayout(summary, look: look).facts.prefix(context.screen.height / 4))
  }
  var file: Int { diff?.lines.dropFirst(cursor).first?.file ?? 0 }

  func place(at index: Int) -> LineComment.Place? { diff?.place(at: index) }

  func layout(in context: Context) -> DiffLayout {
    DiffLayout(
      screen: context.screen.inset(top: factRows),
      hasToggledFiles: diff?.isOfSpec == true ? context.screen.width >= DiffLayout.sidebarScreenWidth : hasToggledFiles,
      showsSearch: isTyping || !search.text.isEmpty)
  }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? {
    guard isTyping, search.type(typed) else { return nil }
    return []
  }

  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]? {
    guard kind == .press else { return nil }
    if let option = targets.option { return goToFile(by: option - file) }
    guard let row = targets.row else { return nil }
    cursor = row
    return []
  }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .opened: [load()]
    case .news(.responded): [.close]
    case .news(.taskTouched(seen.id)) where diff?.isOfSpec == true: [load()]
    case .editorClosed(.success(let text)): saveEdited(text)
    case .editorClosed(.failure(let error)): [.fail(error)]
    default: []
    }
  }

  /// Scrolls to keep the cursor visible, allowing for wrapped lines and for the comments between the lines.
  mutating func layOut(in context: Context) {
    factRows = facts(in: context).count
    guard layout(in: context).lines.height > 0, diff?.lines.isEmpty == false else { return }
    if changes?.scope == .spec, let text = changes?.spec?.text {
      let width = min(layout(in: context).codeWidth, Self.specWidth)
      page.render(text, lineCount: cursor + context.screen.height, width: width, palette: context.palette)
    }
    scroll = min(scroll, cursor)
    scroll = cursor + 1 - max(1, fitting((scroll...cursor).reversed(), in: context))
  }

  /// Asks for the syntax colours of what is on screen. The diff is drawn without them until they arrive.
  mutating func followUp(in context: Context) -> [Directive] {
    let visible = scroll..<scroll + layout(in: context).lines.height
    guard let diff, !diff.isOfSpec, let piece = colors.startLoading(visible, of: diff) else { return [] }
    let highlighter = context.features.highlighter
    var request = Request(kind: .read("syntax colours"), lane: .syntax) { _ in
      let loaded = try DiffColors.load(piece, of: diff, with: highlighter)
      return [.tell(Self.message(withColors: loaded))]
    }
    request.onFailure = { _ in Self.message(withColors: nil) }
    return [.request(request)]
  }

  private static func message(withColors loaded: [Int: [SyntaxRun]]?) -> Message {
    message { screen, _ in
      screen.colors.take(loaded)
      return []
    }
  }

  /// Returns how many of these lines fit on the screen together, counted from the first.
  private func fitting(_ indices: some Sequence<Int>, in context: Context) -> Int {
    var room = layout(in: context).lines.height
    var count = 0
    for index in indices {
      room -= height(ofLine: index, in: context)
      guard room >= 0 else { break }
      count += 1
    }
    return count
  }

  func load() -> Directive {
    var request = Request(kind: .read("diff"), lane: .checkout) { [id = seen.id, wantedScope, contextLines] workspace in
      let found = try workspace.tasks.detail(.id(id))
      let changes = try workspace.review.changes(of: found, in: wantedScope, context: contextLines)
      return [.tell(Self.message { screen, _ in screen.take(changes, of: found.task.summary) })]
    }
    // Reading the diff may have moved the comments on its lines.
    request.reloadsData = true
    request.onFailure = { error in
      Self.message { screen, _ in
        screen.problem = error
        return []
      }
    }
    return .request(request)
  }

  /// Stores a loaded diff. The screen moves on to a later handoff only on a reload, which the user has to ask for.
  private mutating func take(_ fresh: ReviewService.Changes, of task: TaskSummary) -> [Directive] {
    if changes != nil, !isSwitchingScope { seen = task }
    isSwitchingScope = false
    let isFirst = changes?.scope != fresh.scope
    let (line, row) = (diff?.lines.dropFirst(cursor).first(where: \.isCode), cursor - scroll)
    let path = line.flatMap { diff?.files[$0.file].path }
    changes = fresh
    colors = DiffColors()
    page = SpecPage()
    problem = nil
    cursor = isFirst ? firstChange(from: 0) : cursor.clamped(below: diff?.lines.count ?? 0)
    if !isFirst, let line, let found = fresh.diff.index(nearestTo: line, in: path) { cursor = found }
    scroll = isFirst ? 0 : max(0, cursor - row)
    guard let version = fresh.summary?.version else { return [] }
    return [.updateFeatures { [seen] in $0.shownCode[seen] = version }]
  }

  /// Returns the first changed line of the file that begins at `start`, or `start` if none is in its first ten lines.
  private func firstChange(from start: Int) -> Int {
    guard changes?.scope != .spec else { return start + 1 }
    let lines = diff?.lines.dropFirst(start).prefix(10) ?? []
    return lines.firstIndex { $0.file == lines.first?.file && ($0.kind == .added || $0.kind == .removed) } ?? start
  }

  mutating func move(_ movement: Movement, in context: Context) -> [Directive] {
    let height = layout(in: context).lines.height
    guard height > 0 else { return goToFile(by: movement.position(from: file, count: diff?.files.count ?? 0) - file) }
    let before = cursor
    let count = diff?.lines.count ?? 0
    let isUp = movement.position(from: cursor, count: count) < cursor
    let page = isUp ? fitting((0..<scroll).reversed(), in: context) : fitting(scroll..<max(scroll, count), in: context)
    cursor = movement.position(from: cursor, count: count, page: scroll == 0 && isUp ? height : page - 1)
    switch movement {
    case .pages, .halfPages: scroll = max(0, scroll + cursor - before)
    case .steps, .top, .bottom: break
    }
    return []
  }

  mutating func goToFile(by step: Int) -> [Directive] {
    guard let files = diff?.files, !files.isEmpty else { return [] }
    scroll = files[(file + step).clamped(below: files.count)].start
    cursor = firstChange(from: scroll)
    return []
  }

  mutating func show(_ scope: ReviewService.Scope?) -> [Directive] {
    wantedScope = scope
    isSwitchingScope = true
    return [load()]
  }

  mutating func showMoreContext() -> [Directive] {
    contextLines = Diff.contexts.first { $0 > contextLines } ?? Diff.contexts[0]
    let words =
      contextLines == Diff.contexts.last ? "Showing whole files." : "Showing \(contextLines) lines around each change."
    return show(changes?.scope) + [.say(words)]
  }

  mutating func find(from start: Int, step: Int, in context: Context) -> [Directive] {
    guard let diff, case let lines = diff.lines, !search.text.isEmpty else { return [] }
    let wanted = FoldedText(search.text)
    let places = lines.indices.lazy.map { start.cycled(by: $0 * step, count: lines.count) }
    guard let found = places.first(where: { FoldedText(lines[$0].text).contains(wanted) }) else {
      return [.say("No line contains \(search.text.quoted).")]
    }
    cursor = found
    let width = layout(in: context).codeWidth
    if !wraps, let column = code(at: found, of: diff).foundColumn, !(shift..<shift + width * 3 / 4).contains(column) {
      shift = max(0, column - width / 2)
    }
    return []
  }
}

extension Diff {
  /// Returns the place of a line from another diff of the same code, or else of the one that is closest to it.
  fileprivate func index(nearestTo line: Line, in path: String?) -> Int? {
    guard let file = files.firstIndex(where: { $0.path == path }) else { return nil }
    func distance(_ index: Int) -> Int {
      2 * abs(lines[index].number - line.number) + (lines[index].text == line.text ? 0 : 1)
    }
    return lines[files[file].start...].prefix { $0.file == file }.indices.filter { lines[$0].isCode }.min {
      distance($0) < distance($1)
    }
  }
}
