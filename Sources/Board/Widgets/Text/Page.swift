import TerminalKit
import TransitDomain
import TransitPresentation

/// A panel of text to read.
struct Page: View {
  private static let proceed: Action = Action("continue", "go on", .enter)

  static let table: KeyTable<Page> = KeyTable(
    .page,
    Binding.vertical("scroll", hint: { $0.panel.canScroll(on: $1.screen) ? "scroll" : nil }) {
      page, movement, context in
      page.panel.move(movement, on: context.screen)
      return []
    },
    [
      Binding(proceed) { page, _ in [.close] + (page.next?.directives ?? []) }
        .hinted { page, _ in page.next?.label.lowercased() },
      .palette, .help, .close(.back),
    ])

  private let title: String
  private var panel: TextPanel
  /// What Enter does after closing the page, if anything.
  private let next: (label: String, directives: [Directive])?
  private let text: @Sendable (_ width: Int, Context) -> [Line]

  init(
    _ title: String, width: Int = 68, next: (label: String, directives: [Directive])? = nil,
    text: @escaping @Sendable (_ width: Int, Context) -> [Line]
  ) {
    self.title = title
    panel = TextPanel(width: width)
    self.next = next
    self.text = text
  }

  static func message(_ title: String, _ paragraphs: [String], next: (label: String, directives: [Directive])? = nil)
    -> Page
  {
    Page(title, next: next) { width, context in paragraphs.flatMap { context.palette.paragraph($0, width: width) } }
  }

  static var sync: Page {
    Page("Sync") { width, context in
      context.data.sync.facts(at: context.now).flatMap {
        context.palette.entry($0.label, $0.value, indent: 13, width: width)
      }
    }
  }

  var presentation: Presentation { .dialog }
  var keys: KeyTable<Page> { Self.table }

  mutating func layOut(in context: Context) { panel.lines = text(panel.textWidth(on: context.screen), context) }

  func nextChange(in context: Context) -> Timestamp? { context.inAMinute }

  func draw(on canvas: inout Canvas, in context: Context) {
    panel.draw(title: title, buttons: next.map { [($0.label, Self.proceed)] } ?? [], on: &canvas)
  }
}
