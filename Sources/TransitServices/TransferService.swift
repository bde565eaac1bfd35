import TransitCore
import TransitStore

/// Moves whole stores in and out.
package struct TransferService: Sendable {
  package struct Outcome: Equatable, Sendable {
    package fileprivate(set) var added: Int = 0
    package fileprivate(set) var alreadyThere: Int = 0
    /// Restored tasks whose number was taken here.
    package fileprivate(set) var renumbered: Int = 0
    package fileprivate(set) var newProjects: [String] = []
  }

  /// All that the store holds.
  package struct Contents {
    /// By name.
    package let projects: [(row: ProjectService.Row, changes: [Change])]
    /// By number.
    package let tasks: [Located<TaskRecord>]
    /// Changes that belong to no whole task or project yet.
    package let otherChanges: [Change]
  }

  private let store: Store
  private let numbers: DisplayIDAllocator

  package init(store: Store, numbers: DisplayIDAllocator) {
    self.store = store
    self.numbers = numbers
  }

  package func contents() throws(TransitError) -> Contents {
    try store.read { snapshot in
      var changes: [Change.Subject: [Change]] = [:]
      try snapshot.forEachEntry { changes[$0.change.subject, default: []].append($0.change) }
      let projects = try snapshot.projects()
      var tasks: [Located<TaskRecord>] = []
      for case (.task(let id), let own) in changes {
        guard let task = TaskRecord(id: id, changes: own), let project = projects[task.summary.projectID] else {
          continue
        }
        tasks.append(Located(task: task, project: project))
        changes[.task(id)] = nil
      }
      let rows = try ProjectService.rows(projects.values.byName, in: snapshot).map { row in
        (row, (changes.removeValue(forKey: .project(row.project.id)) ?? []).inMergeOrder)
      }
      tasks.sort { TaskSummary.inNumberOrder($0.task.summary, $1.task.summary) }
      return Contents(projects: rows, tasks: tasks, otherChanges: changes.values.flatMap { $0 }.inMergeOrder)
    }
  }

  /// Adds, in one transaction, what the store does not hold yet.
  /// - Parameter progress: Told how many tasks are through.
  @discardableResult
  package func add(
    _ batch: ImportBatch, dryRun: Bool = false, by author: Author, progress: (Int) -> Void = { _ in }
  ) throws(TransitError) -> Outcome {
    try store.write { transaction in
      var run = try ImportRun(transaction, author: author, assignsNumbers: !numbers.usesSharedCounter())
      try run.restore(batch)
      for (index, task) in batch.tasks.enumerated() {
        try run.add(task, projectDescription: batch.projectDescription)
        progress(index + 1)
      }
      if dryRun { transaction.discard() }
      return run.outcome
    }
  }
}

/// One import under way, with what it has learnt of the store and added to it.
private struct ImportRun {
  private let transaction: Transaction
  private let author: Author
  private let assignsNumbers: Bool
  private var projects: [Project]
  private var projectIDs: [String: UUID] = [:]
  private var origins: Set<String> = []
  private(set) var outcome: TransferService.Outcome = TransferService.Outcome()

  init(_ transaction: Transaction, author: Author, assignsNumbers: Bool) throws {
    self.transaction = transaction
    self.author = author
    self.assignsNumbers = assignsNumbers
    projects = Array(try transaction.snapshot.projects().values)
    var known: Set<String> = []
    try transaction.snapshot.forEachEntry { entry in
      if entry.change.createsTask, let id = entry.change.taskID { known.insert(ImportBatch.origin(of: id)) }
      for case .origin(let origin) in entry.change.assignments { known.insert(origin) }
    }
    origins = known
  }

  private var nextNumber: Int? { assignsNumbers ? transaction.highestNumber + 1 : nil }

