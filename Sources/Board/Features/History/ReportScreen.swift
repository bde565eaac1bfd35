import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Shows the report of completed tasks, for a period that the user can move and resize.
struct ReportScreen: View, Searchable {
  private static let lengths: [Int] = [Report.Period.standardDays, 91, 364, 7]
  private static let nextLength: Action = Action("next-length", "switch to the next period length", .tab)
  private static let previousLength: Action = Action(
    "previous-length", "switch to the previous period length", .backTab)

  static let table: KeyTable<ReportScreen> = KeyTable(
    .report,
    [
      Binding.sideways("go to the period before or after") { screen, step, context in
        screen.periodsBack = (screen.periodsBack - step).clamped(below: 1000)
        return [screen.load(.afterPause, in: context)]
      }.hinted("earlier/later"),
      Binding([(nextLength, 1), (previousLength, -1)], "change the period's length") { screen, step, context in
        screen.length = screen.length.cycled(by: step, count: lengths.count)
        screen.periodsBack = 0
        return [screen.load(.afterPause, in: context)]
      }.hinted("length").hintingFirstActionOnly(),
    ],
    Binding.vertical("scroll", hint: { _, _ in "scroll" }) { $0.move($1, in: $2) },
    [Binding(.search) { $0.startSearch(in: $1) }.hinted("search"), .palette, .help, .back()],
    Binding.tabs(besides: .report))

  var search: SearchField
  private var length: Int = 0
  /// How many periods before the current one the report shows.
  private var periodsBack: Int = 0
  private var report: Report?
  private var scroll: Int = 0
  private var lines: [Line] = []
  /// The width and palette that `lines` were laid out for. It is nil when they are out of date.
  private var layout: (width: Int, palette: Palette)?

  init(search: SearchField) { self.search = search }

  var presentation: Presentation { .screen }
  var keys: KeyTable<ReportScreen> { search.hasFocus ? Self.searchKeys : Self.table }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? { typeInSearch(typed, in: context) }
  mutating func searchChanged(in context: Context) -> [Directive] { [load(.afterPause, in: context)] }

  mutating func move(_ movement: Movement, in context: Context) -> [Directive] {
    scroll = movement.scroll(from: scroll, lines: lines.count, height: Canvas.body(of: context.screen).height)
    return []
  }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .opened: [load(.beforeNextKey, in: context)]
    case .dataChanged: [load(.refresh, in: context)]
    default: []
    }
  }

  mutating func layOut(in context: Context) {
    let width = Canvas.body(of: context.screen).width
    guard let report, layout?.width != width || layout?.palette != context.palette else { return }
    lines = ReportLayout(report, palette: context.palette).lines(width: width)
    layout = (width, context.palette)
  }

  func draw(on canvas: inout Canvas, in context: Context) {
    let narrowing = context.filter.milestone?.name ?? (context.filterCount > 0 ? "filtered" : nil)
    let area = canvas.history(.report, detail: (report?.title ?? "") + (narrowing.map { ", " + $0 } ?? ""))
    canvas.document(lines, scroll: scroll, in: area, barAt: context.screen.right - 1)
    if search.isShown { search.draw(on: &canvas) }
  }

  private func load(_ timing: Request.Timing, in context: Context) -> Directive {
    let days = Self.lengths[length]
    let period = Report.Period(days: days, endingOn: context.zone.day(of: context.now).adding(-days * periodsBack))
    return read("report", timing) { [zone = context.zone, filter = filter(in: context)] workspace in
      try workspace.tasks.report(period, zone: zone, of: TaskSearch(filter))
    } then: { screen, report in
      screen.report = report
      screen.layout = nil
    }
  }
}
