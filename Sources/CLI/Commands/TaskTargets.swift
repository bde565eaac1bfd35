import JSONKit
import TerminalKit
import TransitApplication
import TransitDomain

/// The tasks that a command changes: those that it names, or those that a query finds.
enum TaskTargets {
  private static let query: Parameter<String?> = .option(
    "where", .query, help: "act on every task that matches this query, instead of TASK")
  private static let dryRun: Parameter<Bool> = .flag("dry-run", help: "show what would happen, and change nothing")
  private static let named: Parameter<[TaskReference]> = .operands(.task, unless: "where")

  static var operand: ParameterForm { named.form }
  static var options: [ParameterForm] { [query.form, dryRun.form] }

  /// Edits them all in one transaction, and answers.
  /// - Parameter isConditional: Whether the edit depends on a status, which another machine may have changed.
  static func update(
    _ call: Invocation, isConditional: Bool = false,
    as json: (TaskService.Outcome) throws -> JSON,
    saying sentence: (TaskService.Outcome) -> String, _ update: (TaskReference) -> TaskUpdate
  ) throws {
    let actor = try call.actor()
    try change(call, as: json, saying: sentence) { selection, isDryRun in
      let options = WriteOptions(isDryRun: isDryRun, checksRemote: isConditional)
      let outcomes = try call.workspace.tasks.update(selection, by: actor, options, with: update)
      for warning in outcomes.compactMap(\.warning) { call.console.note(warning.message) }
      return outcomes
    }
  }

  static func change(
    _ call: Invocation, as json: (TaskService.Outcome) throws -> JSON,
    saying sentence: (TaskService.Outcome) -> String,
    write: (TaskSelection, _ isDryRun: Bool) throws -> [TaskService.Outcome]
  ) throws {
    let references = try call[named]
    var selection = TaskSelection.named(references)
    if let text = try call[query] {
      var search = TaskSearch(query: text)
      search.prefersUnfinished = true
      selection = .matching(search)
    }
    let isDryRun = try call[dryRun]
    let outcomes = try write(selection, isDryRun)
    let rows = call.wantsJSON ? try outcomes.map(json) : []
    let answer = references.count == 1 ? rows.first ?? .null : .array(rows)
    let sentences = outcomes.isEmpty ? ["No tasks match."] : outcomes.map(sentence)
    guard isDryRun else {
      call.confirm(answer, sentences)
      if outcomes.contains(where: \.endsWork) { call.cleanUp() }
      return
    }
    let named = zip(sentences, outcomes).map { "\($0): \($1.before.name)" }
    try call.answer(
      answer, ((named.isEmpty ? sentences : named) + ["This was a dry run: nothing was written."]).map { Line($0) })
  }
}
