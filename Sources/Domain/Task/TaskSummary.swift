/// What lists, cards and searches need to know of a task: its current values, without its history.
///
/// The board sorts and filters thousands of these for one key press. So the values sit behind one reference, and
/// copying a summary costs no more than copying a pointer. Setting a value makes a new reference.
package struct TaskSummary: Equatable, Sendable {
  private struct Values: Equatable {
    let id: UUID
    var number: Int?
    var name: String
    var description: String?
    var type: TaskType
    var projectID: UUID
    var created: Timestamp
    var standing: Standing
    var metadata: [String: String]
    var commentCount: Int
    var checklist: Progress
    var changed: Timestamp
    var work: Work
    var after: [UUID]
    var isDeleted: Bool
    @Seldom var planning: Planning?
    var prerequisites: Prerequisites = Prerequisites()
  }

  private final class Storage: Sendable {
    let values: Values

    init(_ values: Values) { self.values = values }
  }

  private var storage: Storage

  package init(
    id: UUID, number: Int?, name: String, description: String?, type: TaskType, projectID: UUID, created: Timestamp,
    standing: Standing, metadata: [String: String], commentCount: Int, checklist: Progress, changed: Timestamp,
    work: Work, after: [UUID] = [], isDeleted: Bool = false
  ) {
    storage = Storage(
      Values(
        id: id, number: number, name: name, description: description, type: type, projectID: projectID,
        created: created, standing: standing, metadata: metadata, commentCount: commentCount, checklist: checklist,
        changed: changed, work: work, after: after, isDeleted: isDeleted))
  }

  package static func == (left: TaskSummary, right: TaskSummary) -> Bool { left.storage.values == right.storage.values }

  package var id: UUID { storage.values.id }

  /// The display number, or nil while the task waits for sync to assign one.
  package var number: Int? {
    get { storage.values.number }
    set { update { $0.number = newValue } }
  }

  package var name: String {
    get { storage.values.name }
    set { update { $0.name = newValue } }
  }

  package var description: String? {
    get { storage.values.description }
    set { update { $0.description = newValue } }
  }

  package var type: TaskType {
    get { storage.values.type }
    set { update { $0.type = newValue } }
  }

  package var projectID: UUID {
    get { storage.values.projectID }
    set { update { $0.projectID = newValue } }
  }

  package var created: Timestamp {
    get { storage.values.created }
    set { update { $0.created = newValue } }
  }

  package var standing: Standing {
    get { storage.values.standing }
    set { update { $0.standing = newValue } }
  }

  package var metadata: [String: String] {
    get { storage.values.metadata }
    set { update { $0.metadata = newValue } }
  }

  package var commentCount: Int {
    get { storage.values.commentCount }
    set { update { $0.commentCount = newValue } }
  }

  /// How many of the `- [ ]` items in the description are ticked.
  package var checklist: Progress {
    get { storage.values.checklist }
    set { update { $0.checklist = newValue } }
  }

  /// When it was last edited, moved or commented on. Getting a number does not count, nor does an edit that was undone.
  package var changed: Timestamp {
    get { storage.values.changed }
    set { update { $0.changed = newValue } }
  }

  package var work: Work {
    get { storage.values.work }
    set { update { $0.work = newValue } }
  }

  /// The tasks that this one comes after, sorted by id.
  package var after: [UUID] {
    get { storage.values.after }
    set { update { $0.after = newValue } }
  }

  /// A deleted task is in no list, and keeps all its values for when it is restored.
  package var isDeleted: Bool {
    get { storage.values.isDeleted }
    set { update { $0.isDeleted = newValue } }
  }

  package var planning: Planning {
    get { storage.values.planning ?? Planning() }
    set { update { $0.planning = newValue == Planning() ? nil : newValue } }
  }

  /// Whether what is shown of it depends on other tasks.
  package var hasLinks: Bool { !after.isEmpty || (storage.values.planning != nil && !linkedIDs.isEmpty) }

  package var prerequisites: Prerequisites {
    get { storage.values.prerequisites }
    set { update { $0.prerequisites = newValue } }
  }

  private mutating func update(_ change: (inout Values) -> Void) {
    var values = storage.values
    change(&values)
    storage = Storage(values)
  }
}
