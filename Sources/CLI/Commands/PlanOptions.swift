import TransitApplication
import TransitDomain

/// The options that set a task's plan.
enum PlanOptions {
  private static let priority: Parameter<Priority?> = .option(
    "priority", .word, help: Priority.names.joined(separator: ", "))
  private static let milestone: Parameter<String?> = .option(
    "milestone", .milestone, help: "the task's milestone; none clears it")
  private static let labels: Parameter<[String]> = .repeated("label", .label, help: "add a label")
  private static let due: Parameter<String?> = .option(
    "due", .when, help: "the day that the task is due; none clears it")

  static let after: Parameter<LinkEdit> = Parameter.repeated(
    "after", .text("TASK", completing: .task), help: "a task that must be done and merged first; none clears the list"
  ).map(LinkEdit.init(reading:))

  static var forms: [ParameterForm] { [priority.form, milestone.form, labels.form, due.form, after.form] }

  static func read(_ call: Invocation) throws -> PlanEdit {
    var plan = PlanEdit(priority: try call[priority])
    plan.addedLabels = try call[labels]
    if let text = try call[milestone] { plan.setMilestone(typed: text) }
    if let text = try call[due] { try plan.setDue(typed: text, call.when) }
    return plan
  }
}
