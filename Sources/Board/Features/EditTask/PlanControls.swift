import TransitApplication
import TransitDomain

/// The controls for the priority, milestone, labels and due day of one or more tasks.
struct PlanControls: Sendable {
  /// The values that all the tasks share. Where they differ, a field starts empty and changes nothing unless it is
  /// edited.
  private let original: (priority: Priority?, milestone: String, labels: [String], due: String)
  private var priority: ChipsControl<Priority?>
  private var milestone: NameControl
  private var labels: NameControl
  private var due: NameControl

  init(of tasks: [TaskSummary], in context: Context) {
    let sharedMilestone = tasks.shared(\.milestoneName)
    let sharedDue = tasks.shared { $0.due(in: context.zone)?.text }
    let sharedLabels = (tasks.first?.labels ?? []).filter { label in tasks.allSatisfy { $0.labels.contains(label) } }
    original = (tasks.shared(\.priority), (sharedMilestone ?? nil) ?? "", sharedLabels, (sharedDue ?? nil) ?? "")

    let all = context.data.overview.tasks
    let projectIDs = Set(tasks.map(\.projectID))
    let ownMilestones = NamesInUse(of: all.filter { projectIDs.contains($0.projectID) }).sorted(.milestone)
    let names = NamesInUse(of: all)
    let milestones = ownMilestones + names.sorted(.milestone).filter { !ownMilestones.contains($0) }
    let various = "mixed; type none to clear"
    priority = ChipsControl(among: Priority.allCases, shared: original.priority, label: \.rawValue)
    milestone = NameControl(
      original.milestone, offering: milestones, placeholder: sharedMilestone == nil ? various : "none")
    labels = NameControl(
      sharedLabels.joined(separator: ", "), offering: names.sorted(.label), isList: true,
      placeholder: tasks.count > 1 ? "labels to add" : "none")
    due = NameControl(
      original.due, offering: When.words.filter { $0 != "yesterday" },
      placeholder: sharedDue == nil ? various : "date, weekday or 2w")
  }

  /// - Parameter path: Where these controls are in their form.
  func rows<Content>(at path: WritableKeyPath<Content, PlanControls>) -> [FormRow<Content>] {
    [
      FormRow("Priority", path.appending(path: \.priority)),
      FormRow("Milestone", path.appending(path: \.milestone), field: .milestone, place: .close),
      FormRow("Labels", path.appending(path: \.labels), place: .close),
      FormRow("Due", path.appending(path: \.due), field: .due, place: .close),
    ]
  }

  /// Returns an edit with only the fields that the user changed.
  func edit(in context: Context) throws(TransitError) -> PlanEdit {
    var plan = PlanEdit(priority: priority.changed(from: original.priority) ?? nil)
    if let text = milestone.text.changed(from: original.milestone) { plan.setMilestone(typed: text) }
    if let text = due.text.changed(from: original.due) { try plan.setDue(typed: text, context.when) }
    let typed = Labels.split(labels.value)
    plan.addedLabels = typed.filter { !original.labels.contains($0) }
    plan.removedLabels = original.labels.filter { !typed.contains($0) }
    return plan
  }
}

extension [TaskSummary] {
  /// Returns the value that all the tasks share, or nil if they differ.
  func shared<Value: Equatable>(_ value: (TaskSummary) -> Value) -> Value? {
    guard let first = first.map(value) else { return nil }
    return allSatisfy { value($0) == first } ? first : nil
  }
}
