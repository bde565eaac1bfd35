import TerminalKit
import TransitCore
import TransitPresentation

/// The report for a period that the person can shift and stretch.
struct ReportView {
  static let lengths: [Int] = [Report.Period.standardDays, 91, 364, 7]

  var length: Int = 0
  /// How many periods before the present one.
  var periodsBack: Int = 0
  var report: Report?
  var scroll: Int = 0
}

extension AppState {
  mutating func openReport() -> [Effect] {
    layers.append(.report(ReportView()))
    return [load(ReportView())]
  }

  func load(_ view: ReportView) -> Effect {
    let days = ReportView.lengths[view.length]
    return .loadReport(
      Report.Period(days: days, endingOn: zone.day(of: now).adding(-days * view.periodsBack)), board.filter)
  }

  mutating func showReport(_ report: Report) {
    guard case .report(var view) = layers.last else { return }
    view.report = report
    replaceTop(with: .report(view))
  }

  mutating func perform(_ action: Action, in current: ReportView) -> [Effect] {
    var view = current
    let count = ReportView.lengths.count
    switch action {
    case .cancel: return closeTop()
    case .left, .right: view.periodsBack = (view.periodsBack + (action == .left ? 1 : -1)).clamped(below: 1000)
    case .next, .previous:
      (view.length, view.periodsBack) = ((view.length + (action == .next ? 1 : count - 1)) % count, 0)
    default:
      view.scroll =
        view.scroll.scrolled(by: action, lines: lines(of: view).count, height: Canvas.body(of: screen).height)
        ?? view.scroll
    }
    replaceTop(with: .report(view))
    return load(view) == load(current) ? [] : [load(view)]
  }

  func draw(_ view: ReportView, on canvas: inout Canvas) {
    let area = canvas.screen(
      title: "Report", detail: (view.report?.title ?? "") + (board.tickCount > 0 ? ", filtered" : ""))
    canvas.document(lines(of: view), scroll: view.scroll, in: area, barAt: screen.right - 1)
  }

  private func lines(of view: ReportView) -> [Line] {
    view.report.map { ReportSheet($0, palette: palette).lines(width: Canvas.body(of: screen).width) } ?? []
  }
}
