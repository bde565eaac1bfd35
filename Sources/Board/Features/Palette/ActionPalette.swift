import TerminalKit
import TransitDomain
import TransitPresentation

/// Lists the actions that can run now, each with its key. Typing narrows the list.
struct ActionPalette: ListView {
  struct Entry {
    let action: Action
    let title: String
  }

  private static let next: Action = Action("next-action", "select the next action", .down, .control("n"))
  private static let previous: Action = Action("previous-action", "select the previous action", .up, .control("p"))
  private static let run: Action = Action("run-action", "run it", .enter)

  private static let quit: Entry = Entry(action: .quit, title: Action.quit.title)
  private static let save: Entry = Entry(action: .save, title: "nothing to save: changes are saved as you make them")
  /// What people type out of habit from vim. Each means exactly one thing, whatever else its letters match.
  private static let habits: [String: Entry] = [
    "q": quit, "qa": quit, "qall": quit, "quit": quit, "exit": quit, "x": quit, "xa": quit, "wq": quit, "wqa": quit,
    "w": save, "wa": save,
  ]

  static let table: KeyTable<ActionPalette> = KeyTable(
    .palette, takesText: true,
    [
      Binding([(next, 1), (previous, -1)], "select an action") { palette, step, _ in
        palette.list.cycle(by: step)
        return []
      }.hinted("select"),
      Binding(run) { palette, _ in palette.runSelected() }.hinted("run")
        .unavailable("No action that you can run here matches.") { palette, _ in palette.list.items.isEmpty },
      Binding(.cancel) { _, _ in [.close] }.hinted("close"),
    ])

  /// The entries that match the typed text.
  var list: SelectionList<Entry>
  private let entries: [Entry]
  private var field: TextField = TextField()

  /// Lists the given actions, with those that only move around at the end.
  init(_ rows: [KeyRow]) {
    let ordered = rows.filter { !$0.isNavigation } + rows.filter(\.isNavigation)
    let all = ordered.flatMap { row in
      row.actions.map { Entry(action: $0, title: row.actions.count == 1 ? row.meaning : $0.title) }
    }
    entries = all.filter { $0.action != .palette && $0.action != .quit } + [Self.quit]
    list = SelectionList(entries)
  }

  var presentation: Presentation { .dialog }
  var keys: KeyTable<ActionPalette> { Self.table }

  /// The entries that contain every typed word. Those whose name starts with the first word come first.
  private var matches: [Entry] {
    if let habit = Self.habits[field.text.trimmed.lowercased().filter({ $0 != "!" })] { return [habit] }
    let words = FoldedText(field.text).text.split(separator: " ")
    let found = entries.filter { entry in
      words.allSatisfy((entry.action.name + " " + entry.title).lowercased().contains)
    }
    func leads(_ entry: Entry) -> Bool { words.first.map(entry.action.name.hasPrefix) ?? false }
    return found.filter(leads) + found.filter { !leads($0) }
  }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? {
    guard field.type(typed) else { return nil }
    list = SelectionList(matches)
    return []
  }

  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]? {
    if kind == .wheelUp || kind == .wheelDown {
      return perform(kind == .wheelUp ? Self.previous : Self.next, in: context)
    }
    if kind == .press, targets.isEmpty { return [.close] }
    return clickRow(kind, at: targets, in: context)
  }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]? { runSelected() }

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let frame = canvas.panel(title: "Actions", width: 68, contentHeight: min(entries.count, 14) + 2)
    let area = frame.content.inset(top: 2)
    var rows = ListRows(selected: list.index, maxHeight: area.height)
    for entry in list.items {
      let key = Line(context.key(entry.action), palette.accent.bold)
      rows.addRow(Line(entry.title, palette.text).spread(key, over: area.width - 2))
    }
    if rows.height == 0 { rows.add(Line("  No action matches on this screen, for this selection", palette.secondary)) }
    rows.draw(in: area, barAt: frame.outline.right - 1, on: &canvas)
    canvas.grid.draw(Line(": ", palette.accent.bold), in: frame.content)
    field.draw(on: &canvas.grid, in: frame.content.rows(0).inset(left: 2), style: palette.text, focused: true)
  }

  private func runSelected() -> [Directive] {
    guard let entry = list.selected else { return [.close] }
    return entry.action == .quit ? [.quit] : [.close, .perform(entry.action)]
  }
}

extension Action {
  static let palette: Action = Action("palette", "find an action to run here", ":")
}

extension Binding where Owner: View {
  static var palette: Binding {
    Binding(.palette) { view, context in [.open(ActionPalette(view.availableKeys(in: context)))] }
  }
}
