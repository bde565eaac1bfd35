import TransitDomain

/// Priority, milestone, labels and due day, for one task or for many.
struct PlanControls: Sendable {
  /// What the tasks have in common. Where they differ, a field starts empty and changes nothing until it is typed in.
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
    let various = "various; none clears"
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

  /// Only what the person changed.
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
  /// The value that all the tasks have, if they agree.
  func shared<Value: Equatable>(_ value: (TaskSummary) -> Value) -> Value? {
    guard let first = first.map(value) else { return nil }
    return allSatisfy { value($0) == first } ? first : nil
  }
}
