import TransitApplication
import TransitDomain

extension Intent {
  static var queryTasks: Intent {
    let statuses = Key.optional("status", .words(Status.self))
    let types = Key.optional("type", .words(TaskType.self))
    let search = Key.optional("search", .text, "In name, description or ID")
    let query = Key.optional(
      "query", .text,
      "Words, and terms such as priority:urgent,high -label:ui is:overdue older:30d meta:git.branch=x comment:word")
    let excluded = Key.optional("not_status", .words(Status.self))
    let priorities = Key.optional("priority", .words(Priority.self))
    let milestone = Key.optional("milestone", .text)
    let sort = Key<ListOrder?>.optional("sort", .word)
    let unfinished = Key.optional("unfinished", .flag, "Leave out done and abandoned")
    let limit = Key.optional("limit", .integer(from: 0), "Default: all; over MCP, 50")
    let offset = Key.optional("offset", .integer(from: 0))
    return Intent(
      name: "query-tasks", toolName: "query_tasks",
      summary:
        "List tasks, by number unless sorted. Filters combine with AND. With displayId or taskId, the row also has description, metadata, comments and history.",
      effect: .reads,
      keys: [
        statuses, types, ProjectKeys(), TaskKeys(), search, unfinished, query, excluded, priorities, milestone, sort,
        BriefKey(), limit, offset,
      ],
      output: Output(TaskJSON.row, listedAs: "tasks", paged: true),
      example: #"{"project": "Orbit", "status": ["spec", "ready-for-implementation"]}"#
    ) { input in
      var filter = try TaskFilter(
        statuses: input[statuses] ?? [], types: input[types] ?? [], unfinishedOnly: input[unfinished] ?? false,
        search: input[search] ?? "")
      filter.excludedStatuses = try input[excluded] ?? []
      filter.priorities = try input[priorities] ?? []
      var wanted = try TaskSearch(filter, project: input.project(), query: input[query] ?? "")
      wanted.milestone = try input[milestone]?.unlessBlank
      let pageSize = try input[limit] ?? input.connection.defaultLimit
      guard let task = try input.optionalTask() else {
        let rows = try input.tasks.query(wanted, in: input[sort]?.order ?? .number)
        return try Answer(paging: rows, as: input.rowShape(), offset: input[offset], limit: pageSize)
      }
      let found = try input.tasks.query(task, wanted).map { [$0] } ?? []
      guard try input[BriefKey.flag] == true else {
        return try Answer(paging: found, as: TaskJSON.detail, offset: input[offset], limit: pageSize)
      }
      return try Answer(
        paging: found.map(\.withComments), as: TaskJSON.briefDetail, offset: input[offset], limit: pageSize)
    }
  }

  static var checkIn: Intent {
    let since = Key.optional("since", .text, "A time, or a span such as 7d. Default: 1d")
    return Intent(
      name: "check-in", toolName: "check_in",
      summary:
        "Show what needs the user, and what is being worked on, queued, overdue or finished.",
      effect: .reads, keys: [ProjectKeys(), since], output: Output(CheckInJSON.summary),
      example: #"{"since": "yesterday"}"#
    ) { input in
      let when = input.workspace.when
      let start = try input[since].map { try when.moment($0, looking: .back) }
      return Answer(
        try input.workspace.inbox.checkIn(on: input.project(), since: start, zone: when.zone), as: CheckInJSON.summary)
    }
  }
}
