import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Shows one task in full, as scrolling text under a fixed title. The detail panel, the inbox and the dock use it.
///
/// The owning view calls `show` with a summary, which is enough to draw the title at once. `PaneOwner.followUp` then
/// loads the whole task and passes it to `take`. `layOut` wraps the text and caches the result, because a description
/// can be megabytes long. Tab moves a focus over the checklist items and links in the text.
struct TaskPane: Sendable {
  /// A checklist item or a link that Tab can move to.
  enum Stop: Equatable {
    case item(Int)
    case link(Hyperlink)
  }

  /// The task to show. This summary is drawn until the whole task has loaded.
  private(set) var wanted: TaskSummary?
  private(set) var loaded: DetailedTask?
  /// The timing of the read that the pane needs next, or nil if it is up to date.
  var reload: Request.Timing?
  /// Whether the task has been deleted while it was shown.
  private(set) var hasLostItsTask: Bool = false
  var isUnfolded: Bool = false
  /// The tasks that had ended when the changes were last asked for.
  var endings: Set<String>?
  private var changes: ChangeSummary?
  private var drafts: [LineComment] = []
  /// The wrapped text, which is too slow to compute after each key. It is nil when it is out of date.
  private var textLayout: TaskLayout?
  private(set) var expiry: Timestamp?
  private var title: [Line] = []
  private(set) var rows: [Line] = []
  private var stops: [(row: Int, stop: Stop)] = []
  private var focusIndex: Int?
  private var scroll: Int = 0
  /// How many rows fit below the title.
  private var room: Int = 0
  /// The request for permission that is shown, since when, and how many of its rows have been on the screen.
  private var reading: (request: PermissionRequest, since: Timestamp, seenRows: Int)?
  private var requestEnd: Int = 0

  var height: Int { title.count + 1 + rows.count }
  var focus: Stop? { focusIndex.flatMap { stops.dropFirst($0).first?.stop } }
  var hasStops: Bool { !stops.isEmpty }
  var hasLink: Bool { stops.contains { if case .link = $0.stop { true } else { false } } }
  var canScroll: Bool { rows.count > room }

  /// The request for permission that the pane shows.
  var request: PermissionRequest? { reading?.request }

  /// Whether every row of that request has been on the screen.
  var hasShownWholeRequest: Bool { reading?.seenRows ?? 0 >= requestEnd }

  /// Whether the request has appeared so recently that a key cannot have been meant for it.
  func hasJustShownRequest(at now: Timestamp) -> Bool {
    reading.map { (0..<InboxScreen.verdictDelay).contains(now - $0.since) } ?? false
  }

  mutating func show(_ task: TaskSummary?, timing: Request.Timing) {
    guard task?.id != wanted?.id else { return }
    self = TaskPane()
    wanted = task
    reload = task == nil ? nil : timing
  }

  mutating func take(_ found: DetailedTask) {
    guard found.task.id == wanted?.id else { return }
    // Changes are only ever added, so their ids tell whether there is anything new.
    let isSame = loaded?.task.changes.map(\.id) == found.task.changes.map(\.id) && wanted == found.task.summary
    if !isSame || loaded?.project != found.project { textLayout = nil }
    hasLostItsTask = found.task.summary.isDeleted && wanted?.isDeleted == false
    loaded = found
    wanted = found.task.summary
  }

  mutating func take(_ summary: ChangeSummary?, of id: UUID) {
    guard id == wanted?.id else { return }
    changes = summary
    expiry = nil
  }

  mutating func move(_ movement: Movement) {
    scroll = movement.scroll(from: scroll, lines: rows.count, height: room)
    focusIndex = nil
  }

  /// Scrolls to the end, and stays there when more lines are loaded.
  mutating func stayAtEnd() { scroll = .max }

  mutating func moveFocus(by step: Int) {
    let firstInView = stops.firstIndex { $0.row >= scroll } ?? 0
    let index = (focusIndex ?? firstInView - max(0, step)).cycled(by: step, count: stops.count)
    focusIndex = index
    scroll = scroll.scrolled(toShow: stops[index].row..<stops[index].row + 1, height: room, total: rows.count)
  }

