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
    let spec = Parameter.option("spec", .file, help: "hand over this Markdown as the spec; - is standard input")
    let steps = Parameter.option("steps", .file, help: "propose the steps in this JSON array, each with a name")
    return Command(
      "move", "Move tasks to another status",
      takes: [TaskTargets.operand, status.form, expected.form, reason.form, spec.form, steps.form] + TaskTargets.options
        + Common.signature,
      examples: [
        "move 42 in-progress --if ready-for-implementation", #"move 42 ready-for-review --comment "Tests pass""#,
        "move --where 'milestone:Beta status:idea' planning", "move 42 ready-for-implementation --spec plan.md",
      ]
    ) { call in
      var edit = try TaskEdit(status: call[status], comment: call[reason]?.unlessBlank)
      edit.spec = try SpecDraft(text: call[spec], steps: call[steps].map(Self.steps))
      let condition = try call[expected]
      try TaskTargets.update(call, isConditional: condition != nil, as: TaskJSON.moved.json, saying: describeMove) {
        TaskUpdate($0, edit, ifStatus: condition)
      }
    }
  }

  private static func steps(in text: String) throws -> [SpecDraft.Step] {
    let json: JSON
    do { json = try JSON(parsing: Array(text.utf8)) } catch {
      throw TransitError.badInput(.stepsNotJSON(reason: "\(error)"))
    }
    return try SpecDraft.Step.list(in: json)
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

  static var delete: Command {
    let yes = Parameter.flag(
      "yes", help: "do not ask before deleting a task that an agent holds or that has unmerged code")
    return Command(
      "delete", "Delete tasks that were a mistake; restore brings them back",
      takes: [TaskTargets.operand] + TaskTargets.options + [yes.form],
      examples: ["delete 42", "delete --where label:test --dry-run"]
    ) { call in
      let actor = try call.workspace.actor()
      try TaskTargets.change(
        call, as: TaskJSON.moved.json,
        saying: { "Deleted \($0.before.fullLabel). `transit restore \($0.before.typedID)` brings it back." }
      ) { selection, isDryRun in
        let planned = try call.workspace.tasks.delete(selection, WriteOptions(isDryRun: true), by: actor)
        guard !isDryRun else { return planned }
        if try !call[yes] { try confirm(planned.compactMap(\.before.warningBeforeDeleting), call) }
        return try call.workspace.tasks.delete(.named(planned.map { .id($0.before.id) }), by: actor)
      }
    }
  }

  private static func confirm(_ warnings: [String], _ call: Invocation) throws {
    guard !warnings.isEmpty else { return }
    let text = warnings.joined(separator: " ")
    guard call.canAsk, try call.console.confirms(text + " Delete anyway?") else {
      throw TransitError.badInput(.notConfirmed(text))
    }
  }

  static var restore: Command {
    Command(
      "restore", "Bring deleted tasks back, or send abandoned ones back to Idea",
      takes: [TaskTargets.operand] + TaskTargets.options + Common.signature,
      examples: ["restore 42", "restore --where completed:today"]
    ) { call in
      try TaskTargets.change(call, as: TaskJSON.moved.json, saying: describeMove) { selection, isDryRun in
        try call.workspace.tasks.restore(selection, WriteOptions(isDryRun: isDryRun), by: call.actor())
      }
    }
  }

  private static func describeMove(_ outcome: TaskService.Outcome) -> String {
    let before = outcome.before
    let after = outcome.after.summary.status
    if before.isDeleted { return "\(before.fullLabel) is back in \(outcome.after.project.name), as \(after.rawValue)" }
    guard before.status != after else { return "\(before.fullLabel) is \(after.rawValue) already" }
    let branch = before.hasCode ? nil : outcome.after.summary.branch.map { ", with the branch " + $0 }
    return "\(before.fullLabel) moved from \(before.status.rawValue) to \(after.rawValue)\(branch ?? "")"
  }
}
