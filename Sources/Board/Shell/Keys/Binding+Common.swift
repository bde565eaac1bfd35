/// Bindings that several views share.
extension Binding {
  static func vertical(
    _ meaning: String, hint: @escaping TextProvider = { _, _ in nil },
    move: @escaping @Sendable (inout Owner, Movement, Context) -> [Directive]
  ) -> [Binding] {
    [
      Binding([(.down, .steps(1)), (.up, .steps(-1))], meaning, run: move).hinted(by: hint),
      Binding([(.top, .top), (.bottom, .bottom)], "go to the top or bottom", run: move),
      Binding([(.pageUp, .pages(-1)), (.pageDown, .pages(1))], "go a page up or down", run: move),
      Binding([(.halfPageUp, .halfPages(-1)), (.halfPageDown, .halfPages(1))], "go half a page", run: move),
    ].map { $0.asNavigation() }
  }

  static func sideways(_ meaning: String, step: @escaping @Sendable (inout Owner, Int, Context) -> [Directive])
    -> Binding
  {
    Binding([(.left, -1), (.right, 1)], meaning, run: step).asNavigation()
  }

  static func back(_ action: Action = .back) -> Binding {
    Binding(action) { _, _ in [.close] }.hinted("back").asNavigation()
  }
  static func close(_ action: Action) -> Binding { Binding(action, "close") { _, _ in [.close] }.hinted("close") }
}
