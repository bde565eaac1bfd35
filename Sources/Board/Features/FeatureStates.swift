import TransitApplication
import TransitDomain

/// The state that features keep beyond the life of one view. Each type is declared in its feature's folder.
///
/// A view reads it as `context.features`, and changes it by replying with `.updateFeatures`.
struct FeatureStates: Sendable {
  /// The projects, types and milestone that are chosen in the filter panel.
  var filter: TaskFilter = TaskFilter()
  var history: UndoHistory = UndoHistory()
  var attention: Attention = Attention()
  var addTask: AddTaskState = AddTaskState()
  var shownCode: ShownCode = ShownCode()
  /// The tasks whose merges are running or waiting.
  var merging: Set<UUID> = []
  var lastLookAtGitHub: Timestamp?
  var manualSync: ManualSync = ManualSync()
  /// It has no program to run until `BoardProgram` gives it the installed one.
  var highlighter: SyntaxHighlighter = SyntaxHighlighter()

  /// Whether an agent is installed, or has been at work since the board opened.
  var hasMetAgent: Bool = false
  /// Whether the board shows sample data.
  var isDemo: Bool = false
}

/// What features load from the store with each change.
struct FeatureData: Sendable {
  /// The unsent comments on diffs, by task.
  var drafts: [UUID: [LineComment]] = [:]
  /// Whether the `notify` command has failed the last time that it ran.
  var hasNotifyFailed: Bool = false
  var queue: QueueControl.State = .off
}

extension FeatureData {
  init(loadingFrom workspace: Workspace) throws(TransitError) {
    self.init(
      drafts: try workspace.review.drafts(), hasNotifyFailed: workspace.notifier.hasFailed, queue: workspace.queue.state
    )
  }
}

/// What one feature tells the views of others.
enum FeatureNews: Sendable {
  case filterChanged
  /// The user changed a task that may not be the selected one, for example with undo.
  case taskTouched(UUID)
  /// The user has approved, sent back or answered this task.
  case responded(UUID)
}

extension Context {
  var filter: TaskFilter { features.filter }
  var filterCount: Int { filter.projectIDs.count + filter.types.count + (filter.milestone == nil ? 0 : 1) }
  /// Until this is true, no screen speaks of agents. Their keys still work.
  var hasAgents: Bool { features.hasMetAgent || data.configuration.namesAgent }
  var attention: Attention { features.attention }
}

extension Directive {
  static func updateFeatures(_ change: @escaping @Sendable (inout FeatureStates) -> Void) -> Directive {
    .change { change(&$0.context.features) }
  }

  static func setFilter(_ filter: TaskFilter) -> Directive {
    .change { app in
      app.context.features.filter = filter
      app.send(.news(.filterChanged), to: app.stack.ids)
    }
  }
}
