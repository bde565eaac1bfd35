import JSONKit
import TransitAPI
import TransitApplication
import TransitDomain

extension Command {
  private static let reason: Parameter<String?> = .option(
    "comment", short: "c", .longText, help: "add a comment that says why")

  static var move: Command {
    let status = Parameter<Status>.operand(.word)
    let expected = Parameter<Status?>.option("if", .word, help: "move the tasks only if they all have this status now")
    return Command(
      "move", "Move tasks to another status",
      takes: [TaskTargets.operand, status.form, expected.form, reason.form] + TaskTargets.options + Common.signature,
      examples: [
        "move 42 in-progress --if ready-for-implementation", #"move 42 ready-for-review --comment "Tests pass""#,
        "move --where 'milestone:Beta status:idea' planning",
      ]
    ) { call in
      let edit = try TaskEdit(status: call[status], comment: call[reason]?.unlessBlank)
      let condition = try call[expected]
      try TaskTargets.update(call, isConditional: condition != nil, as: TaskJSON.moved.json, saying: describeMove) {
        TaskUpdate($0, edit, ifStatus: condition)
      }
    }
  }

  static var abandon: Command {
    Command(
      "abandon", "Abandon tasks that you no longer plan to do",
      takes: [TaskTargets.operand, reason.form] + TaskTargets.options + Common.signature,
      examples: ["abandon 42 43", "abandon --where 'older:90d -priority:urgent,high' --dry-run"]
    ) { call in
      let edit = try TaskEdit(status: .abandoned, comment: call[reason]?.unlessBlank)
      try TaskTargets.update(call, as: TaskJSON.moved.json, saying: describeMove) { TaskUpdate($0, edit) }
    }
  }

  static var restore: Command {
    Command(
      "restore", "Send abandoned tasks back to Idea",
      takes: [TaskTargets.operand] + TaskTargets.options + Common.signature,
      examples: ["restore 42", "restore --where completed:today"]
    ) { call in
      try TaskTargets.update(
        call, among: [.abandoned], as: TaskJSON.moved.json, saying: describeMove, TaskUpdate.restore)
    }
  }

  private static func describeMove(_ outcome: TaskService.Outcome) -> String {
    let before = outcome.before
    let after = outcome.after.summary.status
    guard before.status != after else { return "\(before.fullLabel) is \(after.rawValue) already" }
    return "\(before.fullLabel) moved from \(before.status.rawValue) to \(after.rawValue)"
  }
}
