import JSONKit
import TransitCore
import TransitServices
import TransitWorkspace

extension Intent {
  package static let all: [Intent] = [
    createTask, updateStatus, queryTasks, updateTask, updateMetadata, addComment, createProject, queryProjects,
  ]

  private static let createTask: Intent = Intent(
    name: "create-task", toolName: "create_task",
    summary: "Create a task in a project. It starts as an idea. Its displayId is null until sync can number it.",
    effect: .adds,
    arguments: Argument.project + [
      Argument("name", .text, required: true), Argument("type", .type, required: true), Argument("description", .text),
      Argument("metadata", .pairs(removable: false)), .author,
    ], output: .created, example: #"{"project": "Orbit", "name": "Retry failed phases", "type": "bug"}"#
  ) { input, caller in
    guard let project = input.project else {
      throw TransitError.invalid("The project is missing. Expected \"project\" or \"projectId\".")
    }
    let draft = NewTask(
      project: project, name: input.text("name") ?? "", type: input.word("type") ?? .standard,
      description: input.text("description"), metadata: input.pairs("metadata").compactMapValues { $0 })
    return Answer(value: .object(try caller.workspace.createAndNumber(draft, by: caller.author(of: input)).receipt))
  }

  private static let updateStatus: Intent = Intent(
    name: "update-status", toolName: "update_task_status",
    summary: "Move a task to any status. The two ready-for statuses hand it to the person.", effect: .setsAndAdds,
    arguments: Argument.task + [
      Argument("status", .status, required: true),
      Argument("ifStatus", .status, "Move only if the task has this status now"),
      Argument("comment", .text, "Why, for the person"), .author,
    ], output: .moved, example: #"{"displayId": 42, "status": "in-progress", "ifStatus": "ready-for-implementation"}"#
  ) { input, caller in
    let edit = TaskEdit(status: input.word("status"), comment: input.text("comment")?.unlessBlank)
    return Answer(value: try caller.update(input, edit).receipt)
  }

  private static let queryTasks: Intent = Intent(
    name: "query-tasks", toolName: "query_tasks",
    summary:
      "List tasks by number. Filters combine with AND. With displayId or taskId, the row also has description, metadata, comments and history.",
    effect: .reads,
    arguments: [Argument("status", .statuses), Argument("type", .types)] + Argument.project + Argument.task + [
      Argument("search", .text, "In name, description or ID"),
      Argument("unfinished", .flag, "Leave out done and abandoned"),
      Argument("limit", .integer(minimum: 0), "Default: all; over MCP, 50"), Argument("offset", .integer(minimum: 0)),
    ], output: .taskRows, example: #"{"project": "Orbit", "status": ["spec", "ready-for-implementation"]}"#
  ) { input, caller in
    let tasks = caller.workspace.tasks
    let filter = TaskFilter(
      statuses: Set(input.words("status")), types: Set(input.words("type")), unfinishedOnly: input.flag("unfinished"),
      search: input.text("search") ?? "")
    func page<Row>(_ rows: [Row], _ shape: (Row) -> JSONObject) -> Answer {
      let shown = rows.dropFirst(input.integer("offset") ?? 0).prefix(
        input.integer("limit") ?? caller.defaultLimit ?? rows.count)
      return Answer(
        value: .array(shown.map { .object(shape($0)) }),
        page: (rows.count, shown.endIndex < rows.count ? shown.endIndex : nil))
    }
    guard let task = try input.task(in: tasks) else {
      return page(try tasks.query(filter, project: input.project), \.row)
    }
    return page(try tasks.query(task, filter, project: input.project).map { [$0] } ?? [], \.detail)
  }

  private static let updateTask: Intent = Intent(
    name: "update-task", toolName: "update_task", summary: "Change a task's name, description, type or project.",
    effect: .sets,
    arguments: Argument.task + [
      Argument("name", .text), Argument("description", .text, "An empty string clears it"), Argument("type", .type),
    ]
      + Argument.project + [.author], output: .taskDetail,
    example: #"{"displayId": 42, "name": "Retry failed phases twice"}"#
  ) { input, caller in
    let edit = TaskEdit(
      name: input.text("name"), description: input.text("description"), type: input.word("type"), project: input.project
    )
    guard !edit.isEmpty else {
      throw TransitError.invalid("There is nothing to change. Expected name, description, type, project or projectId.")
    }
    return Answer(value: .object(try caller.update(input, edit).after.detail))
  }

  private static let updateMetadata: Intent = Intent(
    name: "update-metadata", toolName: "update_metadata",
    summary: "Merge string pairs into a task's metadata, by convention under git., ci. and agent. keys.", effect: .sets,
    arguments: Argument.task + [
      Argument("metadata", .pairs(removable: true), required: true, "A null value removes its key"), .author,
    ],
    output: .taskDetail, example: #"{"displayId": 42, "metadata": {"git.branch": "retry", "ci.build": null}}"#
  ) { input, caller in
    Answer(value: .object(try caller.update(input, TaskEdit(metadata: input.pairs("metadata"))).after.detail))
  }

  private static let addComment: Intent = Intent(
    name: "add-comment", toolName: "add_comment", summary: "Add a comment to a task.", effect: .adds,
    arguments: Argument.task + [Argument("content", .text, required: true), .author], output: .comment,
    example: #"{"displayId": 42, "content": "The second attempt passes."}"#
  ) { input, caller in
    Answer(value: try caller.update(input, TaskEdit(comment: input.text("content"))).commentJSON)
  }

  private static let createProject: Intent = Intent(
    name: "create-project", toolName: "create_project", summary: "Create a project. Its name must be new.",
    effect: .adds,
    arguments: [
      Argument("name", .text, required: true), Argument("description", .text, required: true),
      Argument("gitRepo", .text, "Repository URL"), Argument("color", .text, "#RRGGBB"),
    ], output: .projectRow, example: #"{"name": "Orbit", "description": "Runs agents in phases"}"#
  ) { input, caller in
    let draft = ProjectEdit(
      name: input.text("name"), description: input.text("description"), color: input.text("color"),
      repository: input.text("gitRepo"))
    return Answer(value: .object(try caller.workspace.projects.create(draft, by: caller.author(of: input)).json))
  }

  private static let queryProjects: Intent = Intent(
    name: "query-projects", toolName: "query_projects", summary: "List projects by name.", effect: .reads,
    arguments: [Argument("includeArchived", .flag)], output: .projectRows, example: #"{"includeArchived": true}"#
  ) { input, caller in
    Answer(
      value: .array(
        try caller.workspace.projects.list(includingArchived: input.flag("includeArchived")).map { .object($0.json) }))
  }
}

extension Intent.Caller {
  fileprivate func author(of input: Arguments) throws(TransitError) -> Author {
    try author(named: input.text("authorName"))
  }

  fileprivate func update(_ input: Arguments, _ edit: TaskEdit) throws(TransitError) -> TaskService.Outcome {
    guard let task = try input.task(in: workspace.tasks) else {
      throw .invalid("The task is missing. Expected \"displayId\" or \"taskId\", by itself or inside \"task\".")
    }
    return try workspace.tasks.update(task, edit, ifStatus: input.word("ifStatus"), by: author(of: input))
  }
}
