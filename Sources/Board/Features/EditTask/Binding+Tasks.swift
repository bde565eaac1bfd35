import TerminalKit
import TransitApplication
import TransitDomain

/// A view that has a selected task.
protocol TaskSelecting: Sendable {
  var task: TaskSummary? { get }

  /// The tasks that an action applies to: the marked ones, or the selected one if none is marked.
  var targets: [TaskSummary] { get }
  var hasMarks: Bool { get }
  /// The link in the task's text that has the focus.
  var focusedLink: Hyperlink? { get }

  /// Whether a change by someone else has just put another task under the selection.
  func hasJustSwitchedTask(at now: Timestamp) -> Bool
}

extension TaskSelecting {
  var targets: [TaskSummary] { [task].compactMap { $0 } }
  var hasMarks: Bool { false }
  var hasTargets: Bool { hasMarks || task != nil }
  var focusedLink: Hyperlink? { nil }

  func hasJustSwitchedTask(at now: Timestamp) -> Bool { false }
}

extension Action {
  static let moveLeft: Action = Action("move-left", "move the task one column left", "H")
  static let moveRight: Action = Action("move-right", "move the task one column right", "L")
  static let pickStatus: Action = Action("status", "pick a status", "s")
  static let done: Action = Action("done", "mark it done", "D")
  static let delete: Action = Action("delete", "delete the task", .delete)
  static let lowerPriority: Action = Action("lower-priority", "lower the priority", "<")
  static let raisePriority: Action = Action("raise-priority", "raise the priority", ">")
}

/// The bindings that edit tasks. They work the same in every view that shows tasks.
extension Binding where Owner: TaskSelecting {
  private static var noTask: String { "No task is selected." }

  /// Returns a binding that acts on the selected task. It is unavailable while no task is selected.
  static func onTask(
    _ action: Action, _ meaning: String? = nil,
    run: @escaping @Sendable (inout Owner, TaskSummary, Context) -> [Directive]
  ) -> Binding {
    let binding = Binding(action, meaning) { owner, context in
      guard let task = owner.task else { return [] }
      return run(&owner, task, context)
    }
    return binding.unavailable(noTask) { owner, _ in owner.task == nil }
  }

  static var copyID: Binding { .onTask(.copyID) { _, task, _ in [.effect(.copy(task.typedID))] } }

  static var edit: Binding {
    Binding(.edit) { owner, context in
      let tasks = owner.targets
      return [
        .open(
          tasks.count == 1 ? FormView(EditTaskForm(tasks[0], in: context)) : FormView(BulkEditForm(tasks, in: context)))
      ]
    }.needingTargets()
  }

  static var moveOneColumn: Binding {
    Binding([(.moveLeft, -1), (.moveRight, 1)], "move the task one column") { owner, step, _ in
      Request.move(owner.targets) { Column($0.status).shifted(by: step).status(forDropFrom: $0.status) }.directives
    }.needingTargets()
  }

  static var pickStatus: Binding {
    Binding(.pickStatus) { owner, _ in [.open(FormView(StatusForm(owner.targets)))] }.needingTargets()
  }

  static var markDone: Binding {
    Binding(.done) { owner, _ in
      Request.move(owner.targets) { _ in .done }.map { [.request($0)] } ?? [.say("That is done already.")]
    }.needingTargets()
  }

  /// Deletes at once, since undo brings the tasks back. It asks first if that would interrupt someone's work.
  static var delete: Binding {
    Binding(.delete) { owner, _ in
      let tasks = owner.targets
      let request = Request.write("deleting \(tasks.label)") {
        [.tasksWritten(try $0.tasks.delete(.named(tasks.map { .id($0.id) }), by: $0.actor()), .edit)]
      }
      let warnings = tasks.compactMap(\.warningBeforeDeleting)
      return [
        warnings.isEmpty
          ? .request(request)
          : .open(Page.message("Delete \(tasks.label)?", warnings, next: ("Delete", [.request(request)])))
      ]
    }.needingTargets()
  }

  /// Abandons the tasks, or restores them if all of them are already abandoned.
  static var abandonOrRestore: Binding {
    Binding(.abandon) { owner, _ in
      let tasks = owner.targets
      let status = tasks.allSatisfy { $0.status == .abandoned } ? StatusEngine.restoredStatus : .abandoned
      return Request.move(tasks) { _ in status }.directives
    }.needingTargets()
  }

  static var changePriority: Binding {
    Binding([(.lowerPriority, -1), (.raisePriority, 1)], "lower or raise priority") { owner, step, _ in
      let tasks = owner.targets.filter { $0.priority.raised(by: step) != $0.priority }
      guard !tasks.isEmpty else { return [.say("The priority is \(step > 0 ? "urgent" : "low") already.")] }
      let updates = tasks.map {
        TaskUpdate(.id($0.id), TaskEdit(plan: PlanEdit(priority: $0.priority.raised(by: step))))
      }
      return [.request(.update(updates, describedAs: "the priority of \(tasks.label)"))]
    }.needingTargets()
  }

  func needingTargets() -> Binding { unavailable(Self.noTask) { owner, _ in !owner.hasTargets } }
}
