import SystemKit
import TerminalKit
import TransitCore
import TransitJSON
import TransitPresentation
import TransitServices

extension Command {
  static var list: Command {
    let project = Parameter.option("project", short: "p", .project(), help: "only this project's")
    let statuses = Parameter<Set<Status>>.words("status", short: "s", help: "only these statuses, finished ones too")
    let types = Parameter<Set<TaskType>>.words("type", short: "t", help: "only these types")
    let search = Parameter.option("search", .text("TEXT"), help: "only those with TEXT in name, description or ID")
    let all = Parameter.flag("all", short: "a", help: "done and abandoned tasks too")
    return Command(
      "list", "List the unfinished tasks", takes: [project.form, statuses.form, types.form, search.form, all.form],
      examples: ["list -p Orbit", "list -s ready-for-review --json", "list --all --search retry"]
    ) { call in
      var filter = try TaskFilter(statuses: call[statuses], types: call[types], search: call[search] ?? "")
      filter.unfinishedOnly = try !call[all] && filter.statuses.isEmpty
      let tasks = try call.workspace.tasks.query(TaskSearch(filter, project: call[project]))
      if tasks.isEmpty, call.isForPerson {
        call.console.note(
          filter.unfinishedOnly ? "No unfinished tasks match. --all takes in the finished ones." : "No tasks match.")
      }
      try call.answer(.array(tasks.map(TaskJSON.row.json)), Listing(call.console).lines(for: tasks))
    }
  }

  static var show: Command {
    let task = Parameter.operand(.task)
    return Command("show", "Show a task with its timeline", takes: [task.form], examples: ["show T-42"]) { call in
      let found = try call.workspace.tasks.detail(call[task])
      func lines() -> [Line] {
        let palette = call.console.palette
        let sheet = TaskSheet(
          found.task, in: found.project, palette: palette, zone: .local, width: call.console.layoutWidth)
        return [Line(found.task.summary.fullLabel, palette.accent.bold)] + sheet.lines(at: call.workspace.store.now())
      }
      try call.answer(TaskJSON.detail.json(found), lines())
    }
  }

  static var wait: Command {
    let task = Parameter.operand(.task)
    let until = Parameter<Set<Status>>.words(
      "until", placeholder: "STATUS[,STATUS]", required: true, help: "the statuses to wait for")
    let timeout = Parameter.option("timeout", .seconds, help: "give up after this long, with exit status 1")
    return Command(
      "wait", "Block until a task reaches a status", takes: [task.form, until.form, timeout.form],
      examples: ["wait 42 --until done,in-progress --timeout 3600"]
    ) { call in
      let deadline = try call[timeout].map(Deadline.init)
      let found = try call.workspace.wait(for: call[task], toReach: call[until], until: deadline)
      let summary = found.task.summary
      try call.answer(TaskJSON.detail.json(found), [Line("\(summary.fullLabel) is \(summary.status.rawValue)")])
    }
  }
}
