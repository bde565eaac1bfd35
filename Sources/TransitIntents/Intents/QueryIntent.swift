import TransitCore
import TransitJSON
import TransitServices

extension Intent {
  static var queryTasks: Intent {
    let statuses = Key.optional("status", .words(Status.self))
    let types = Key.optional("type", .words(TaskType.self))
    let search = Key.optional("search", .text, "In name, description or ID")
    let unfinished = Key.optional("unfinished", .flag, "Leave out done and abandoned")
    let limit = Key.optional("limit", .integer(from: 0), "Default: all; over MCP, 50")
    let offset = Key.optional("offset", .integer(from: 0))
    return Intent(
      name: "query-tasks", toolName: "query_tasks",
      summary:
        "List tasks by number. Filters combine with AND. With displayId or taskId, the row also has description, metadata, comments and history.",
      effect: .reads, keys: [statuses, types, ProjectKeys(), TaskKeys(), search, unfinished, limit, offset],
      output: Output(TaskJSON.row, listedAs: "tasks", paged: true),
      example: #"{"project": "Orbit", "status": ["spec", "ready-for-implementation"]}"#
    ) { input in
      let filter = try TaskFilter(
        statuses: input[statuses] ?? [], types: input[types] ?? [], unfinishedOnly: input[unfinished] ?? false,
        search: input[search] ?? "")
      let pageSize = try input[limit] ?? input.caller.defaultLimit
      guard let task = try input.optionalTask() else {
        let rows = try input.tasks.query(TaskSearch(filter, project: input.project()))
        return Answer(paging: rows, as: TaskJSON.row, offset: try input[offset], limit: pageSize)
      }
      let found = try input.tasks.query(task, TaskSearch(filter, project: input.project()))
      return Answer(paging: found.map { [$0] } ?? [], as: TaskJSON.detail, offset: try input[offset], limit: pageSize)
    }
  }
}
