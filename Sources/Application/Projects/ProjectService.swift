import TransitDomain
import TransitStore

/// Changes to a project, which are applied together or not at all. A nil property leaves its field unchanged.
package struct ProjectEdit: Equatable, Sendable {
  package var name: String?
  package var description: String?
  package var color: String?
  /// The new repository URL. Blank text clears it.
  package var repository: String?
  package var isArchived: Bool?

  package init(
    name: String? = nil, description: String? = nil, color: String? = nil, repository: String? = nil,
    isArchived: Bool? = nil
  ) {
    self.name = name
    self.description = description
    self.color = color
    self.repository = repository
    self.isArchived = isArchived
  }
}

/// A change to a project, in a form that can be taken back.
package struct ProjectStep: Equatable, Sendable {
  package let before: Project
  package let after: Project

  /// - Parameter before: Nil if the step has created the project.
  package init(from before: Project?, to after: Project) {
    var absent = after
    absent.isDeleted = true
    self.before = before ?? absent
    self.after = after
  }

  package var reversed: ProjectStep { ProjectStep(from: after, to: before) }
}

/// Lists, creates and changes projects.
package struct ProjectService: Sendable {
  package struct Row: Equatable, Sendable {
    package let project: Project
    package let activeTaskCount: Int
  }

  let store: Store

  init(store: Store) { self.store = store }

  /// Returns the projects with their counts of unfinished tasks, sorted by name.
  package func list(includingArchived: Bool = false) throws(TransitError) -> [Row] {
    try store.read { snapshot in
      try Self.rows(snapshot.projects().values.byName.filter { includingArchived || !$0.isArchived }, in: snapshot)
    }
  }

  /// The projects that can take a new task, by name.
  package func active() throws(TransitError) -> [Project] {
    try store.read { try $0.projects().values.byName.filter { !$0.isArchived } }
  }

  /// Returns the project. Throws if it does not exist or is archived.
  package func active(_ reference: ProjectReference) throws(TransitError) -> Project {
    let project = try store.read { try $0.project(reference) }
    try project.checkTakesTasks()
    return project
  }

  /// Throws if `name` looks like a typo for an existing project. Call it before creating a project implicitly.
  package func checkIsNoTypo(_ name: String) throws(TransitError) {
    let projects = try store.read { try $0.projects().values.byName }
    // Short names, and names that differ only in a number, are often similar on purpose.
    func stem(_ name: String) -> String { name.caseFolded.filter { !$0.isNumber }.trimmed }
    guard projects.named(name).isEmpty, name.trimmed.count >= 3,
      let near = name.trimmed.closest(
        among: projects.map(\.name).filter { stem($0) != stem(name) || $0.filter(\.isNumber).isEmpty })
    else { return }
    throw .noProjectNamed(name, known: [near] + projects.map(\.name).filter { $0 != near })
  }

  /// Creates a project. The draft must have a name, which is also the default description. Without a colour, the least used one is picked.
  @discardableResult
  package func create(_ draft: ProjectEdit, by actor: Actor) throws(TransitError) -> Row {
    try store.write { transaction in
      let project = try Self.new(draft, id: UUID(), among: Array(transaction.snapshot.projects().values))
      try transaction.record(.project(project.id, project.fields), by: actor.author)
      return Row(project: project, activeTaskCount: 0)
    }
  }

  @discardableResult
  package func update(_ reference: ProjectReference, _ edit: ProjectEdit, by actor: Actor) throws(TransitError) -> Row {
    try store.write { transaction in
      let before = try transaction.snapshot.project(reference)
      let after = try Self.applying(edit, to: before, among: Array(transaction.snapshot.projects().values))
      let fields = after.fields.filter { !before.fields.contains($0) }
      if !fields.isEmpty { try transaction.record(.project(before.id, fields), by: actor.author) }
      return try Self.rows([after], in: transaction.snapshot)[0]
    }
  }

  /// Deletes a project that has no tasks.
  @discardableResult
  package func delete(_ reference: ProjectReference, by actor: Actor) throws(TransitError) -> Project {
    let before = try store.read { try $0.project(reference) }
    var after = before
    after.isDeleted = true
    try take(ProjectStep(from: before, to: after), by: actor)
    return after
  }

  /// Sets the values that differ in a step. It throws if one of them is no longer as the step found it.
  package func take(_ step: ProjectStep, by actor: Actor) throws(TransitError) {
    try actor.checkIsNoAgent(to: "delete or restore a project")
    try store.write { transaction in
      let snapshot = transaction.snapshot
      let project = try required(snapshot.projectsWithDeleted()[step.after.id], "project")
      guard step.before.fields.allSatisfy({ step.after.fields.contains($0) || project.fields.contains($0) }) else {
        throw TransitError.conflict(.cannotUndo(field: "settings", author: "someone else"), task: project.name)
      }
      if step.after.isDeleted, let count = try snapshot.taskCounts(of: [project.id])[project.id] {
        throw TransitError.projectHasTasks(project.name, count: count)
      }
      try transaction.record(
        .project(project.id, step.after.fields.filter { !step.before.fields.contains($0) }), by: actor.author)
    }
  }

  static func new(_ draft: ProjectEdit, id: UUID, among projects: [Project]) throws -> Project {
    var draft = draft
    draft.name = draft.name ?? ""
    draft.description = draft.description ?? ""
    let blank = Project(id: id, name: "", description: "", color: .unused(among: projects.map(\.color)))
    return try applying(draft, to: blank, among: projects)
  }

  private static func applying(_ edit: ProjectEdit, to original: Project, among projects: [Project]) throws -> Project {
    var project = original
    if let name = edit.name { project.name = try Limits.name(name) }
    if project.name != original.name, let other = projects.named(project.name).first(where: { $0.id != project.id }) {
      throw TransitError.badInput(.projectNameTaken(other.name, isArchived: other.isArchived))
    }
    if let description = edit.description { project.description = try Limits.description(description) ?? project.name }
    if let color = edit.color { project.color = try ProjectColor(reading: color) }
    if let url = edit.repository {
      project.repository = url.isBlank ? nil : try Limits.name(url, called: "repository", field: .repository)
    }
    project.isArchived = edit.isArchived ?? project.isArchived
    return project
  }

  static func rows(_ projects: [Project], in snapshot: Snapshot) throws -> [Row] {
    var counts: [UUID: Int] = [:]
    try snapshot.forEachTask(includingFinished: false) {
      if !$0.status.isTerminal { counts[$0.projectID, default: 0] += 1 }
    }
    return projects.map { Row(project: $0, activeTaskCount: counts[$0.id] ?? 0) }
  }
}
