import TerminalKit
import TransitCore
import TransitServices
import TransitStore
import TransitSync

/// Something that happened: input, or the result of an effect.
package enum Event {
  case key(Key)
  case paste(String)
  /// With what lies under the pointer, topmost first.
  case mouse(Input.Mouse, [Target])
  case resized(Rect)
  case time(Timestamp)
  case background(RGB)
  /// Some process may have written.
  case storeChanged
  case loaded(TaskService.Overview, Settings, SyncStatus)
  case loadFailed(TransitError)
  case taskLoaded(Located<TaskRecord>, TaskPurpose)
  case finishedLoaded([TaskSummary], total: Int)
  case olderCounted(Int)
  case reportLoaded(Report)
  case taskCreated(Located<TaskRecord>)
  case taskWritten(TaskService.Outcome, WriteKind)
  case conflict(theirs: [Assignment], current: TaskRecord)
  case projectSaved(Project)
  case remoteSet(summary: [String])
  case edited(String)
  case failed(TransitError, Effect)
}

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

package enum TaskPurpose: Sendable { case open, edit, refresh }

package enum WriteKind: Sendable { case move, form, undo, redo }

/// A thing on screen that the mouse can hit.
package enum Target: Equatable, Sendable {
  case action(Action)
  case card(UUID)
  case column(Column)
  /// A row of a list, or a field of a form.
  case row(Int)
  case option(Int)
  case panel
}
