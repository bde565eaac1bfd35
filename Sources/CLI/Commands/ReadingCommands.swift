import JSONKit
import TerminalKit
import TransitAPI
import TransitApplication
import TransitDomain
import TransitPresentation

extension Command {
  static var list: Command {
    let project = Parameter.option("project", short: "p", .project(), help: "only this project")
    let statuses = Parameter<Set<Status>>.words(
      "status", short: "s", help: "only tasks with these statuses, including done or abandoned")
    let types = Parameter<Set<TaskType>>.words("type", short: "t", help: "only tasks of these types")
    let search = Parameter.option(
      "search", .text("TEXT"), help: "only tasks with TEXT in their name, description or ID")
    let all = Parameter.flag("all", short: "a", help: "include done and abandoned tasks")
    let words = Parameter.operands(.text("WORD", completing: .query))
    let query = Parameter.option(
      "query", short: "q", .query, help: "only tasks that match this query; you can also leave out -q")
    let sort = Parameter<ListOrder?>.option(
      "sort", ValueType<ListOrder>.word.called("KEY"), help: ListOrder.names.joined(separator: ", "))
    return Command(
      "list", "List the unfinished tasks, or those that match a query",
      takes: [words.form, query.form, sort.form, project.form, statuses.form, types.form, search.form, all.form],
      examples: ["list -p Orbit", "list retry -priority:low --sort due", "list -q 'completed:7d label:ui' --json"]
    ) { call in
      let filter = try TaskFilter(statuses: call[statuses], types: call[types], search: call[search] ?? "")
      let text = try (call[words] + [call[query] ?? ""]).joined(separator: " ").trimmed
      var wanted = TaskSearch(filter, project: try call[project], query: text)
      wanted.prefersUnfinished = try !call[all]
      let tasks = try call.workspace.tasks.query(wanted, in: call[sort]?.order ?? .number)
      if tasks.isEmpty, call.isForPerson {
        let hidesFinished = wanted.prefersUnfinished && filter.statuses.isEmpty
        call.console.note(hidesFinished ? "No tasks match. --all takes in the finished ones." : "No tasks match.")
      }
      guard !call.wantsJSON else { return try call.console.print(JSONList(tasks[...], as: TaskJSON.row)) }
      try call.console.print(Listing(call.console).lines(for: tasks, call.when))
      guard call.isForPerson, !text.isEmpty else { return }
      let missed = try call.workspace.tasks.countMatchingOnlyInComments(wanted)
      if let hint = CommentHint.text(count: missed) { call.console.note(hint) }
    }
  }

  static var milestone: Command {
    let project = Parameter.option("project", short: "p", .project(), help: "only this project")
    return Command(
      "milestone", "List the milestones with their progress", takes: [project.form], examples: ["milestone -p Orbit"]
    ) { call in
      let rows = try call.workspace.tasks.milestones(in: call[project])
      if rows.isEmpty, call.isForPerson {
        call.console.note("No milestones. Give a task one with `transit edit TASK --milestone NAME`.")
      }
      try call.answer(.array(rows.map(TaskJSON.milestone.json)), Listing(call.console).lines(for: rows))
    }
  }

  static var show: Command {
    let task = Parameter.operand(.task)
    let full = Parameter.flag("full", help: "show every edit and metadata key, and the earlier descriptions")
    return Command(
      "show", "Show a task with its comments and history", takes: [task.form, full.form], examples: ["show T-42"]
    ) {
      call in
      let found = try call.workspace.tasks.currentDetail(call[task])
      if found.task.summary.status == .readyForImplementation, try !call.workspace.actor().isAgent {
        try call.workspace.review.noteShown(specOf: found.task.summary)
      }
      guard !call.wantsJSON else { return try call.console.print(TaskJSON.detail.json(found)) }
      let summary = found.task.summary
      var look = TaskLayout.Look(palette: call.console.palette, width: call.console.layoutWidth)
      look.isPlain = call.console.width == nil
      look.isUnfolded = try call[full]
      look.specRows = .max
      look.showsFeedback = try !look.isPlain && !call.workspace.actor().isAgent
      look.projects = try summary.planning.latest == nil ? [:] : call.workspace.projects.active().byID
      let title = look.palette.title(of: summary, in: found.project, at: call.when.now, width: look.width)
      let body = TaskLayout(found.task, in: found.project, zone: .local, look: look).rows(at: call.when.now).map(\.line)
      try call.console.print([Line(summary.fullLabel, look.palette.accent.bold)] + title + [Line()] + body)
    }
  }

  static var log: Command {
    let task = Parameter.optionalOperand(.task)
    let since = Parameter.option("since", .when, help: "list everything since then, instead of the latest 50 entries")
    return Command(
      "log", "List what happened to all tasks, or to one, newest first", takes: [task.form, since.form],
      examples: ["log", "log 42", "log --since yesterday"]
    ) { call in
      let start = try call[since].map { try call.when.moment($0, looking: .back) }
      let limit = start == nil ? 50 : .max
      let isOverview = try call.isForPerson && call[task] == nil
      let entries =
        try isOverview
        ? call.workspace.tasks.log(since: start, limit: limit).entries
        : call.workspace.tasks.activity(of: call[task], since: start, limit: limit)
      // Only a person who sees all tasks' log has caught up.
      let lastLook = try isOverview ? call.workspace.settings.noteLook() : nil
      let sheet = LogLayout(palette: call.console.palette, when: call.when, width: call.console.layoutWidth)
      let lines = isOverview ? LogLine.all(of: entries) : entries.map { LogLine($0) }
      try call.answer(
        .array(entries.map(TaskJSON.activity.json)), sheet.rows(of: lines, lastLook: lastLook).map(\.line))
    }
  }
}