  mutating func layOut(in area: Rect, showsID: Bool, _ context: Context) {
    guard let wanted, let project = loaded?.project ?? context.project(of: wanted) else { return }
    let lead = Line(showsID ? wanted.label + "  " : "", context.palette.accent.bold)
    let whole = context.palette.title(of: wanted, in: project, lead: lead, at: context.now, width: area.width)
    // The fixed title takes at most a third of the height. The rest of a long name scrolls with the text.
    let limit = max(1, area.height / 3)
    if title.count != min(limit, whole.count) { expiry = nil }
    title = Array(whole.prefix(limit))
    room = area.height - title.count - 1
    guard let loaded else { return }
    defer { followReading(at: context.now) }
    var look = TaskLayout.Look(palette: context.palette, width: area.width)
    look.isUnfolded = isUnfolded
    look.showsFeedback = true
    if wanted.spec?.steps.isEmpty == false { look.projects = context.data.projectsByID }
    look.unfoldKey = context.key(.unfold)
    if textLayout?.look != look {
      if !hasShownWholeRequest { reading?.seenRows = 0 }
      textLayout = TaskLayout(loaded.task, in: project, zone: context.zone, look: look)
      expiry = nil
    }
    if case let saved = context.data.features.drafts[wanted.id] ?? [], saved != drafts {
      drafts = saved
      expiry = nil
    }
    guard let textLayout, expiry.map({ $0 <= context.now }) ?? true else { return }
    let rest = whole.dropFirst(limit) + draftRows(on: wanted, width: area.width, context.palette)
    let body = textLayout.rows(at: context.now, changes: changes)
    rows = Array(rest) + body.map(\.line)
    requestEnd = rest.count + textLayout.requestHeight
    stops = Self.stops(in: body).map { ($0.row + rest.count, $0.stop) }
    expiry = context.inAMinute
  }

  func draw(in area: Rect, barAt: Int, on canvas: inout Canvas) {
    canvas.grid.draw(title, in: area)
    let body = area.inset(top: title.count + 1)
    let first = scroll.clamped(below: rows.count - body.height + 1)
    if first > 0 { canvas.grid.fill(area.rows(title.count), with: "─", style: canvas.palette.faint) }
    canvas.document(rows, scroll: first, in: body, barAt: barAt)
    guard let focusIndex, let row = stops.dropFirst(focusIndex).first?.row else { return }
    canvas.grid.draw(Line("▸", canvas.palette.accent.bold), in: body.inset(left: -1).rows(row - first))
  }

  private mutating func followReading(at now: Timestamp) {
    guard let request = wanted?.work.claim?.request else { return reading = nil }
    if reading?.request != request {
      reading = (request, now, 0)
      scroll = 0
    }
    // Rows that a jump has skipped have not been seen.
    let first = scroll.clamped(below: rows.count - room + 1)
    if let seen = reading?.seenRows, first <= seen { reading?.seenRows = max(seen, first + room) }
  }

  /// Returns the rows about comments on the diff that have not been sent.
  private func draftRows(on task: TaskSummary, width: Int, _ palette: Palette) -> [Line] {
    let current = drafts.about(task)
    let earlier = drafts.filter { !current.contains($0) }
    var texts =
      current.isEmpty ? [] : ["✎ \(current.count.counting("line comment")) will be sent when you approve or send back."]
    if !earlier.isEmpty {
      texts += ["These comments were for an earlier handoff, and will not be sent:", earlier.note]
    }
    return texts.flatMap { palette.paragraph($0, palette.warning, width: width) } + (texts.isEmpty ? [] : [Line()])
  }

  private static func stops(in rows: [TextRow]) -> [(row: Int, stop: Stop)] {
    var stops: [(row: Int, stop: Stop)] = []
    for (index, row) in rows.enumerated() {
      if let item = row.item { stops.append((index, .item(item))) }
      for case let link? in row.line.spans.lazy.map(\.style.link) where stops.last?.stop != .link(link) {
        stops.append((index, .link(link)))
      }
    }
    return stops
  }
}
