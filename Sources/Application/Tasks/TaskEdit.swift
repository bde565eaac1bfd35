import TransitDomain
import TransitStore

/// Changes to a task, which are applied together or not at all. A nil property leaves its field unchanged.
package struct TaskEdit: Equatable, Sendable {
  package var name: String?
  /// The new description. Blank text clears it.
  package var description: String?
  package var type: TaskType?
  package var project: ProjectReference?
  package var status: Status?
  /// The metadata pairs to set. A nil value removes its key.
  package var metadata: [String: String?]
  /// Changes to the priority, milestone, labels and due day. They override the same keys in `metadata`.
  package var plan: PlanEdit
  package var after: LinkEdit = LinkEdit()
  /// It goes only with a move to Ready for Implementation.
  package var spec: SpecDraft?
  package var comment: String?

  package init(
    name: String? = nil, description: String? = nil, type: TaskType? = nil, project: ProjectReference? = nil,
    status: Status? = nil, metadata: [String: String?] = [:], plan: PlanEdit = PlanEdit(), comment: String? = nil
  ) {
    self.name = name
    self.description = description
    self.type = type
    self.project = project
    self.status = status
    self.metadata = metadata
    self.plan = plan
    self.comment = comment
  }

  package var isEmpty: Bool { self == TaskEdit() }

  /// This edit without its value for one field.
  package func leavingOut(_ field: TaskField) -> TaskEdit {
    var edit = self
    switch field {
    case .name: edit.name = nil
    case .description, .patch: edit.description = nil
    case .deleted, .comment: break
    case .type: edit.type = nil
    case .project: edit.project = nil
    case .standing: edit.status = nil
    case .metadata(let key, _):
      edit.metadata.removeValue(forKey: key)
      PlanKey(rawValue: key).map { edit.plan.leaveOut($0) }
    case .after: edit.after = LinkEdit()
    case .spec: edit.spec = nil
    case .created, .number, .origin, .work, .approved, .stepOf: break
    }
    return edit
  }

  /// Returns the field values that this edit sets on the task.
  func fields(for task: TaskSummary, in transaction: Transaction) throws -> [TaskField] {
    try Self.order.flatMap { try fields(of: $0, for: task, in: transaction) }
  }

  /// The order in which fields are written, and so listed in the timeline: name and description first.
  private static let order: [TaskField.Kind] =
    [.name, .description] + TaskField.Kind.allCases.filter { $0 != .name && $0 != .description }

  private func fields(of kind: TaskField.Kind, for task: TaskSummary, in transaction: Transaction) throws -> [TaskField]
  {
    switch kind {
    case .name: return name.map { [.name($0)] } ?? []
    case .description: return description.map { [.description($0)] } ?? []
    case .deleted, .comment: return []
    case .type: return type.map { [.type($0)] } ?? []
    case .project: return try project.map { [.project(try transaction.snapshot.project($0).id)] } ?? []
    case .status:
      guard let status, let standing = StatusEngine.move(task.standing, to: status, at: transaction.now) else {
        return []
      }
      return [.standing(standing)]
    case .metadata:
      let pairs = metadata.merging(try plan.metadata(currentLabels: task.labels)) { $1 }
      return pairs.sorted { $0.key < $1.key }.map { .metadata($0.key, $0.value) }
    case .after: return try after.fields(for: task, in: transaction.snapshot)
    case .spec:
      guard spec == nil || status == .readyForImplementation else { throw TransitError.badInput(.specWithoutHandoff) }
      return try spec.map { [.spec(try $0.spec(for: task, in: transaction))] } ?? []
    case .created, .number, .origin, .work, .approved, .stepOf: return []
    }
  }
}
