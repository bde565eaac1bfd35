import TransitCore
import TransitServices

/// What `update` wants done. The results come back as events.
package enum Effect: Equatable {
  case load
  case loadTask(UUID, TaskPurpose)
  case loadFinished(TaskFilter, limit: Int)
  case countOlder(TaskFilter)
  case loadReport(Report.Period, TaskFilter)
  case createTask(NewTask)
  case updateTask(UUID, TaskEdit, WriteKind)
  case restoreTask(UUID, from: Status)
  case saveTask(TaskEdit, base: TaskRecord)
  case revert(UndoStep, own: Set<UUID>, WriteKind)
  /// Without an id, it creates the project.
  case saveProject(UUID?, ProjectEdit)
  case saveTheme(String)
  case rememberProject(UUID)
  case setRemote(String)
  case setSyncEnabled(Bool)
  case syncNow
  case openEditor(String)
  case copy(String)
  case redraw, suspend, quit

  /// Whether the form in front asked for it, and so should show its error.
  func belongs(to form: Form) -> Bool {
    switch self {
    case .createTask, .saveTask, .saveProject, .updateTask(_, _, .form), .openEditor: true
    case .setRemote: form.isBusy
    default: false
    }
  }

  /// Whether it reads the whole history, and so should wait for a pause in the typing.
  var isCostly: Bool {
    switch self {
    case .loadFinished, .countOlder, .loadReport: true
    default: false
    }
  }
}
