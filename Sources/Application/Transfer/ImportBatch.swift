import TransitDomain

/// The contents of one imported file, converted to Transit's own types.
package struct ImportBatch {
  /// A task from another tool, with what happened to it there.
  package struct Task {
    package struct Step {
      package let date: Timestamp
      package let author: Author
      package let status: Status?
      package let comment: String?

      package init(date: Timestamp, author: Author, status: Status? = nil, comment: String? = nil) {
        self.date = date
        self.author = author
        self.status = status
        self.comment = comment
      }
    }

    /// Identifies the record in its source, so that a second import can skip it.
    package let origin: String
    package let draft: NewTask
    package let created: Timestamp
    package let author: Author
    package let steps: [Step]
    /// When its source last changed it.
    package var updated: Timestamp?
    /// The origin that Transit 1.0 gave the same record, if it differs from `origin`.
    package var formerOrigin: String?

    /// Checks the task against the limits.
    package init(origin: String, draft: NewTask, created: Timestamp, author: Author, steps: [Step]) throws(TransitError)
    {
      for text in steps.compactMap(\.comment) { _ = try Limits.comment(text) }
      try draft.validate()
      self.origin = origin
      self.draft = draft
      self.created = created
      self.author = author
      self.steps = steps.sorted { $0.date < $1.date }
    }
  }

  /// A task from Transit's own export: its changes, and what was edited in the file since.
  package struct Restored {
    package let id: UUID
    package let changes: [Change]
    package let edit: TaskEdit

    package init(id: UUID, changes: [Change], edit: TaskEdit) {
      self.id = id
      self.changes = changes
      self.edit = edit
    }
  }

  /// Says that one task comes after another. Both are positions in `tasks`.
  package struct Link {
    package let later: Int
    package let earlier: Int

    package init(later: Int, earlier: Int) {
      self.later = later
      self.earlier = earlier
    }
  }

  package var tasks: [Task] = []
  package var links: [Link] = []
  package var restored: [Restored] = []
  /// The changes of exported projects, and any others that belong to no complete task.
  package var otherChanges: [Change] = []
  /// The description of the projects that the import has to create.
  package var projectDescription: String = "Imported."

  package init() {}

  /// The origin of a task that Transit itself exported without its changes.
  package static func origin(of id: UUID) -> String { "transit:" + id.text }
}
