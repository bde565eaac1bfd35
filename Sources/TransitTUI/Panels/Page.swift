import TerminalKit
import TransitCore
import TransitSync

/// A panel of text to read or a question to answer.
struct Page {
  enum Content {
    case help(first: Keymap.Context)
    case message(title: String, [String])
    case sync
    case needsProject
    case discard
    case conflict(theirs: [TaskField], current: TaskRecord)
  }

  static let sync: Page = Page(content: .sync)

  let content: Content
  var scroll: Int = 0

  static func help(first: Keymap.Context) -> Page { Page(content: .help(first: first)) }
  static func message(title: String, _ paragraphs: [String]) -> Page {
    Page(content: .message(title: title, paragraphs))
  }

  var context: Keymap.Context {
    switch content {
    case .discard: .discard
    case .conflict: .conflict
    default: .page
    }
  }

  /// Whether Enter does more than close it.
  var leadsOn: Bool {
    switch content {
    case .needsProject, .discard: true
    default: false
    }
  }

  fileprivate var width: Int {
    switch content {
    case .help: 76
    case .discard, .needsProject: 52
    default: 68
    }
  }
}

extension AppState {
  mutating func perform(_ action: Action, in page: Page) -> [Effect] {
    switch (page.content, action) {
    case (.needsProject, .confirm):
      layers.removeLast()
      layers.append(.form(.project(nil, among: overview.projects, thenAddsTask: true)))
      return []
    case (.discard, .confirm): return closeTop() + closeTop()
    case (.conflict(_, let current), .keepMine): return closeTop() + resolve(current: current, yielding: [])
    case (.conflict(let theirs, let current), .keepTheirs):
      return closeTop() + resolve(current: current, yielding: theirs)
    case (_, .cancel), (_, .confirm): return closeTop()
    default:
      let (lines, frame) = measure(page)
      if let scroll = page.scroll.scrolled(by: action, lines: lines.count, height: frame.content.height) {
        replaceTop(with: .page(Page(content: page.content, scroll: scroll)))
      }
      return []
    }
  }

  func canScroll(_ page: Page) -> Bool {
    let (lines, frame) = measure(page)
    return lines.count > frame.content.height
  }

  func draw(_ page: Page, on canvas: inout Canvas) {
    let lines = measure(page).lines
    let (title, buttons): (String, [(String, Action)]) =
      switch page.content {
      case .help: ("Keys", [])
      case .message(let title, _): (title, [])
      case .sync: ("Sync", [])
      case .needsProject:
        (overview.projects.isEmpty ? "No project yet" : "No active project", [("Create a project", .confirm)])
      case .discard: ("Discard changes?", [("Discard", .confirm), ("Keep editing", .cancel)])
      case .conflict: ("Changed by someone else", [("Keep mine", .keepMine), ("Keep theirs", .keepTheirs)])
      }
    let frame = canvas.panel(title: title, width: page.width, contentHeight: lines.count)
    canvas.document(lines, scroll: page.scroll, in: frame.content, barAt: frame.outline.right - 1)
    canvas.buttons(buttons, in: page.context, at: frame.buttons)
  }

  private func measure(_ page: Page) -> (lines: [Line], frame: PanelFrame) {
    let lines = lines(
      of: page.content, width: PanelFrame(screen: screen, width: page.width, contentHeight: 0).content.width)
    return (lines, PanelFrame(screen: screen, width: page.width, contentHeight: lines.count))
  }

  private func lines(of content: Page.Content, width: Int) -> [Line] {
    switch content {
    case .help(let first): return helpLines(first: first, width: width)
    case .message(_, let paragraphs): return paragraphs.flatMap { palette.paragraph($0, width: width) }
    case .sync: return sync.facts(at: now).flatMap { palette.entry($0.label, $0.value, indent: 13, width: width) }
    case .needsProject where !overview.projects.isEmpty:
      return palette.paragraph(
        "All projects are archived. Bring one back in Settings, or press Enter to create another.", width: width)
    case .needsProject:
      return palette.paragraph(
        "Every task belongs to a project.\nCreate one in Settings: Enter goes there.", width: width)
    case .discard: return palette.paragraph("What you changed in this form will be lost.", width: width)
    case .conflict(let theirs, let current):
      let intro = "\(current.summary.label) was changed while you were editing it. It now has:"
      return palette.paragraph(intro, width: width) + [Line()]
        + theirs.flatMap { palette.entry($0.title, String(describe($0).prefix(200)), indent: 13, width: width) }
    }
  }

  private func describe(_ assignment: TaskField) -> String {
    switch assignment {
    case .standing(let standing): standing.status.title
    case .project(let id): projects[id]?.name ?? id.text
    case .name, .description, .type, .created, .number, .origin, .metadata: assignment.value.string ?? "(nothing)"
    }
  }

  private func helpLines(first: Keymap.Context, width: Int) -> [Line] {
    let contexts = [first] + Keymap.Context.allCases.filter { $0 != first }
    let indent = min(17, width / 3)
    let sections = contexts.flatMap { context in
      [Line(), palette.heading(context.rawValue, width: width)]
        + Keymap.bindings(in: context).flatMap { binding in
          let (keys, words) = (binding.keys.wrapped(to: indent - 1), binding.meaning.wrapped(to: width - indent))
          return (0..<max(keys.count, words.count)).map { row in
            Line(row < keys.count ? keys[row] : "", palette.accent.bold).padded(to: indent)
              + Line(row < words.count ? words[row] : "", palette.text)
          }
        }
    }
    return Array(sections.dropFirst())
  }
}
