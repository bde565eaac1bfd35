import TransitApplication
import TransitDomain

/// The form that creates or edits a project.
struct ProjectForm: FormContent {
  /// The project being edited, or nil for a new one.
  private let base: Project?
  /// The defaults for the add form that opens next, if the user is creating this project in order to add a task.
  private let firstTask: TaskDefaults?
  private var name: TextControl
  private var description: TextControl
  private var color: ColorControl
  private var repository: TextControl

  init(_ project: Project?, in context: Context, thenAdding firstTask: TaskDefaults? = nil) {
    base = project
    self.firstTask = firstTask
    name = TextControl(project?.name ?? "")
    description = TextControl(project?.description ?? "", placeholder: "What is it about?")
    color = ColorControl(project?.color ?? .unused(among: context.projects.map(\.color)))
    repository = TextControl(project?.repository ?? "", placeholder: "optional git URL")
  }

  var title: String { base == nil ? "New project" : "Edit project" }

  var rows: [FormRow<Self>] {
    [
      FormRow("Name", \.name, field: .name), FormRow("Description", \.description, field: .description),
      FormRow("Colour", \.color, field: .color), FormRow("Repository", \.repository, field: .repository),
    ]
  }

  func submit(in context: Context) -> Request? {
    let edit = ProjectEdit(
      name: name.changed(from: base?.name), description: description.changed(from: base?.description),
      color: color.text.changed(from: base?.color.text), repository: repository.changed(from: base?.repository))
    return .write("the project \(name.value):\n\(description.value)") { workspace in
      let row =
        try base.map { try workspace.projects.update(.id($0.id), edit, by: workspace.user) }
        ?? workspace.projects.create(edit, by: workspace.user)
      let next = firstTask.map { defaults in Reply.openWith { AddTaskForm.view(defaults, in: $0) } }
      return [SettingsScreen.select(row.project), .say("Saved \(row.project.name)")] + [next].compactMap { $0 }
    }
  }
}
