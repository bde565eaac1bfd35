import TerminalKit
import TransitPresentation

extension KeySection {
  /// Every table of keys, in the order of the help and the docs.
  static let all: [KeySection] = [
    BoardView.columnKeys.section, BoardView.tableKeys.section, BoardView.carryingKeys.section,
    BoardView.searchKeys.section,
    ActionPalette.table.section, FilterPanel.table.section,
    DetailPanel.table.section, InboxScreen.table.section, AgentsScreen.table.section, DiffScreen.table.section,
    DiffScreen.searchKeys.section,
    LogScreen.table.section, FormView<CommentForm>.table.section, CompletedScreen.table.section,
    ReportScreen.table.section,
    SettingsScreen.table.section, HelpScreen.table.section, HelpScreen.searchKeys.section, Page.table.section,
    DiscardQuestion.table.section, EditConflictQuestion.table.section,
    GlobalKeys.table.section,
  ]
}

extension Binding where Owner: View {
  static var help: Binding { Binding(.help) { view, _ in [.open(HelpScreen(for: view.keys.scope))] }.hinted("help") }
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
