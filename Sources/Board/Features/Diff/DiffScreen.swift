import TerminalKit
import TransitApplication
import TransitDomain

/// Shows a task's diff, with a cursor for commenting on a line.
struct DiffScreen: View, TaskSelecting {
  private static let scope: Action = Action("diff-scope", "switch between what is new and all changes", .tab)
  private static let nextFile: Action = Action("next-file", "go to the next file", "]")
  private static let previousFile: Action = Action("previous-file", "go to the file before", "[")
  private static let files: Action = Action("files", "show or hide the list of files", "t")
  private static let nextFind: Action = Action("find-next", "go to the next match", "n")
  private static let previousFind: Action = Action("find-previous", "go to the match before", "N")
  private static let refresh: Action = Action("refresh-diff", "read the changes again", "r")

  static let table: KeyTable<DiffScreen> = KeyTable(
    .diff, runsCommands: true,
    [
      Binding(.comment, "comment on the line") { screen, context in
        guard let place = screen.place(at: screen.cursor) else { return [.say("Go to a line of code first.")] }
        return [.open(FormView(LineCommentForm(at: place, of: screen.seen.id, in: context)))]
      }.hinted("comment").unavailable("Line comments go with a verdict, and none is due.") { screen, _ in
        !screen.seen.status.isHandoff
      }
    ], Binding.verdicts,
    [
      Binding(scope) { screen, _ in screen.switchScope() }.hinted { screen, _ in
        screen.showsAll ? "what is new" : "all changes"
      }
      .unavailable("The task has not been sent back.") { screen, _ in screen.changes?.sinceReview == nil },
      Binding([(nextFile, 1), (previousFile, -1)], "go to the next or previous file") { screen, step, _ in
        screen.goToFile(by: step)
      }.hinted("file").asNavigation(),
      Binding(files) { screen, _ in
        screen.hasToggledFiles.toggle()
        return []
      }.hinted("files") { _, context in context.screen.width < DiffLayout.sidebarScreenWidth },
      Binding(.search) { screen, _ in
        screen.search = TextField()
        screen.isTyping = true
        return []
      }.hinted("search"),
      Binding([(nextFind, 1), (previousFind, -1)], "go to the next or previous match") { screen, step, _ in
        screen.find(from: screen.cursor + step, step: step)
      }
      .hinted("match").asNavigation().unavailable("There is no search.") { screen, _ in screen.search.text.isEmpty },
      Binding.sideways("scroll sideways") { screen, step, _ in
        screen.shift = (screen.shift + 16 * step).clamped(below: 2000)
        return []
      },
    ], Binding.vertical("go to a line") { $0.move($1, in: $2) },
    [
      Binding(refresh) { screen, _ in [screen.load()] }, .openLink, .copyID, .palette, .help,
      .addBesideTask(.addFromDiff), .back(.back.on(.escape, "q", "d")),
    ])

  static let searchKeys: KeyTable<DiffScreen> = KeyTable(
    .diffSearch, takesText: true,
    [
      Binding(.keepSearch) { screen, _ in
        screen.isTyping = false
        return screen.find(from: screen.cursor, step: 1)
      }.hinted("find"),
      Binding(.clearSearch) { screen, _ in
        screen.isTyping = false
        screen.search = TextField()
        return []
      }.hinted("clear"),
    ])

  /// The task as it was when its diff was read. A verdict on this screen applies only to that handoff.
  private(set) var seen: TaskSummary
  private(set) var changes: ReviewService.Changes?
  private(set) var problem: TransitError?
  private(set) var showsAll: Bool = false
  private(set) var hasToggledFiles: Bool = false
  private(set) var cursor: Int = 0
  private(set) var scroll: Int = 0
  /// How many cells the code is scrolled sideways.
  private(set) var shift: Int = 0
  private(set) var search: TextField = TextField()
  private(set) var isTyping: Bool = false

  init(_ task: TaskSummary) { seen = task }

  var presentation: Presentation { .screen }
  var keys: KeyTable<DiffScreen> { isTyping ? Self.searchKeys : Self.table }
  var task: TaskSummary? { seen }
  var diff: Diff? { showsAll ? changes?.whole : changes?.sinceReview ?? changes?.whole }
  var file: Int { diff?.lines.dropFirst(cursor).first?.file ?? 0 }

