import TerminalKit
import TransitPresentation

/// Shows the keys of the view that opened it. A search covers the keys of all views.
struct HelpScreen: View {
  static let table: KeyTable<HelpScreen> = KeyTable(
    .help,
    [
      Binding(.search, "search the keys of all screens") { help, _ in
        help.isTyping = true
        return []
      }.hinted("search all keys")
    ],
    Binding.vertical("scroll", hint: { $0.panel.canScroll(on: $1.screen) ? "scroll" : nil }) {
      help, movement, context in
      help.panel.move(movement, on: context.screen)
      return []
    }, [.palette, .close(.back.on(.escape, "q", "?", .enter))])

  static let searchKeys: KeyTable<HelpScreen> = KeyTable(
    .helpSearch, takesText: true,
    [
      Binding(.keepSearch) { help, _ in
        help.isTyping = false
        return []
      }.hinted("keep"),
      Binding(.clearSearch) { help, _ in
        help = HelpScreen(for: help.scope)
        return []
      }.hinted("clear"),
    ])

  private let scope: KeyScope
  private var panel: TextPanel = TextPanel(width: 116)
  private var search: TextField = TextField()
  private var isTyping: Bool = false

  init(for scope: KeyScope) { self.scope = scope }

  var presentation: Presentation { .dialog }
  var keys: KeyTable<HelpScreen> { isTyping ? Self.searchKeys : Self.table }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? {
    guard isTyping, search.type(typed) else { return nil }
    panel.move(.top, on: context.screen)
    return []
  }

  mutating func layOut(in context: Context) {
    let layout = HelpLayout(scope: scope, search: search.text, context: context)
    panel.lines = layout.lines(width: panel.textWidth(on: context.screen))
  }

  func draw(on canvas: inout Canvas, in context: Context) {
    panel.draw(title: "Keys", on: &canvas)
    guard isTyping || !search.text.isEmpty else { return }
    let row = SearchField.row(on: context.screen)
    canvas.grid.fill(context.screen.rows(row.y), style: context.palette.base)
    search.drawAsSearch(hasFocus: isTyping, on: &canvas)
  }
}
