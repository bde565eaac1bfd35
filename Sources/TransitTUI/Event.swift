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
  case taskLoaded(DetailedTask, TaskPurpose)
  case finishedLoaded([TaskSummary], total: Int)
  case olderCounted(Int)
  case reportLoaded(Report)
  case taskCreated(DetailedTask)
  case taskWritten(TaskService.Outcome, WriteKind)
  case conflict(theirs: [TaskField], current: TaskRecord)
  case projectSaved(Project)
  case remoteSet(summary: [String])
  case edited(String)
  case failed(TransitError, Effect)
}

package enum TaskPurpose: Sendable { case open, edit, refresh }

package enum WriteKind: Sendable { case move, form, undo, redo }
