import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The values that a new task starts with.
package struct TaskDefaults: Sendable {
  var project: UUID?
  var type: TaskType = .standard
  var description: String = ""
  var metadata: [String: String] = [:]
  var isQueued: Bool = false
  var after: [TaskReference] = []
  /// Whether the board's selection moves to the task once it is added.
  var selectsTask: Bool = true

  init() {}

  /// Starts with the values that keep the task in view under a filter and a search.
  init(under filter: TaskFilter, in context: Context) {
    let inherited = InheritedValues(from: filter, among: context.data.overview.tasks)
    project = inherited.projectID
    type = inherited.type ?? .standard
    metadata = inherited.metadata
  }

  package init(project: UUID?, from draft: NewTask) {
    self.project = project
    type = draft.type
    description = draft.description ?? ""
    metadata = draft.metadata
    isQueued = draft.isQueued
    after = draft.after.added
  }
}

/// The form that adds a task. It starts with four rows, and shows the planning fields on request.
struct AddTaskForm: FormContent {
  private var name: TextControl = TextControl(placeholder: "What needs doing?")
  private var project: ProjectControl
  private var type: ChipsControl<TaskType>
  private var description: TextControl
  private var plan: PlanControls
  private var after: AfterControl
  private let metadata: [String: String]
  private var isQueued: Bool
  private let selectsTask: Bool
  private(set) var hasHiddenRows: Bool

  private init(_ defaults: TaskDefaults, in context: Context) {
    let guesses = [defaults.project, context.features.addTask.checkoutProject, context.data.settings.lastProject]
    let guess = guesses.compactMap { $0 }.first { context.data.projectsByID[$0]?.isArchived == false }
    project = ProjectControl(among: context.projects, chosen: guess)
    type = ChipsControl(type: defaults.type)
    description = TextControl(defaults.description, multiline: true, placeholder: "optional")
    var start = TaskSummary(id: UUID(), name: "", projectID: project.chosen?.id ?? UUID(), created: context.now)
    start.metadata = defaults.metadata
    metadata = start.metadata
    isQueued = defaults.isQueued
    selectsTask = defaults.selectsTask
    plan = PlanControls(of: [start], in: context)
    after = AfterControl([], adding: defaults.after)
    hasHiddenRows = defaults.after.isEmpty
  }

  /// Returns the form. If there is no active project, it returns the form that creates one first.
  static func view(_ defaults: TaskDefaults = TaskDefaults(), in context: Context) -> any View {
    guard context.activeProjects.isEmpty else { return FormView(AddTaskForm(defaults, in: context)) }
    if context.projects.isEmpty, let suggestion = context.features.addTask.suggestedProject {
      return FormView(ProjectForm(suggesting: suggestion, in: context, thenAdding: defaults))
    }
    return FormView(ProjectForm(nil, in: context, thenAdding: defaults))
  }

  var title: String { "New task" }
  var width: Int { 60 }
  var canQueue: Bool { true }

  var hiddenValues: String? {
    let values = PlanKey.allCases.compactMap { key in metadata[key.rawValue].map { "\(key.rawValue) \($0)" } }
    return hasHiddenRows && !values.isEmpty ? "With " + values.joined(separator: " · ") : nil
  }

  var rows: [FormRow<Self>] {
    [
      FormRow("Name", \.name, field: .name), FormRow("Project", \.project, field: .project), FormRow("Type", \.type),
      FormRow("Description", \.description, field: .description),
    ] + (hasHiddenRows ? [] : plan.rows(at: \.plan) + after.rows(at: \.after))
  }

  mutating func showHiddenRows() { hasHiddenRows = false }

  mutating func queueOnSave() { isQueued = true }

  mutating func refresh(in context: Context) { project.offer(context.projects) }

  func submit(in context: Context) throws(TransitError) -> Request? {
    var draft = NewTask(
      project: .name(""), name: name.value, type: type.chosen, description: description.value, metadata: metadata)
    try draft.apply(plan.edit(in: context))
    draft.isQueued = isQueued
    draft.after = try after.edit()
    try draft.validate()
    let lastProject = context.data.settings.lastProject
    return .write(["a new task in \(project.name):", name.value, description.value].joined(separator: "\n")) {
      [draft] workspace in
      let (chosen, made) = try project.resolve(in: workspace)
      var draft = draft
      draft.project = .id(chosen.id)
      let created = try workspace.tasks.create(draft, by: workspace.actor())
      let task = created.task.summary
      let remember = Request.note("the project to add to next") {
        try $0.settings.update { $0.lastProject = chosen.id }
      }
      let record = Directive.updateFeatures { features in
        features.addTask.lastCreated = created
        features.history.record(.tasks(UndoStep(adding: created.task)), from: .edit)
      }
      return made + [record, selectsTask ? BoardView.showAdded(task) : .say("Added \(task.label)")]
        + (lastProject == chosen.id ? [] : [.request(remember)])
    }
  }
}

extension Action {
  /// The diff has its own action for adding, because `n` goes to the next match there.
  static let addFromDiff: Action = Action("add-from-diff", "add a task", "+")
}

extension Binding where Owner: TaskSelecting {
  /// Adds a task to the selected task's project, and leaves every selection where it is.
  static func addBesideTask(_ action: Action = .add) -> Binding {
    Binding(action) { owner, context in
      var defaults = TaskDefaults()
      defaults.project = owner.task?.projectID
      defaults.selectsTask = false
      return [.open(AddTaskForm.view(defaults, in: context))]
    }
  }
}
