import TerminalKit
import TransitPresentation

/// The three tabs of the History view. Each is a screen of its own, and takes the place of the one before.
enum HistoryTab: String, CaseIterable {
  case log = "Log"
  case completed = "Completed"
  case report = "Report"

  fileprivate var action: Action { [.log: .log, .completed: .completed, .report: .report][self] ?? .log }

  fileprivate func screen(searching search: SearchField) -> any View {
    switch self {
    case .log: LogScreen(search: search)
    case .completed: CompletedScreen(search: search)
    case .report: ReportScreen(search: search)
    }
  }
}

extension Binding where Owner: Searchable {
  /// The keys that go to the other tabs, and take the search along.
  static func tabs(besides own: HistoryTab) -> [Binding] {
    HistoryTab.allCases.filter { $0 != own }.map { tab in
      Binding(tab.action) { owner, _ in [.close, .open(tab.screen(searching: owner.search))] }
    }
  }
}

extension Canvas {
  /// Draws the title bar with the tabs, and returns the area below it.
  mutating func history(_ shown: HistoryTab, detail: String) -> Rect {
    let isNarrow = grid.bounds.width < 56
    let body = screen(title: isNarrow ? "" : "History")
    var rest = grid.bounds.rows(0).inset(left: isNarrow ? 3 : 13, right: 1)
    for tab in HistoryTab.allCases {
      let drawn =
        tab == shown
        ? grid.draw(Line(" \(tab.rawValue) ", palette.selection), in: rest)
        : button(label(tab.rawValue, for: tab.action), tab.action, in: rest)
      rest = rest.inset(left: drawn.width + 2)
    }
    // The detail goes into the rule below the tabs if it does not fit beside them.
    let line = Line(detail, palette.secondary)
    grid.drawRight(
      line.width <= rest.width ? line : Line(" ") + line + Line(" "),
      in: line.width <= rest.width ? rest : grid.bounds.rows(1))
    return body
  }
}
