extension TaskSummary {
  /// A task as it starts: an idea with nothing but a name.
  package init(id: UUID, name: String, projectID: UUID, created: Timestamp) {
    self.init(
      id: id, number: nil, name: name, description: nil, type: .standard, projectID: projectID, created: created,
      standing: StatusEngine.initial(at: created), metadata: [:], commentCount: 0, checklist: Progress(),
      changed: created, work: Work())
  }

  package static func label(for number: Int?) -> String { number.map { "T-\($0)" } ?? "T-•" }

  package var status: Status { standing.status }
  package var label: String { Self.label(for: number) }

  /// What to type to name this task: `T-42`, or the start of its UUID if it has no number yet.
  package var typedID: String { number == nil ? id.shortText : label }

  /// The label, followed by the start of the UUID if the task has no number yet: `T-42` or `T-• 1f0c22ab`.
  package var fullLabel: String { number == nil ? "\(label) \(typedID)" : label }

  /// Whether nobody is going to work on it: it is done, abandoned or deleted.
  package var isClosed: Bool { status.isTerminal || isDeleted }

  /// The completion date, or the date of the last status change if there is none.
  package var finished: Timestamp { standing.completed ?? standing.changed }

  /// The tasks that it comes after, its steps, and its parent.
  package var linkedIDs: [UUID] { after + stepIDs + [planning.stepOf].compactMap { $0 } }

  /// The metadata, by key.
  package var sortedMetadata: [(key: String, value: String)] { metadata.sorted { $0.key < $1.key } }

  /// What a change must set to bring about this state.
  package var fields: [TaskField] { TaskField.Kind.allCases.flatMap(fields(of:)) }

  /// The value that `field` would replace, or nil for a field that cannot be edited.
  package func current(_ field: TaskField) -> TaskField? {
    switch field {
    case .name: .name(name)
    case .description, .patch: .description(description)
    case .type: .type(type)
    case .project: .project(projectID)
    case .standing: .standing(standing)
    case .metadata(let key, _): .metadata(key, metadata[key])
    case .after(let id, _): .after(id, after.contains(id))
    case .work: .work(.restore(work.restorable))
    case .deleted: .deleted(isDeleted)
    case .spec: .spec(planning.latest)
    case .approved: .approved(planning.approved)
    case .stepOf: .stepOf(planning.stepOf)
    case .created, .number, .origin, .comment: nil
    }
  }

  /// Orders tasks by number. Those without a number come last, oldest first.
  package static func inNumberOrder(_ left: TaskSummary, _ right: TaskSummary) -> Bool {
    guard left.number == right.number else { return left.number ?? .max < right.number ?? .max }
    return (left.created, left.id) < (right.created, right.id)
  }

  private func fields(of kind: TaskField.Kind) -> [TaskField] {
    switch kind {
    case .name: [.name(name)]
    case .type: [.type(type)]
    case .project: [.project(projectID)]
    case .created: [.created(created)]
    case .status: [.standing(standing)]
    case .number: number.map { [.number($0)] } ?? []
    case .description: description.map { [.description($0)] } ?? []
    case .metadata: sortedMetadata.map { .metadata($0.key, $0.value) }
    case .work: work.stage == .idle && work.question == nil ? [] : [.work(.restore(work.restorable))]
    case .after: after.map { .after($0, true) }
    case .deleted: isDeleted ? [.deleted(true)] : []
    case .spec: planning.latest.map { [.spec($0)] } ?? []
    case .approved: planning.approved.map { [.approved($0)] } ?? []
    case .stepOf: planning.stepOf.map { [.stepOf($0)] } ?? []
    case .origin, .comment: []
    }
  }
}

extension [TaskSummary] {
  package func position(of id: UUID) -> Int? { firstIndex { $0.id == id } }

  /// The tasks that are handed over, queued, held or asked about, or that need the user for another reason.
  package var withAgents: [TaskSummary] { filter { !$0.work.isEmpty || $0.isDeadlocked } }
}
