import JSONKit
import SystemKit
import TransitAPI
import TransitApplication
import TransitDomain

/// The options that set a task's fields.
private enum Fields {
  static let project: Parameter<ProjectReference?> = .option(
    "project", short: "p", .project(), help: "the task's project, by name or UUID")
  static let type: Parameter<TaskType?> = .option(
    "type", short: "t", .word, help: TaskType.names.joined(separator: ", "))
  static let description: Parameter<String?> = .option(
    "description", short: "d", .longText, help: "the task's description; - reads it from standard input")
  static let metadata: Parameter<[String: String]> = .pairs("meta", short: "m", help: "set a metadata key to a value")

  static var forms: [ParameterForm] { [project.form, type.form, description.form, metadata.form] + PlanOptions.forms }
}

extension Command {
  static var taskCommands: [Command] {
    [add, list, show, move, edit, abandon, delete, restore, comment, log, milestone]
  }

  static var add: Command {
    let name = Parameter.operands(.text("NAME"))
    let queue = Parameter.flag("queue", help: "queue the task for agents")
    return Command(
      "add", "Add a task; with no name, open a form for it",
      takes: [name.form] + Fields.forms + [queue.form, Common.author.form],
      examples: [
        #"add "Retry failed phases" -p Orbit -t bug -m git.branch=retry"#,
        "add Renew the certificates --priority high --due fri",
      ]
    ) { call in
      var draft = try NewTask(
        project: .name(""), name: call[name].joined(separator: " "), type: call[Fields.type] ?? .standard,
        description: call[Fields.description], metadata: call[Fields.metadata])
      try draft.apply(PlanOptions.read(call))
      draft.isQueued = try call[queue]
      draft.after = try call[PlanOptions.after]
      let added: DetailedTask?
      if try call[name].isEmpty {
        added = try askInPopup(for: draft, call)
      } else {
        draft.project = try call[Fields.project] ?? .id(chooseProject(call).id)
        added = try call.workspace.tasks.awaitNumber(of: call.workspace.tasks.create(draft, by: call.actor()))
      }
      guard let added else { return }
      let task = added.task.summary
      call.confirm(TaskJSON.created.json(task), "Added \(task.fullLabel) to \(added.project.name): \(task.name)")
    }
  }

  /// Returns the default project. If there is none, it asks a person for a name, and creates the project if that is new.
  private static func chooseProject(_ call: Invocation) throws -> Project {
    let projects = call.workspace.projects
    do { return try projects.defaultProject() } catch {
      guard call.canAsk, error.code == .projectNotFound || error.code == .ambiguousProject else { throw error }
      let known = try projects.active()
      let question =
        known.isEmpty
        ? "Every task belongs to a project. Name your first one:"
        : "Which project? \(known.map(\.name).joined(separator: ", ")), or a new name:"
      guard let name = try call.console.ask(question) else { throw error }
      if let project = known.named(name).first { return project }
      try projects.checkIsNoTypo(name)
      return try projects.create(ProjectEdit(name: name), by: call.actor()).project
    }
  }

  private static func askInPopup(for draft: NewTask, _ call: Invocation) throws -> DetailedTask? {
    guard File.standardInput.isTerminal else {
      throw call.reading.error("NAME is missing. Without it Transit opens a form, which needs a terminal.")
    }
    let project = try call[Fields.project].map(call.workspace.projects.active)
    guard let made = try call.frontEnds.quickAdd(call.workspace, project?.id, draft) else { return nil }
    return call.workspace.tasks.awaitNumber(of: made)
  }

  static var edit: Command {
    let name = Parameter.option("name", .text("NAME"), help: "the new name")
    let unset = Parameter.repeated(
      "unset", .text("KEY", completing: .names(.metadataKey)), help: "remove a metadata key")
    let unlabel = Parameter.repeated("unlabel", .label, help: "remove a label")
    return Command(
      "edit", "Change the name, description or other fields of tasks",
      takes: [TaskTargets.operand, name.form] + Fields.forms + [unlabel.form, unset.form] + TaskTargets.options
        + Common.signature,
      examples: [
        #"edit 42 --name "Retry twice" -m ci.build=1287 --unset git.branch"#,
        "edit --where label:ui --milestone Beta --priority high",
      ]
    ) { call in
      let pairs = try call[Fields.metadata]
      var edit = try TaskEdit(
        name: call[name], description: call[Fields.description], type: call[Fields.type],
        project: call[Fields.project], metadata: pairs, plan: PlanOptions.read(call))
      edit.plan.removedLabels = try call[unlabel]
      edit.after = try call[PlanOptions.after]
      for key in try call[unset] {
        guard pairs[key] == nil else { throw call.reading.error("\(key.quoted) is both set and unset.") }
        edit.metadata[key] = .some(nil)
      }
      guard !edit.isEmpty else { throw call.reading.error("There is nothing to change.") }
      try TaskTargets.update(call, as: { TaskJSON.detail.json(try $0.after.detail()) }, saying: describeEdit) {
        TaskUpdate($0, edit)
      }
    }
  }

  private static func describeEdit(_ outcome: TaskService.Outcome) -> String {
    let label = outcome.before.fullLabel
    guard let change = outcome.change else { return label + " is unchanged" }
    return "\(label): changed " + change.taskFields.map(\.noun).withoutRepeats.joined(separator: ", ")
  }

  private static var comment: Command {
    let task = Parameter.operand(.task)
    let text = Parameter.operand(.longText)
    return Command(
      "comment", "Comment on a task; - reads the text from standard input",
      takes: [task.form, text.form] + Common.signature, examples: [#"comment 42 "The second attempt passes""#]
    ) { call in
      let reference = try call[task]
      let added = try call.workspace.tasks.comment(call[text], on: reference, by: call.actor())
      call.confirm(TaskJSON.comment.json(added.comment), "Commented on \(added.task.fullLabel)")
    }
  }
}
