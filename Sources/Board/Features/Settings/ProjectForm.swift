import TransitApplication
import TransitDomain

/// The form that creates or edits a project.
struct ProjectForm: FormContent {
  /// The project being edited, or nil for a new one.
  private let base: Project?
  /// The defaults for the add form that opens next, if the user is creating this project in order to add a task.
  private let firstTask: TaskDefaults?
  /// Whether the form was filled in from the checkout that Transit was started in.
  private var isFromCheckout: Bool = false
  private var name: TextControl
  private var description: TextControl
  private var color: ColorControl
  private var repository: TextControl

  init(_ project: Project?, in context: Context, thenAdding firstTask: TaskDefaults? = nil) {
    base = project
    self.firstTask = firstTask
    name = TextControl(project?.name ?? "", placeholder: "a project's name, such as Home")
    description = TextControl(project?.description ?? "", placeholder: "optional")
    color = ColorControl(project?.color ?? .unused(among: context.projects.map(\.color)))
    repository = TextControl(project?.repository ?? "", placeholder: "optional git URL, or a checkout's path")
  }

  init(suggesting draft: ProjectEdit, in context: Context, thenAdding firstTask: TaskDefaults? = nil) {
    self.init(nil, in: context, thenAdding: firstTask)
    isFromCheckout = true
    name.replace(with: draft.name ?? "")
    name.isSelected = true
    description.replace(with: draft.description ?? "")
    repository.replace(with: draft.repository ?? "")
  }

  var title: String {
    guard base == nil else { return "Edit project" }
    guard isFromCheckout else { return firstTask == nil ? "New project" : "A task needs a project. Give it a name" }
    return firstTask == nil
      ? "Create a project from this checkout?" : "A task needs a project. Create one from this checkout?"
  }

  var rows: [FormRow<Self>] {
    [
      FormRow(firstTask == nil ? "Name" : "Project", \.name, field: .name),
      FormRow("Description", \.description, field: .description),
      FormRow("Colour", \.color, field: .color), FormRow("Repository", \.repository, field: .repository),
    ]
  }

  func submit(in context: Context) -> Request? {
    let edit = ProjectEdit(
      name: name.changed(from: base?.name), description: description.changed(from: base?.description),
      color: color.text.changed(from: base?.color.text), repository: repository.changed(from: base?.repository))
    return .write("the project \(name.value):\n\(description.value)") { workspace in
      let project = try workspace.projects.save(edit, to: base.map { .id($0.id) }, by: workspace.actor()).project
      var directives: [Directive] = [
        SettingsScreen.select(project), .projectWritten(ProjectStep(from: base, to: project)),
      ]
      if isFromCheckout {
        let linked = try workspace.projects.rememberCheckout(Checkout(), among: [project])
        directives.append(.updateFeatures { $0.addTask.checkoutProject = linked?.id })
      }
      if let firstTask { directives.append(.openWith { AddTaskForm.view(firstTask, in: $0) }) }
      return directives
    }
  }
}
