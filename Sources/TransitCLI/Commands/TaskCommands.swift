import JSONKit
import SystemKit
import TerminalKit
import TransitCore
import TransitJSON
import TransitPresentation
import TransitServices

extension Command {
  private static let author: Option = Option("author", value: "NAME", help: "sign as this agent, not as yourself")
  private static let reason: Option = Option("comment", "c", value: "TEXT", help: "say why")
  private static let fields: [Option] = [
    Option("project", "p", value: "PROJECT", .project, help: "its project, by name or UUID"),
    Option("type", "t", value: "TYPE", .type, help: TaskType.names.joined(separator: ", ")),
    Option("description", "d", value: "TEXT", help: "its description; - reads standard input"),
    Option("meta", "m", value: "KEY=VALUE", repeatable: true, help: "set a metadata pair"),
  ]

  static let taskCommands: [Command] = [
    Command(
      "add", "Add a task, or without a name show the add popup", operands: [Operand(name: "NAME", isRequired: false)],
      options: fields + [author], examples: [#"add "Retry failed phases" -p Orbit -t bug -m git.branch=retry"#],
      run: add),
    Command(
      "list", "List the unfinished tasks",
      options: [
        Option("project", "p", value: "PROJECT", .project, help: "only this project's"),
        Option(
          "status", "s", value: "STATUS", .status, repeatable: true, help: "only these statuses, finished ones too"),
        Option("type", "t", value: "TYPE", .type, repeatable: true, help: "only these types"),
        Option("search", value: "TEXT", help: "only those with TEXT in name, description or ID"),
        Option("all", "a", help: "done and abandoned tasks too"),
      ], examples: ["list -p Orbit", "list -s ready-for-review --json", "list --all --search retry"], run: list),
    Command("show", "Show a task with its timeline", operands: [.task], examples: ["show T-42"]) { call in
      let found = try call.workspace.tasks.detail(call.task())
      let sheet = TaskSheet(
        found.task, in: found.project, palette: call.console.palette, zone: .local, now: call.workspace.store.now())
      let label = Line(found.task.summary.fullLabel, call.console.palette.accent.bold)
      try call.answer(TaskJSON.detail.json(found), [label] + sheet.lines(width: call.console.layoutWidth))
    },
    Command(
      "move", "Give a task another status", operands: [.task, Operand(name: "STATUS", values: .status)],
      options: [Option("if", value: "STATUS", .status, help: "only if it has this status now"), reason, author],
      examples: [
        "move 42 in-progress --if ready-for-implementation", #"move 42 ready-for-review --comment "Tests pass""#,
      ]
    ) { call in
      try move(call, to: Status(reading: call.operands[1]))
    },
    Command(
      "edit", "Change a task", operands: [.task],
      options: [Option("name", value: "NAME", help: "its name")] + fields + [
        Option("unset", value: "KEY", repeatable: true, help: "remove a metadata pair"), author,
      ],
      examples: [#"edit 42 --name "Retry twice" -m ci.build=1287 --unset git.branch"#], run: edit),
    Command("abandon", "Give a task up", operands: [.task], options: [reason, author], examples: ["abandon 42"]) {
      call in
      try move(call, to: .abandoned)
    },
    Command(
      "restore", "Send an abandoned task back to Idea", operands: [.task], options: [author], examples: ["restore 42"]
    ) { call in
      try announce(call.workspace.tasks.update([.restore(call.task())], by: call.author())[0], call)
    },
    Command(
      "comment", "Comment on a task; - reads the text from standard input", operands: [.task, Operand(name: "TEXT")],
      options: [author],
      examples: [#"comment 42 "The second attempt passes""#]
    ) { call in
      let added = try call.workspace.tasks.comment(
        call.text(call.operands[1]) ?? "", on: call.task(), by: call.author())
      try call.answer(TaskJSON.comment.json(added.comment), "Commented on \(added.task.fullLabel)")
    },
    Command(
      "wait", "Block until a task reaches a status", operands: [.task],
      options: [
        Option(
          "until", value: "STATUS[,STATUS]", .status, repeatable: true, required: true, help: "the statuses to wait for"
        ),
        Option("timeout", value: "SECONDS", help: "give up after this long, with exit status 1"),
      ], examples: ["wait 42 --until done,in-progress --timeout 3600"], run: wait),
  ]

  private static func add(_ call: Invocation) throws {
    var draft = NewTask(
      project: .name(""), name: call.operands.first ?? "", type: try call.word("type") ?? .standard,
      description: try call.text(call["description"]), metadata: try call.pairs("meta"))
    let added: DetailedTask
    if call.operands.isEmpty {
      guard File.standardInput.isTerminal else {
        throw call.reading.error("NAME is missing, and the add popup needs a terminal.")
      }
      let project = try call.project.map(call.workspace.projects.active)
      guard let made = try call.frontEnds.quickAdd(call.workspace, project?.id, draft) else { return }
      added = call.workspace.sync.awaitNumber(of: made, in: call.workspace.tasks)
    } else {
      draft.project = try call.project ?? .id(call.workspace.projects.implied().id)
      added = try call.workspace.createAndNumber(draft, by: call.author())
    }
    try call.answer(
      TaskJSON.created.json(added.task.summary),
      "Added \(added.task.summary.fullLabel) to \(added.project.name): \(added.task.summary.name)")
  }

  private static func list(_ call: Invocation) throws {
    let filter = TaskFilter(
      statuses: try call.words("status"), types: try call.words("type"),
      unfinishedOnly: !call.has("all") && !call.has("status"),
      search: call["search"] ?? "")
    let tasks = try call.workspace.tasks.query(filter, project: call.project)
    if tasks.isEmpty, !call.has("json"), call.console.width != nil {
      call.console.note(
        filter.unfinishedOnly ? "No unfinished tasks match. --all takes in the finished ones." : "No tasks match.")
    }
    try call.answer(.array(tasks.map(TaskJSON.row.json)), Listing(call.console).lines(for: tasks))
  }

  private static func move(_ call: Invocation, to status: Status) throws {
    let edit = TaskEdit(status: status, comment: try call.text(call["comment"])?.unlessBlank)
    try announce(call.workspace.tasks.update(call.task(), edit, ifStatus: call.word("if"), by: call.author()), call)
  }

  private static func announce(_ outcome: TaskService.Outcome, _ call: Invocation) throws {
    let (before, after) = (outcome.before.summary, outcome.after.task.summary.status)
    let what =
      before.status == after
      ? "is \(after.rawValue) already" : "moved from \(before.status.rawValue) to \(after.rawValue)"
    try call.answer(TaskJSON.moved.json(outcome), "\(before.fullLabel) \(what)")
  }

  private static func edit(_ call: Invocation) throws {
    var edit = TaskEdit(
      name: call["name"], description: try call.text(call["description"]), type: try call.word("type"),
      project: call.project,
      metadata: try call.pairs("meta"))
    for key in call.reading.options["unset"] ?? [] {
      guard edit.metadata.updateValue(nil, forKey: key) ?? nil == nil else {
        throw call.reading.error("\(key.quoted) is both set and unset.")
      }
    }
    guard !edit.isEmpty else { throw call.reading.error("There is nothing to change.") }
    let outcome = try call.workspace.tasks.update(call.task(), edit, by: call.author())
    let fields = outcome.change?.taskFields.map(\.title).joined(separator: ", ")
    try call.answer(
      TaskJSON.detail.json(outcome.after),
      outcome.before.summary.fullLabel + (fields.map { ": changed " + $0 } ?? " is unchanged"))
  }

  private static func wait(_ call: Invocation) throws {
    let deadline = try call["timeout"].map { text in
      guard let seconds = Double(text), (0...1e9).contains(seconds) else {
        throw call.reading.error("\(text.quoted) is not a number of seconds.")
      }
      return Deadline(after: .seconds(seconds))
    }
    let found = try call.workspace.wait(for: call.task(), toReach: call.words("until"), until: deadline)
    try call.answer(
      TaskJSON.detail.json(found), "\(found.task.summary.fullLabel) is \(found.task.summary.status.rawValue)")
  }
}
