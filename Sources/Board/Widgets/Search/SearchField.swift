import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The search line that `/` opens. It holds the text, the query parsed from it, and the completions.
struct SearchField: Sendable {
  private var field: TextField
  var hasFocus: Bool = false
  /// The parsed query. While the text has a mistake, this is `settledQuery`.
  private(set) var query: Query = Query()
  /// The last valid query whose last word was not the start of a query key, such as `prio`.
  private(set) var settledQuery: Query = Query()
  private(set) var problem: TransitError?
  /// Whether the user has pressed Enter on this text. A mistake is then shown even if it could be a half-typed term.
  var wasSubmitted: Bool = false
  /// The labels and milestones of all tasks, including old ones. They are loaded when a query names one that is not on
  /// the board.
  var allNames: NamesInUse?
  /// When to parse the text again, because a term such as `older:1h` is relative to the time.
  private(set) var expiry: Timestamp?
  /// The matches in comments, for a view that filters tasks that are already loaded.
  var commentMatches: CommentMatches = CommentMatches() {
    didSet {
      query.commentMatches = commentMatches
      settledQuery.commentMatches = commentMatches
    }
  }
  private var boardNames: NamesInUse?
  private var completion: QueryCompletion?
  /// The index of the completion that Tab last inserted, while the user is cycling through them.
  private var completed: Int?

  init(_ text: String = "") { field = TextField(text) }

  var text: String { field.text }
  var isShown: Bool { hasFocus || !text.isEmpty }

  /// Whether the last word is plain text so far, but is also the start of a query key.
  var mayBecomeKey: Bool {
    hasFocus && completion.map { $0.isKey && $0.stem != text && !$0.candidates.isEmpty } ?? false
  }

  /// Whether the query names a label or milestone that is not on the board, so that `allNames` must be loaded.
  private(set) var needsAllNames: Bool = false

  /// Applies a key or a paste. Returns false if the field does not have the focus or does not use the key.
  mutating func type(_ typed: Typed) -> Bool {
    guard hasFocus, field.type(typed, pasteLimit: Query.characterLimit + 1) else { return false }
    completed = nil
    wasSubmitted = false
    return true
  }

  /// Replaces the word being typed with the next or previous completion.
  mutating func complete(step: Int) {
    guard let completion, !completion.candidates.isEmpty else { return }
    let index = (completed ?? min(0, -step)).cycled(by: step, count: completion.candidates.count)
    field = TextField(completion.stem + completion.candidates[index])
    completed = completion.candidates.count > 1 ? index : nil
  }

  /// Clears the cached labels and milestones. Call it when the tasks have changed.
  mutating func forgetNames() { boardNames = nil }

  /// Parses the text again, and updates the completions. Names are collected only if a term needs them.
  mutating func read(in context: Context) {
    func names() -> NamesInUse {
      let names = allNames ?? boardNames ?? NamesInUse(of: context.data.overview.tasks)
      if allNames == nil { boardNames = names }
      return names
    }
    if completed == nil { completion = QueryCompletion(of: text, projects: context.activeProjects, names: names()) }
    needsAllNames = false
    expiry = text.contains(":") ? context.now.adding(milliseconds: 15_000) : nil
    do throws(TransitError) {
      var fresh = try Query(text, when: context.when, projects: context.projects)
      fresh.commentMatches = commentMatches
      needsAllNames = allNames == nil
      if fresh.usesNames { try fresh.checkNames(against: names()) }
      needsAllNames = false
      problem = nil
      query = fresh
      if !mayBecomeKey { settledQuery = fresh }
    } catch {
      problem = error
      query = settledQuery
    }
  }

  /// Returns the note which says that more tasks match in their comments. It is empty if `count` is zero.
  static func commentNote(count: Int, isShort: Bool = false, in context: Context) -> Line {
    Line(CommentHint.text(count: count, isShort: isShort || context.screen.width < 80) ?? "", context.palette.warning)
  }

  static func row(on screen: Rect) -> Rect { screen.rows(screen.height - 2).inset(x: 1) }

  /// - Parameter note: The text at the right edge. Completions for a value replace it.
  func draw(note: Line = Line(), on canvas: inout Canvas) {
    let palette = canvas.palette
    let row = Self.row(on: canvas.grid.bounds)
    canvas.grid.fill(row, style: palette.base)
    canvas.grid.draw(Line("/ ", problem == nil ? palette.accent.bold : palette.danger.bold), in: row)
    let offers = offers(width: row.width - max(12, text.displayWidth + 6), palette: palette)
    let hasNote = note.width > 0 && note.width + 12 <= row.width && completion?.isKey != false
    let right = hasNote || offers.width == 0 ? note : offers
    let shown = right.width + 12 <= row.width ? right : Line()
    canvas.grid.drawRight(shown, in: row)
    field.draw(on: &canvas.grid, in: row.inset(left: 2, right: shown.width + 1), style: palette.text, focused: hasFocus)

    let isHalfTyped = hasFocus && !wasSubmitted && completion?.candidates.isEmpty == false
    guard let problem, !isHalfTyped else { return }
    let lines = problem.shortMessage.wrapped(to: row.width - 2, limit: 3)
    let area = Rect(y: row.y - lines.count, width: canvas.grid.bounds.width, height: lines.count)
    canvas.grid.fill(area, style: palette.base)
    canvas.grid.draw(Line("✗", palette.danger.bold), in: area.inset(x: 1))
    canvas.grid.draw(lines.map { Line($0, palette.danger) }, in: area.inset(left: 3))
  }

  private func offers(width: Int, palette: Palette) -> Line {
    guard hasFocus, let completion, completion.candidates.contains(where: { completion.stem + $0 != text }) else {
      return Line()
    }
    let shown = completion.candidates.enumerated().dropFirst(max(0, (completed ?? 0) - 1))
    let lines = shown.prefix(40).map {
      Line($0.element, $0.offset == completed ? palette.accent.bold : palette.secondary)
    }
    return lines.joined(by: Line("  ")).truncated(to: width)
  }
}
