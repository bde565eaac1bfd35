import TransitApplication
import TransitDomain

/// The form that edits one task. It saves only what the user changed, and asks if someone else has changed that too.
struct EditTaskForm: FormContent {
  /// The task as it was when the form opened.
  private let base: TaskSummary
  private var name: TextControl
  private var description: TextControl
  private var type: ChipsControl<TaskType>
  private var project: ProjectControl
  private var status: ChipsControl<Status>
  private var plan: PlanControls
  private var after: AfterControl
  private var metadata: MetadataPairs

  init(_ task: TaskSummary, in context: Context) {
    base = task
    name = TextControl(task.name)
    description = TextControl(task.description ?? "", multiline: true, placeholder: "optional")
    type = ChipsControl(type: task.type)
    project = ProjectControl(among: context.projects, chosen: task.projectID)
    status = ChipsControl(Status.allCases, chosen: task.status, label: \.title)
    metadata = MetadataPairs(task.otherMetadata)
    plan = PlanControls(of: [task], in: context)
    after = AfterControl(task.prerequisites.links)
  }

  var title: String { "Edit \(base.label)" }

  var rows: [FormRow<Self>] {
    [
      FormRow("Name", \.name, field: .name), FormRow("Project", \.project, field: .project), FormRow("Type", \.type),
      FormRow("Description", \.description, field: .description), FormRow("Status", \.status),
    ] + plan.rows(at: \.plan) + after.rows(at: \.after) + metadata.rows(at: \.metadata)
  }

  mutating func refresh(in context: Context) {
    project.offer(context.projects)
    metadata.keepAnEmptyPair()
  }

  func submit(in context: Context) throws(TransitError) -> Request? {
    let edit = try edit(in: context)
    return edit.isEmpty && project.chosen != nil ? nil : write(edit, over: base)
  }

  func question(about error: TransitError, in context: Context) -> (any View)? {
    guard case .editClash(let theirs, let current) = error, let edit = try? edit(in: context) else { return nil }
    return EditConflictQuestion(theirs: theirs, task: current) { keptTheirs in
      let rest = keptTheirs.reduce(edit) { $0.leavingOut($1) }
      return FormView<Self>.message { form, _ in form.save(write(rest, over: current)) }
    }
  }

  private func edit(in context: Context) throws(TransitError) -> TaskEdit {
    let newProject = project.chosen.flatMap { $0.id == base.projectID ? nil : ProjectReference.id($0.id) }
    var edit = TaskEdit(
      name: name.changed(from: base.name), description: description.changed(from: base.description),
      type: type.changed(from: base.type), project: newProject, status: status.changed(from: base.status),
      metadata: try metadata.changes(), plan: try plan.edit(in: context))
    edit.after = try after.edit()
    return edit
  }

  private func write(_ edit: TaskEdit, over task: TaskSummary) -> Request {
    let pairs = edit.metadata.compactMap { key, value in value.map { "\(key)=\($0)" } }.sorted()
    let typed = [edit.name, edit.description].compactMap { $0 } + pairs
    let description = (["the edit of \(task.fullLabel)" + (typed.isEmpty ? "" : ":")] + typed).joined(separator: "\n")
    return .write(description) { workspace in
      let (chosen, made) = try project.resolve(in: workspace)
      var edit = edit
      if !made.isEmpty { edit.project = .id(chosen.id) }
      return made + [
        .tasksWritten(
          try workspace.tasks.update([TaskUpdate(.id(task.id), edit, basedOn: task)], by: workspace.actor()), .edit)
      ]
    }
  }
}
