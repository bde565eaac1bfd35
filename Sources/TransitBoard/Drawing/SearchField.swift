import TerminalKit
import TransitCore

/// The line that `/` opens.
struct SearchField: Sendable {
  private var field: TextField
  var hasFocus: Bool = false

  init(_ text: String = "") { field = TextField(text) }

  var text: String { field.text }
  var isShown: Bool { hasFocus || !text.isEmpty }

  /// Tells whether it was for the field.
  mutating func type(_ typed: Typed) -> Bool {
    guard hasFocus else { return false }
    switch typed {
    case .key(let key): return field.handle(key)
    case .paste(let text):
      field.insert(String(text.prefix(Limits.nameCharacters)))
      return true
    }
  }

  static func row(on screen: Rect) -> Rect { screen.rows(screen.height - 2).inset(x: 1) }

  func draw(note: Line = Line(), on canvas: inout Canvas) {
    let row = Self.row(on: canvas.grid.bounds)
    canvas.grid.draw(Line("/ ", canvas.palette.accent.bold), in: row)
    let shown = note.width + 12 <= row.width ? note : Line()
    canvas.grid.drawRight(shown, in: row)
    let area = row.inset(left: 2, right: shown.width + 1)
    field.draw(on: &canvas.grid, in: area, style: canvas.palette.text, focused: hasFocus)
  }
}

/// A list that a search narrows.
protocol Searchable: Sendable {
  var search: SearchField { get set }

  mutating func move(_ movement: Movement, in context: Context) -> [Reply]

  /// The text has changed, or the person has finished typing it.
  mutating func searchChanged(in context: Context) -> [Reply]
}

extension Action {
  static let keepSearch: Action = Action("keep-search", "keep the search", .enter)
  static let clearSearch: Action = Action("clear-search", "clear the search", .escape)
  fileprivate static let nextMatch: Action = Action("next-match", "select the next match", .down)
  fileprivate static let previousMatch: Action = Action("previous-match", "select the match before", .up)
}

extension Searchable {
  /// The keys while the field has the focus.
  static var searchKeys: KeyTable<Self> {
    let bindings: [Binding<Self>] = [
      Binding([(.nextMatch, 1), (.previousMatch, -1)], "select a match") { view, step, context in
        view.move(.steps(step), in: context)
      },
      Binding(.keepSearch) { view, context in
        view.search.hasFocus = false
        return view.searchChanged(in: context)
      }.hinted("keep"),
      Binding(.clearSearch) { view, context in view.clearSearch(in: context) }.hinted("clear"),
    ]
    return KeyTable("Search", bindings)
  }

  mutating func startSearch() -> [Reply] {
    search.hasFocus = true
    return []
  }

  mutating func clearSearch(in context: Context) -> [Reply] {
    search = SearchField()
    return searchChanged(in: context)
  }

  mutating func typeInSearch(_ typed: Typed, in context: Context) -> [Reply]? {
    search.type(typed) ? searchChanged(in: context) : nil
  }
}
