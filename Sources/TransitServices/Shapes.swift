import JSONKit
import TransitCore

// The JSON that scripts see. Keys may be added to these shapes, and never renamed or removed.

extension ListedTask {
  package var row: JSONObject {
    [
      "taskId": JSON(task.id), "displayId": JSON(task.number), "name": .string(task.name),
      "status": .string(task.status.rawValue),
      "type": .string(task.type.rawValue), "projectId": JSON(project.id), "projectName": .string(project.name),
      "creationDate": .string(task.created.text), "lastStatusChangeDate": .string(task.standing.changed.text),
      "completionDate": JSON(task.standing.completed?.text),
    ]
  }
}

extension DetailedTask {
  package var detail: JSONObject {
    listed.row + [
      "description": JSON(task.summary.description),
      "metadata": .object(JSONObject(task.summary.sortedMetadata.map { ($0.key, .string($0.value)) })),
      "comments": .array(task.comments.map { $0.json(on: task.id) }), "history": .array(task.history.map(\.json)),
    ]
  }

  /// What creating the task answers.
  package var receipt: JSONObject {
    ["taskId": JSON(task.id), "displayId": JSON(task.summary.number), "status": .string(task.summary.status.rawValue)]
  }
}

extension TaskService.Outcome {
  /// What a status change answers.
  package var receipt: JSON {
    [
      "taskId": JSON(before.id), "displayId": JSON(before.summary.number),
      "previousStatus": .string(before.summary.status.rawValue), "status": .string(after.task.summary.status.rawValue),
    ]
  }

  package var commentJSON: JSON { comment?.json(on: before.id) ?? .null }
}

extension ProjectService.Row {
  package var json: JSONObject {
    [
      "projectId": JSON(project.id), "name": .string(project.name), "description": .string(project.description),
      "gitRepo": JSON(project.repository), "color": .string(project.color.text),
      "activeTaskCount": .int(activeTaskCount),
      "archived": .bool(project.isArchived),
    ]
  }
}

extension TransitError {
  package func json(advising advice: (Remedy) -> String) -> JSON {
    ["error": .string(code.rawValue), "hint": .string(hint(advising: advice))]
  }
}

extension Comment {
  fileprivate func json(on task: UUID) -> JSON {
    [
      "commentId": JSON(id), "taskId": JSON(task), "authorName": .string(author.name), "isAgent": .bool(author.isAgent),
      "content": .string(text), "creationDate": .string(date.text),
    ]
  }
}

extension HistoryEntry {
  fileprivate var json: JSON {
    let (kind, field, from, to): (JSON, String?, JSON, JSON) =
      switch event {
      case .created(let status): ("created", nil, .null, .string(status.rawValue))
      case .moved(let from, let to): ("status", "status", .string(from.rawValue), .string(to.rawValue))
      case .numbered(let from, let to): ("number", "displayId", JSON(from), .int(to))
      // Descriptions can be a megabyte each, and would swamp the history.
      case .edited(_, .description): ("edit", "description", .null, .null)
      case .edited(let from, .metadata(let key, let value)): ("metadata", key, from.value, JSON(value))
      case .edited(let from, let to): ("edit", to.title, from.value, to.value)
      }
    return [
      "event": kind, "field": JSON(field), "from": from, "to": to, "authorName": .string(author.name),
      "isAgent": .bool(author.isAgent), "date": .string(date.text),
    ]
  }
}
