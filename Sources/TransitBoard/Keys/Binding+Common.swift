import TransitCore

/// The rows that several views have.
extension Binding {
  static func vertical(
    _ meaning: String, hint: @escaping Wording = { _, _ in nil },
    move: @escaping @Sendable (inout Owner, Movement, Context) -> [Reply]
  ) -> [Binding] {
    [
      Binding([(.down, .steps(1)), (.up, .steps(-1))], meaning, run: move).hinted(by: hint),
      Binding([(.top, .top), (.bottom, .bottom)], "go to the top or the bottom", run: move),
      Binding([(.pageUp, .pages(-1)), (.pageDown, .pages(1))], "go a page up or down", run: move),
    ]
  }

  static func sideways(_ meaning: String, step: @escaping @Sendable (inout Owner, Int, Context) -> [Reply]) -> Binding {
    Binding([(.left, -1), (.right, 1)], meaning, run: step)
  }

  static func back(_ action: Action = .back) -> Binding { Binding(action) { _, _ in [.close] }.hinted("back") }
  static func close(_ action: Action) -> Binding { Binding(action, "close") { _, _ in [.close] }.hinted("close") }

  static var undoAndRedo: [Binding] {
    [
      Binding(.undo) { _, context in context.history.undo.map { [.request($0)] } ?? [] }
        .hinted("undo")
        .unavailable("Nothing to undo.") { _, context in context.history.undo == nil },
      Binding(.redo) { _, context in context.history.redo.map { [.request($0)] } ?? [] }
        .unavailable("Nothing to redo.") { _, context in context.history.redo == nil },
    ]
  }
}

/// A view in which the person points at a task.
protocol TaskPointer: Sendable {
  var task: TaskSummary? { get }
}

extension Binding where Owner: TaskPointer {
  /// An action on the task that the person points at.
  static func onTask(
    _ action: Action, _ meaning: String? = nil, run: @escaping @Sendable (inout Owner, TaskSummary, Context) -> [Reply]
  ) -> Binding {
    let binding = Binding(action, meaning) { owner, context in
      guard let task = owner.task else { return [] }
      return run(&owner, task, context)
    }
    return binding.needingTask()
  }

  func needingTask() -> Binding { unavailable("No task is selected.") { owner, _ in owner.task == nil } }

  static var copyID: Binding { .onTask(.copyID) { _, task, _ in [.effect(.copy(task.handle))] } }
}