  mutating func add(_ task: ImportBatch.Task, projectDescription: String) throws {
    guard origins.insert(task.origin).inserted else { return outcome.alreadyThere += 1 }
    let project = try projectID(task.draft.project, description: projectDescription)
    let id = transaction.newTaskID()
    let fields = task.draft.assignments(id: id, number: nextNumber, projectID: project, at: task.created)
    transaction.record(.task(id), fields + [.origin(task.origin)], by: task.author, date: task.created)
    var standing = StatusEngine.initial(at: task.created)
    for step in task.steps {
      let moved = step.status.flatMap { StatusEngine.move(standing, to: $0, at: step.date) }
      guard moved != nil || step.comment != nil else { continue }
      transaction.record(
        .task(id), moved.map { [.standing($0)] } ?? [], by: step.author, comment: step.comment, date: step.date)
      standing = moved ?? standing
    }
    outcome.added += 1
  }

  /// Replays exported changes as they are, then settles clashes of project names and of numbers with new changes.
  mutating func restore(_ batch: ImportBatch) throws {
    guard !batch.restored.isEmpty || !batch.otherChanges.isEmpty else { return }
    let namesakes = try restoreProjects(batch.otherChanges)
    let new = batch.restored.filter { origins.insert(ImportBatch.origin(of: $0.id)).inserted }
    (outcome.added, outcome.alreadyThere) = (new.count, batch.restored.count - new.count)
    for change in try transaction.snapshot.unknown(among: new.flatMap(\.changes)) {
      transaction.stage(change, isPulled: false)
    }
    var taken: Set<Int> = []
    try transaction.snapshot.forEachTask(includingFinished: true) { if let number = $0.number { taken.insert(number) } }
    for task in new {
      let record = try required(TaskRecord(id: task.id, changes: task.changes), "created")
      var fields = try task.edit.assignments(for: record, in: transaction)
      let project = namesakes[record.summary.projectID] ?? record.summary.projectID
      guard projects.contains(where: { $0.id == project }) else {
        throw TransitError.invalid(
          "The file does not hold the project of \(record.summary.name.quoted). Nothing was imported.")
      }
      if project != record.summary.projectID { fields.append(.project(project)) }
      let clash = record.summary.number.flatMap { taken.insert($0).inserted ? nil : $0 }
      if clash != nil { outcome.renumbered += 1 }
      if clash != nil || record.summary.number == nil, let number = nextNumber { fields.append(.number(number)) }
      if clash != nil || !fields.isEmpty { transaction.record(.task(task.id), fields, by: author, releasing: clash) }
    }
  }

  /// Returns, for each exported project whose name is in use here, the project that takes its tasks.
  private mutating func restoreProjects(_ changes: [Change]) throws -> [UUID: UUID] {
    var namesakes: [UUID: UUID] = [:]
    let existing = projects
    for case (.project(let id), let own) in Dictionary(grouping: changes, by: \.subject)
    where !existing.contains(where: { $0.id == id }) {
      guard let project = Project(id: id, changes: own) else { continue }
      namesakes[id] = existing.named(project.name).first?.id
      if namesakes[id] == nil { projects.append(project) }
    }
    outcome.newProjects = projects.dropFirst(existing.count).byName.map(\.name)
    let wanted = changes.filter { if case .project(let id) = $0.subject { namesakes[id] == nil } else { true } }
    for change in try transaction.snapshot.unknown(among: wanted) { transaction.stage(change, isPulled: false) }
    return namesakes
  }

  private mutating func projectID(_ reference: ProjectReference, description: String) throws -> UUID {
    guard case .name(let name) = reference else { return try transaction.snapshot.project(reference).id }
    if let id = projectIDs[name] { return id }
    let project =
      try projects.named(Limits.name(name)).byName.first
      ?? ProjectService.create(
        ProjectEdit(name: name, description: description), among: projects, by: author, in: transaction)
    if !projects.contains(project) {
      projects.append(project)
      outcome.newProjects.append(project.name)
    }
    projectIDs[name] = project.id
    return project.id
  }
}
