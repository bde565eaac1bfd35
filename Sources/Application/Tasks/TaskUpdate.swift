import TransitDomain

/// An edit of one task, and what must be true for it to apply.
package struct TaskUpdate: Equatable, Sendable {
  package let task: TaskReference
  package private(set) var edit: TaskEdit
  /// The status that the task must have now.
  package let expectedStatus: Status?
  /// The description that the task must have now. Blank text means that it must have none.
  package var expectedDescription: String?
  /// The task as it was when editing began. The update is refused if it would overwrite a value that has changed since.
  package let base: TaskSummary?

  package init(_ task: TaskReference, _ edit: TaskEdit, ifStatus: Status? = nil, basedOn base: TaskSummary? = nil) {
    self.task = task
    self.edit = edit
    expectedStatus = ifStatus
    self.base = base
  }

  /// Moves a task, if it still has the status that it has in `seen`.
  package static func move(_ seen: TaskSummary, to status: Status, comment: String? = nil) -> TaskUpdate {
    TaskUpdate(.id(seen.id), TaskEdit(status: status, comment: comment), ifStatus: seen.status)
  }

  /// Ticks or unticks an item of the checklist, if the description still is the one in `seen`.
  package static func toggle(item position: Int, of seen: TaskSummary) throws(TransitError) -> TaskUpdate {
    let checklist = Checklist(in: seen.description ?? "")
    let text = try checklist.ticking([position], to: !checklist.ticks[checklist.index(ofItem: position)])
    var update = TaskUpdate(.id(seen.id), TaskEdit(description: text))
    update.expectedDescription = seen.description
    return update
  }

  /// The update as it counts for this caller. If an agent that Transit started sets Done, that is a handoff.
  func made(by actor: Actor) -> TaskUpdate {
    var update = self
    if edit.status == .done, Claim.isStarted(actor.caller?.handle) {
      update.edit.status = edit.spec == nil ? .readyForReview : .readyForImplementation
    }
    return update
  }

  func checkConditions(on current: TaskSummary, setting fields: [TaskField]) throws(TransitError) {
    if let expectedStatus, expectedStatus != current.status {
      throw .conflict(.wrongStatus(actual: current.status, expected: expectedStatus), task: current.fullLabel)
    }
    if let expectedDescription, expectedDescription.unlessBlank != current.description {
      throw .conflict(.descriptionChanged, task: current.fullLabel)
    }
    guard let base else { return }
    let theirs = fields.filter { current.current($0) != base.current($0) }.compactMap(current.current)
    if !theirs.isEmpty { throw .editClash(theirs: theirs, current: current) }
  }
}
