import TerminalKit
import TransitDomain
import TransitPresentation

/// Finds any action or task by a few words. Before anything is typed, it lists what can run now, each with its key.
struct ActionPalette: ListView {
  private static let next: Action = Action("next-action", "select the next action", .down, .control("n"))
  private static let previous: Action = Action("previous-action", "select the previous action", .up, .control("p"))
  private static let run: Action = Action("run-action", "run it", .enter)

  static let table: KeyTable<ActionPalette> = KeyTable(
    .palette, takesText: true,
    [
      Binding([(next, 1), (previous, -1)], "select an action") { palette, step, _ in
        palette.list.cycle(by: step)
        return []
      }.hinted("select"),
      Binding(run) { palette, _ in palette.runSelected() }.hinted("run")
        .unavailable("Nothing matches.") { palette, _ in palette.list.items.isEmpty },
      Binding(.cancel) { _, _ in [.close] }.hinted("close"),
    ])

  /// The entries that match the typed text.
  var list: SelectionList<PaletteEntry>
  private let entries: [PaletteEntry]
  private var field: TextField = TextField()

  init(_ entries: [PaletteEntry]) {
    self.entries = entries
    list = SelectionList(entries.filter { $0.refusal == nil })
  }

  var presentation: Presentation { .dialog }
  var keys: KeyTable<ActionPalette> { Self.table }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? {
    guard field.type(typed) else { return nil }
    list = SelectionList(PaletteSearch(field.text).results(among: entries, in: context))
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
      let key = Line(entry.key, palette.accent.bold)
      rows.addRow(
        Line(entry.title, entry.refusal == nil ? palette.text : palette.secondary).spread(key, over: area.width - 2))
    }
    if rows.height == 0 { rows.add(Line("  No action or task matches", palette.secondary)) }
    rows.draw(in: area, barAt: frame.outline.right - 1, on: &canvas)
    canvas.grid.draw(Line(": ", palette.accent.bold), in: frame.content)
    field.draw(on: &canvas.grid, in: frame.content.rows(0).inset(left: 2), style: palette.text, focused: true)
  }

  private func runSelected() -> [Directive] {
    [.close] + (list.selected.map { entry in entry.refusal.map { [.say($0)] } ?? entry.directives } ?? [])
  }
}

extension Action {
  static let palette: Action = Action("palette", "find any action or task", ":")
}

extension Binding where Owner: View {
  static var palette: Binding {
    Binding(.palette) { _, _ in [.change { $0.apply([.open(ActionPalette($0.paletteEntries))], from: nil) }] }
  }
}
