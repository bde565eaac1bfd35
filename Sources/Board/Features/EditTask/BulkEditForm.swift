import TransitApplication
import TransitDomain

/// The form that edits several tasks at once. A field that the user leaves alone is not changed in any task.
struct BulkEditForm: FormContent {
  private let tasks: [TaskSummary]
  private var type: ChipsControl<TaskType?>
  private var project: ChipsControl<Project?>
  private var status: ChipsControl<Status?>
  private var plan: PlanControls
  private let sharedProject: Project?

  init(_ tasks: [TaskSummary], in context: Context) {
    self.tasks = tasks
    sharedProject = tasks.shared(\.projectID).flatMap { context.data.projectsByID[$0] }
    type = ChipsControl(among: TaskType.allCases, shared: tasks.shared(\.type), label: \.shortName)
    project = ChipsControl(among: context.activeProjects, shared: sharedProject, label: \.name)
    status = ChipsControl(among: Status.allCases, shared: tasks.shared(\.status), label: \.title)
    plan = PlanControls(of: tasks, in: context)
  }

  var title: String { "Edit \(tasks.label)" }

  var rows: [FormRow<Self>] {
    plan.rows(at: \.plan) + [
      FormRow("Type", \.type), FormRow("Project", \.project, field: .project), FormRow("Status", \.status),
    ]
  }

  func submit(in context: Context) throws(TransitError) -> Request? {
    let newProject = project.changed(from: sharedProject) ?? nil
    let edit = TaskEdit(
      type: type.changed(from: tasks.shared(\.type)) ?? nil, project: newProject.map { .id($0.id) },
      status: status.changed(from: tasks.shared(\.status)) ?? nil, plan: try plan.edit(in: context))
    guard !edit.isEmpty else { return nil }
    let updates = tasks.map { TaskUpdate(.id($0.id), edit, ifStatus: edit.status == nil ? nil : $0.status) }
    return .update(updates, describedAs: "the edit of \(tasks.label)")
  }
}