  func place(at index: Int) -> LineComment.Place? {
    guard let diff, let line = diff.lines.dropFirst(index).first, line.isCode else { return nil }
    return LineComment.Place(
      path: diff.files[line.file].path, line: line.number, removedText: line.kind == .removed ? line.text : nil)
  }

  func layout(in context: Context) -> DiffLayout {
    DiffLayout(screen: context.screen, hasToggledFiles: hasToggledFiles, showsSearch: isTyping || !search.text.isEmpty)
  }

  mutating func type(_ typed: Typed, in context: Context) -> [Reply]? {
    guard isTyping else { return nil }
    switch typed {
    case .key(let key): guard search.handle(key) else { return nil }
    case .paste(let text): search.insert(String(text.prefix(200)))
    }
    return []
  }

  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Reply]? {
    guard kind == .press else { return nil }
    if let option = targets.option { return goToFile(by: option - file) }
    guard let row = targets.row else { return nil }
    cursor = row
    return []
  }

  mutating func notice(_ notice: Notice, in context: Context) -> [Reply] {
    switch notice {
    case .opened: [load()]
    case .responded: [.close]
    default: []
    }
  }

  /// Scrolls to keep the cursor visible, allowing for the comments that are shown between the lines.
  mutating func layOut(in context: Context) {
    let area = layout(in: context).lines
    guard area.height > 0 else { return }
    scroll = min(max(scroll, cursor - area.height + 1), cursor)
    guard !context.features.lineComments[seen.id].isEmpty else { return }
    var heights = (scroll...cursor).map { 1 + commentRows(at: $0, width: area.width, in: context).count }[...]
    while heights.count > 1, heights.reduce(0, +) > area.height {
      heights = heights.dropFirst()
      scroll += 1
    }
  }

  private func load() -> Reply {
    var request = Request(kind: .read("diff"), lane: .checkout) { [id = seen.id] workspace in
      let found = try workspace.tasks.detail(.id(id))
      let changes = try workspace.review.changes(of: found)
      return [.tell(Self.message { screen, _ in screen.take(changes, of: found.task.summary) })]
    }
    request.onFailure = { error in
      Self.message { screen, _ in
        screen.problem = error
        return []
      }
    }
    return .request(request)
  }

  /// Stores a loaded diff. The screen moves on to a later handoff only on a reload, which the user has to ask for.
  private mutating func take(_ fresh: ReviewService.Changes, of task: TaskSummary) -> [Reply] {
    if changes != nil { seen = task }
    let isFirst = changes == nil
    changes = fresh
    problem = nil
    cursor = isFirst ? firstChange(from: 0) : cursor.clamped(below: diff?.lines.count ?? 0)
    return []
  }

  /// Returns the first changed line of the file that begins at `start`, or `start` if none is in its first ten lines.
  private func firstChange(from start: Int) -> Int {
    let lines = diff?.lines.dropFirst(start).prefix(10) ?? []
    return lines.firstIndex { $0.file == lines.first?.file && ($0.kind == .added || $0.kind == .removed) } ?? start
  }

  private mutating func move(_ movement: Movement, in context: Context) -> [Reply] {
    let height = layout(in: context).lines.height
    guard height > 0 else { return goToFile(by: movement.position(from: file, count: diff?.files.count ?? 0) - file) }
    let before = cursor
    cursor = movement.position(from: cursor, count: diff?.lines.count ?? 0, page: height - 1)
    if case .pages = movement { scroll = max(0, scroll + cursor - before) }
    return []
  }

  private mutating func goToFile(by step: Int) -> [Reply] {
    guard let files = diff?.files, !files.isEmpty else { return [] }
    scroll = files[(file + step).clamped(below: files.count)].start
    cursor = firstChange(from: scroll)
    return []
  }

  private mutating func switchScope() -> [Reply] {
    showsAll.toggle()
    scroll = 0
    cursor = firstChange(from: 0)
    return []
  }

  private mutating func find(from start: Int, step: Int) -> [Reply] {
    guard let lines = diff?.lines, !search.text.isEmpty else { return [] }
    let wanted = FoldedText(search.text)
    let places = lines.indices.lazy.map { start.cycled(by: $0 * step, count: lines.count) }
    guard let found = places.first(where: { FoldedText(lines[$0].text).contains(wanted) }) else {
      return [.say("No line holds \(search.text.quoted).")]
    }
    cursor = found
    return []
  }
}
