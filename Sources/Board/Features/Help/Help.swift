import TerminalKit

extension KeySheet {
  /// Every table of keys, in the order of the help and the docs.
  static let all: [KeySheet] = [
    BoardView.columnKeys.sheet, BoardView.tableKeys.sheet, BoardView.carryingKeys.sheet, BoardView.searchKeys.sheet,
    ActionPalette.table.sheet, FilterPanel.table.sheet,
    DetailPanel.table.sheet, InboxScreen.table.sheet, DiffScreen.table.sheet, DiffScreen.searchKeys.sheet,
    LogScreen.table.sheet, FormView<CommentForm>.table.sheet, CompletedScreen.table.sheet, ReportScreen.table.sheet,
    SettingsScreen.table.sheet, Page.table.sheet, DiscardQuestion.table.sheet, ClashQuestion.table.sheet,
    Anywhere.table.sheet,
  ]
}

extension Page {
  /// Lists all keys, starting with those of `scope`.
  static func help(first scope: KeyScope) -> Page {
    Page("Keys", width: 76) { width, context in
      let own = KeySheet(scope: .customCommands, rows: context.data.configuration.commands.map(\.row), takesText: false)
      let sheets =
        KeySheet.all.filter { $0.scope == scope } + (own.rows.isEmpty ? [] : [own])
        + KeySheet.all.filter { $0.scope != scope }
      let sections = sheets.flatMap { sheet in
        [Line(), context.palette.heading(sheet.title, width: width)]
          + sheet.rows.flatMap { lines(for: $0, width: width, in: context) }
      }
      return Array(sections.dropFirst())
    }
  }

  private static func lines(for row: KeyRow, width: Int, in context: Context) -> [Line] {
    let indent = min(17, width / 3)
    let keys = context.keymap.spelling(of: row).wrapped(to: indent - 1)
    let words = row.meaning.wrapped(to: width - indent)
    return (0..<max(keys.count, words.count)).map { index in
      Line(keys.dropFirst(index).first ?? "", context.palette.accent.bold).padded(to: indent)
        + Line(words.dropFirst(index).first ?? "", context.palette.text)
    }
  }
}

extension Binding where Owner: View {
  static var help: Binding { Binding(.help) { view, _ in [.open(Page.help(first: view.keys.scope))] }.hinted("help") }
}

/// The keys as a Markdown page.
package func keyReference() -> String {
  let keymap = Keymap()
  var lines = [
    "# Keys", "", "`C-x` is Control and x, `M-x` is Alt and x, and `S-tab` is Shift and Tab. The names are those that",
    "[`config.yml`](board.md#your-own-keys) takes.",
  ]
  for sheet in KeySheet.all {
    lines += ["", "## \(sheet.title)", "", "| Keys | Action | Names |", "|---|---|---|"]
    lines += sheet.rows.map { row in
      let names = row.actions.map { "`\($0.name)`" }.joined(separator: " ")
      return "| `\(keymap.spelling(of: row))` | \(row.meaning) | \(names) |"
    }
  }
  return lines.joined(separator: "\n") + "\n"
}
