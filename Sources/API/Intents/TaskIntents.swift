import TransitApplication
import TransitDomain

extension Intent {
  static var createTask: Intent {
    let name = Key.required("name", .text)
    let type = Key<TaskType>.required("type", .word)
    let description = Key.optional("description", .text)
    let metadata = Key.optional("metadata", .pairs(removable: false))
    return Intent(
      name: "create-task", toolName: "create_task",
      summary:
        "Create a task in a project. It starts as an idea. Its displayId is null until sync gives one.",
      effect: .adds,
      keys: [ProjectKeys(), name, type, description, metadata, PlanKeys(), AfterKey(), FolderKey(), AuthorKey()],
      output: Output(TaskJSON.created), example: #"{"project": "Orbit", "name": "Retry failed phases", "type": "bug"}"#
    ) { input in
      var draft = try NewTask(
        project: input.projectOfNewTask(), name: input[name], type: input[type], description: input[description],
        metadata: input[metadata]?.compactMapValues { $0 } ?? [:])
      try draft.apply(input.plan())
      draft.after = try input.links()
      let added = try input.tasks.awaitNumber(of: input.tasks.create(draft, by: input.actor()))
      return Answer(added.task.summary, as: TaskJSON.created)
    }
  }

  static var updateStatus: Intent {
    let status = Key<Status>.required("status", .word)
    let expected = Key<Status?>.optional("ifStatus", .word, "Move only if the task has this status now")
    let comment = Key.optional("comment", .text, "Tell the user why")
    let spec = Key.optional("spec", .text, "The plan, as Markdown")
    let steps = Key.optional("steps", .steps, "Parts to merge one by one")
    return Intent(
      name: "update-status", toolName: "update_task_status",
      summary: "Move a task to any status. ready-for-review and ready-for-implementation hand it to the user.",
      effect: .advances,
      keys: [TaskKeys(), status, expected, comment, spec, steps, FolderKey(), ClaimKey(), AuthorKey(), ForUserKey()],
      output: Output(TaskJSON.moved),
      example: #"{"displayId": 42, "status": "ready-for-review", "comment": "Look at the jitter."}"#
    ) { input in
      var edit = try TaskEdit(status: input[status], comment: input[comment]?.unlessBlank)
      edit.spec = try SpecDraft(text: input[spec], steps: input[steps])
      let condition = try input[expected]
      let outcomes = try input.tasks.update(
        .named([input.task()]), by: input.actor(), WriteOptions(checksRemote: condition != nil)
      ) { TaskUpdate($0, edit, ifStatus: condition) }
      return Answer(outcomes[0], as: TaskJSON.moved)
    }
  }

  static var updateTask: Intent {
    let name = Key.optional("name", .exactText)
    let description = Key.optional("description", .exactText, "An empty string clears it")
    let type = Key<TaskType?>.optional("type", .word)
    let expected = Key.optional("ifDescription", .exactText, "Change only if this is the description now")
    return Intent(
      name: "update-task", toolName: "update_task",
      summary: "Change a task's fields. To clear priority, milestone, labels or due, remove that metadata key.",
      effect: .sets,
      keys: [
        TaskKeys(), name, description, type, ProjectKeys(), PlanKeys(), AfterKey(), expected, BriefKey(), ClaimKey(),
        AuthorKey(),
        ForUserKey(),
      ],
      output: Output(TaskJSON.detail), example: #"{"displayId": 42, "name": "Retry failed phases twice"}"#
    ) { input in
      var edit = try TaskEdit(
        name: input[name], description: input[description], type: input[type], project: input.project(),
        plan: input.plan())
      edit.after = try input.links()
      guard !edit.isEmpty else {
        let keys = [
          "name", "description", "type", "project", "projectId", "priority", "milestone", "labels", "due", "after",
        ]
        throw TransitError.badArgument(.nothingToChange(expected: keys))
      }
      var update = TaskUpdate(try input.task(), edit)
      update.expectedDescription = try input[expected]
      return try input.answer(about: input.tasks.update([update], by: input.actor())[0].after)
    }
  }

  static var updateMetadata: Intent {
    let metadata = Key.required("metadata", .pairs(removable: true), "A null value removes its key")
    return Intent(
      name: "update-metadata", toolName: "update_metadata",
      summary: "Merge string pairs into a task's metadata.",
      effect: .sets, keys: [TaskKeys(), metadata, BriefKey(), ClaimKey(), AuthorKey()], output: Output(TaskJSON.detail),
      example: #"{"displayId": 42, "metadata": {"git.branch": "retry", "ci.build": null}}"#
    ) { input in
      let outcome = try input.tasks.update(input.task(), TaskEdit(metadata: input[metadata]), by: input.actor())
      return try input.answer(about: outcome.after)
    }
  }

  static var addComment: Intent {
    let content = Key.required("content", .text)
    return Intent(
      name: "add-comment", toolName: "add_comment", summary: "Add a comment to a task.", effect: .adds,
      keys: [TaskKeys(), content, ClaimKey(), AuthorKey()], output: Output(TaskJSON.comment),
      example: #"{"displayId": 42, "content": "The second attempt passes."}"#
    ) { input in
      Answer(
        try input.tasks.comment(input[content], on: input.task(), by: input.actor()).comment, as: TaskJSON.comment)
    }
  }
}
