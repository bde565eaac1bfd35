/// The empty screen behind the standalone add popup. The program ends when the popup closes.
struct QuickAddScreen: View {
  private static let table: KeyTable<QuickAddScreen> = KeyTable(
    .board, [Binding(.quit) { _, _ in [.quit] }.hinted("quit")])

  private let defaults: TaskDefaults
  private var hasOpened: Bool = false

  init(_ defaults: TaskDefaults) { self.defaults = defaults }

  var presentation: Presentation { .screen }
  var keys: KeyTable<QuickAddScreen> { Self.table }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .dataChanged where !hasOpened:
      hasOpened = true
      return [.open(AddTaskForm.view(defaults, in: context))]
    case .uncovered: return [.quit]
    default: return []
    }
  }

  func draw(on canvas: inout Canvas, in context: Context) {
    if context.loadError != nil { canvas.loadingScreen(in: context) }
  }
}
