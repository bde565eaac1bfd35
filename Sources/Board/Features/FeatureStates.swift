import TransitDomain

/// The state that features keep beyond the life of one view. Each type is declared in its feature's folder.
///
/// A view reads it as `context.features`, and changes it by replying with `.updateFeatures`.
struct FeatureStates: Sendable {
  var addTask: AddTaskState = AddTaskState()
  var shownCode: ShownCode = ShownCode()
  /// The tasks whose merges are running or waiting.
  var merging: Set<UUID> = []
  var manualSync: ManualSync = ManualSync()
  /// It has no program to run until `BoardProgram` gives it the installed one.
  var highlighter: SyntaxHighlighter = SyntaxHighlighter()

  /// Whether the board shows sample data.
  var isDemo: Bool = false
}
