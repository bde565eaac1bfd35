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

  init() {}

  package init(project: UUID?, from draft: NewTask) {
    self.project = project
    type = draft.type
    description = draft.description ?? ""
    metadata = draft.metadata
    isQueued = draft.isQueued
  }
}

/// The form that adds a task.
struct AddTaskForm: FormContent {
  private var name: TextControl = TextControl(placeholder: "What needs doing?")
  private var project: ProjectControl
  private var type: ChipsControl<TaskType>
  private var description: TextControl
  private var plan: PlanControls
  private let metadata: [String: String]
  private let isQueued: Bool

  private init(_ defaults: TaskDefaults, in context: Context) {
    let filter = context.filter
    let filtered = filter.projectIDs.count == 1 ? filter.projectIDs.first : filter.milestone?.projectID
    let guesses = [
      defaults.project, filtered, context.features.addTask.checkoutProject, context.data.settings.lastProject,
    ]
    let guess = guesses.compactMap { $0 }.first { context.data.projectsByID[$0]?.isArchived == false }
    project = ProjectControl(among: context.projects, chosen: guess)
    let onlyType = filter.types.count == 1 ? filter.types.first : nil
    type = ChipsControl(type: onlyType ?? defaults.type)
    description = TextControl(defaults.description, multiline: true, placeholder: "optional")
    var start = TaskSummary(id: UUID(), name: "", projectID: project.chosen?.id ?? UUID(), created: context.now)
    start.metadata = defaults.metadata
    if let milestone = filter.milestone { start.metadata[PlanKey.milestone.rawValue] = milestone.name }
    metadata = start.metadata
    isQueued = defaults.isQueued
    plan = PlanControls(of: [start], in: context)
  }

  /// Returns the form. If there is no active project, it returns a page that offers to create one.
  static func view(_ defaults: TaskDefaults = TaskDefaults(), in context: Context) -> any View {
    guard context.activeProjects.isEmpty else { return FormView(AddTaskForm(defaults, in: context)) }
    let isFirst = context.projects.isEmpty
    let text =
      isFirst
      ? "Every task belongs to a project.\nCreate one in Settings: Enter goes there."
      : "All projects are archived. Bring one back in Settings, or press Enter to create another."
    let form = FormView(ProjectForm(nil, in: context, thenAdding: defaults))
    return Page(isFirst ? "No project yet" : "No active project", width: 52, next: ("Create a project", form)) {
      width, context in context.palette.paragraph(text, width: width)
    }
  }

  var title: String { "New task" }

  var rows: [FormRow<Self>] {
    [
      FormRow("Name", \.name, field: .name), FormRow("Project", \.project, field: .project), FormRow("Type", \.type),
      FormRow("Description", \.description, field: .description),
    ] + plan.rows(at: \.plan)
  }

  mutating func refresh(in context: Context) { project.offer(context.projects) }

  func submit(in context: Context) throws(TransitError) -> Request? {
    guard let chosen = project.chosen else { throw .noProjectYet }
    var draft = NewTask(
      project: .id(chosen.id), name: name.value, type: type.chosen, description: description.value, metadata: metadata)
    try draft.apply(plan.edit(in: context))
    draft.isQueued = isQueued
    let remember = Request.write("the project to add to next") { workspace in
      try workspace.settings.update { $0.lastProject = chosen.id }
      return []
    }
    let followUp: [Reply] = context.data.settings.lastProject == chosen.id ? [] : [.request(remember)]
    return .write(["a new task in \(chosen.name):", name.value, description.value].joined(separator: "\n")) { [draft] in
      let created = try $0.tasks.create(draft, by: $0.user)
      return [.updateFeatures { $0.addTask.lastCreated = created }, BoardView.showAdded(created.task.summary)]
        + followUp
    }
  }
}
