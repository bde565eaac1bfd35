import JSONKit
import TerminalKit
import TransitCore
import TransitServices

/// The tasks that a command changes: those that it names, or those that a query finds.
enum TaskTargets {
  private static let query: Parameter<String?> = .option(
    "where", .query, help: "the tasks that match, in place of TASK")
  private static let dryRun: Parameter<Bool> = .flag("dry-run", help: "say what would happen, and write nothing")
  private static let named: Parameter<[TaskReference]> = .operands(.task, unless: "where")

  static var operand: ParameterForm { named.form }
  static var options: [ParameterForm] { [query.form, dryRun.form] }

  /// Changes them all in one transaction, and answers.
  /// - Parameter among: The statuses that a query looks at, if not the unfinished ones and those that it asks for.
  static func update(
    _ call: Invocation, among statuses: Set<Status> = [], as shape: Shape<TaskService.Outcome>,
    saying sentence: (TaskService.Outcome) -> String, _ update: (TaskReference) -> TaskUpdate
  ) throws {
    let references = try call[named]
    var selection = TaskSelection.named(references)
    if let text = try call[query] {
      var search = TaskSearch(TaskFilter(statuses: statuses), query: text)
      search.prefersUnfinished = true
      selection = .matching(search)
    }
    let isDryRun = try call[dryRun]
    let outcomes = try call.workspace.tasks.update(selection, dryRun: isDryRun, by: call.author(), update)
    func json() -> JSON { references.count == 1 ? shape.json(outcomes[0]) : .array(outcomes.map(shape.json)) }
    let sentences = outcomes.isEmpty ? ["No tasks match."] : outcomes.map(sentence)
    guard isDryRun else { return call.confirm(json(), sentences) }
    let named = zip(sentences, outcomes).map { "\($0): \($1.before.summary.name)" }
    try call.answer(
      json(), ((named.isEmpty ? sentences : named) + ["This was a dry run: nothing was written."]).map { Line($0) })
  }
}
