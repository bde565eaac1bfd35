import TerminalKit
import TransitDomain
import TransitPresentation

/// The line that `/` opens: the text, the query that it comes to, and what it may become.
struct SearchField: Sendable {
  private var field: TextField
  var hasFocus: Bool = false
  /// The text as a query, or while that has a mistake, the last one that had none.
  private(set) var query: Query = Query()
  /// The last good query whose last word was not on its way to becoming a key.
  private(set) var settledQuery: Query = Query()
  private(set) var problem: TransitError?
  /// Whether the person has tried to keep a query with a mistake, which then is no longer just half typed.
  var wasSubmitted: Bool = false
  /// Those of all tasks, once a name has come up that none on the board has.
  var allNames: NamesInUse?
  private var boardNames: NamesInUse?
  private var completion: QueryCompletion?
  /// Which candidate Tab has put in place, while it goes through them.
  private var completed: Int?

  init(_ text: String = "") { field = TextField(text) }

  var text: String { field.text }
  var isShown: Bool { hasFocus || !text.isEmpty }

  /// Whether the last word is text for now, and the start of a key.
  var mayBecomeKey: Bool {
    hasFocus && completion.map { $0.isKey && $0.stem != text && !$0.candidates.isEmpty } ?? false
  }

  /// Whether the mistake is a name that only a finished task could have.
  private(set) var needsAllNames: Bool = false

  /// Tells whether it was for the field.
  mutating func type(_ typed: Typed) -> Bool {
    guard hasFocus else { return false }
    switch typed {
    case .key(let key): guard field.handle(key) else { return false }
    case .paste(let text): field.insert(String(text.prefix(Query.characterLimit + 1)))
    }
    completed = nil
    wasSubmitted = false
    return true
  }

  /// Puts the next candidate in place of what is being typed.
  mutating func complete(step: Int) {
    guard let completion, !completion.candidates.isEmpty else { return }
    let index = (completed ?? min(0, -step)).cycled(by: step, count: completion.candidates.count)
    field = TextField(completion.stem + completion.candidates[index])
    completed = completion.candidates.count > 1 ? index : nil
  }

  /// Forgets the names that it has collected, as the tasks have changed.
  mutating func forgetNames() { boardNames = nil }

  /// Reads the text anew. Nothing is worked out for names until a term has one.
  mutating func read(in context: Context) {
    func names() -> NamesInUse {
      let names = allNames ?? boardNames ?? NamesInUse(of: context.data.overview.tasks)
      if allNames == nil { boardNames = names }
      return names
    }
    if completed == nil { completion = QueryCompletion(of: text, projects: context.activeProjects, names: names()) }
    needsAllNames = false
    do throws(TransitError) {
      let fresh = try Query(text, when: context.when, projects: context.projects)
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

  static func row(on screen: Rect) -> Rect { screen.rows(screen.height - 2).inset(x: 1) }

  /// - Parameter note: What stands at the right, unless there are values to offer.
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
