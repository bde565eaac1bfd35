import TerminalKit
import TransitPresentation

extension KeySection {
  /// Every table of keys, in the order of the help and the docs.
  static let all: [KeySection] = [
    BoardView.columnKeys.section, BoardView.tableKeys.section, BoardView.carryingKeys.section,
    BoardView.searchKeys.section,
    ActionPalette.table.section, FilterPanel.table.section,
    DetailPanel.table.section, InboxScreen.table.section, DiffScreen.table.section, DiffScreen.searchKeys.section,
    LogScreen.table.section, FormView<CommentForm>.table.section, CompletedScreen.table.section,
    ReportScreen.table.section,
    SettingsScreen.table.section, Page.table.section, DiscardQuestion.table.section, EditConflictQuestion.table.section,
    GlobalKeys.table.section,
  ]
}

extension Page {
  /// Lists all keys, starting with those of `scope`.
  static func help(first scope: KeyScope) -> Page {
    Page("Keys", width: 76) { width, context in
      let own = KeySection(
        scope: .customCommands, rows: context.data.configuration.commands.map(\.row), takesText: false)
      let sections =
        KeySection.all.filter { $0.scope == scope } + (own.rows.isEmpty ? [] : [own])
        + KeySection.all.filter { $0.scope != scope }
      let text = sections.flatMap { section in
        [Line(), context.palette.heading(section.title, width: width)]
          + section.rows.flatMap { lines(for: $0, width: width, in: context) }
      }
      return Array(text.dropFirst())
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

/// Returns the key reference, `docs/keys.md`.
package func keyReference() -> String {
  let keymap = Keymap()
  var lines = [
    "# Keys", "", "`C-x` is Control and x, `M-x` is Alt and x, and `S-tab` is Shift and Tab. The names are those that",
    "[`config.yml`](board.md#your-own-keys) takes.",
  ]
  for section in KeySection.all {
    lines += ["", "## \(section.title)", "", "| Keys | Action | Names |", "|---|---|---|"]
    lines += section.rows.map { row in
      let names = row.actions.map { "`\($0.name)`" }.joined(separator: " ")
      return "| `\(keymap.spelling(of: row))` | \(row.meaning) | \(names) |"
    }
  }
  return lines.joined(separator: "\n") + "\n"
}
