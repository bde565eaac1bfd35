import TerminalKit
import TransitPresentation

extension KeySection {
  /// Every table of keys, in the order of the help and the docs.
  static let all: [KeySection] = [
    BoardView.columnKeys.section, BoardView.tableKeys.section, BoardView.carryingKeys.section,
    BoardView.searchKeys.section,
    ActionPalette.table.section, Menu.table.section, FilterPanel.table.section,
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
