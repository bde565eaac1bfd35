import TransitCore
import TransitJSON
import TransitServices

extension Command {
  private static let task: Parameter<TaskReference> = .operand(.task)
  private static let reason: Parameter<String?> = .option("comment", short: "c", .longText, help: "say why")

  static var move: Command {
    let status = Parameter<Status>.operand(.word)
    let expected = Parameter<Status?>.option("if", .word, help: "only if it has this status now")
    return Command(
      "move", "Give a task another status",
      takes: [task.form, status.form, expected.form, reason.form, Common.author.form],
      examples: [
        "move 42 in-progress --if ready-for-implementation", #"move 42 ready-for-review --comment "Tests pass""#,
      ]
    ) { call in
      let edit = try TaskEdit(status: call[status], comment: call[reason]?.unlessBlank)
      try apply(TaskUpdate(call[task], edit, ifStatus: call[expected]), call)
    }
  }

  static var abandon: Command {
    Command("abandon", "Give a task up", takes: [task.form, reason.form, Common.author.form], examples: ["abandon 42"])
    {
      call in
      let edit = try TaskEdit(status: .abandoned, comment: call[reason]?.unlessBlank)
      try apply(TaskUpdate(call[task], edit), call)
    }
  }

  static var restore: Command {
    Command(
      "restore", "Send an abandoned task back to Idea", takes: [task.form, Common.author.form], examples: ["restore 42"]
    ) { call in
      try apply(.restore(call[task]), call)
    }
  }

  private static func apply(_ update: TaskUpdate, _ call: Invocation) throws {
    let outcome = try call.workspace.tasks.update([update], by: call.author())[0]
    let before = outcome.before.summary
    let after = outcome.after.task.summary.status
    let result =
      before.status == after
      ? "is \(after.rawValue) already" : "moved from \(before.status.rawValue) to \(after.rawValue)"
    call.confirm(TaskJSON.moved.json(outcome), "\(before.fullLabel) \(result)")
  }
}
