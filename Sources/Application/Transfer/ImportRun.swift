import TransitDomain
import TransitStore

/// Carries out one import within a transaction, and keeps track of what the store holds and what has been added.
struct ImportRun {
  private static let undoneOrigin: String = "undone"

  private let transaction: Transaction
  private let author: Author
  private let assignsNumbers: Bool
  private var writer: TaskWriter
  private var projectIDs: [String: UUID] = [:]
  /// The task that has each origin.
  private var origins: [String: UUID] = [:]
  /// The origins that the store held before this import.
  private var earlierOrigins: [String: UUID] = [:]
  /// The links that the user has removed, which an import does not bring back.
  private var removedLinks: Set<LinkSet.Link> = []
  /// The ids of all stored tasks, including those whose first change has not arrived yet.
  private var taskIDs: Set<UUID> = []
  /// The tasks of imports that were undone. Importing their records again adds new tasks.
  private var undone: Set<UUID> = []
  private(set) var outcome: TransferService.Outcome = TransferService.Outcome()

  init(_ transaction: Transaction, author: Author, assignsNumbers: Bool) throws {
    self.transaction = transaction
    self.author = author
    self.assignsNumbers = assignsNumbers
    writer = try TaskWriter(transaction)
    try transaction.snapshot.forEachEntry { entry in
      guard let id = entry.change.taskID else { return }
      taskIDs.insert(id)
      if entry.change.createsTask { origins[ImportBatch.origin(of: id)] = id }
      for case .origin(let origin) in entry.change.taskFields { origins[origin] = id }
      if entry.change.taskFields.contains(.origin(Self.undoneOrigin)) { undone.insert(id) }
      if entry.change.taskFields.contains(.deleted(false)) { undone.remove(id) }
      for case .after(let earlier, false) in entry.change.taskFields {
        removedLinks.insert(LinkSet.Link(later: id, earlier: earlier))
      }
    }
    origins = origins.filter { [undone] in !undone.contains($0.value) }
    earlierOrigins = origins
  }

  private var projects: [Project] { Array(writer.projects.values) }
  private var nextNumber: Int? { assignsNumbers ? transaction.highestNumber + 1 : nil }

  /// Adds the tasks that are new, and the links that are missing.
  mutating func addTasks(of batch: ImportBatch, progress: (Int) -> Void) throws {
    let found = batch.tasks.map { identify($0) }
    var links = try newLinks(of: batch, between: found.map(\.id))
    for (index, task) in batch.tasks.enumerated() {
      let (id, isNew) = found[index]
      if isNew {
        try add(task, as: id, after: links.removeValue(forKey: id) ?? [], projectDescription: batch.projectDescription)
      }
      outcome.alreadyThere += isNew ? 0 : 1
      progress(index + 1)
    }
    for task in try transaction.snapshot.histories(Set(links.keys)).values.compactMap(\.summary) {
      try writer.stage(writer.validate(links[task.id]?.map { .after($0, true) } ?? [], for: task), by: author)
    }
  }

  /// Deletes the tasks that a batch has added and nobody has changed, and the projects that it made and that are then empty.
  func undo(_ batch: ImportBatch) throws -> TransferService.Undone {
    let snapshot = transaction.snapshot
    let ids = Set(batch.tasks.compactMap { $0.formerOrigin.flatMap { origins[$0] } ?? origins[$0.origin] })
    var result = TransferService.Undone()
    var deletedCounts: [UUID: Int] = [:]
    for task in try snapshot.tasks(ids).values where !task.summary.isDeleted {
      let undone = task.changes.undone
      guard
        task.changes.allSatisfy({
          $0.isImported || $0.author == .transit || undone.contains($0.id) || !$0.context.undoes.isEmpty
        })
      else {
        result.changed.append(task.summary)
        continue
      }
      try transaction.record(
        .task(task.id, [.deleted(true), .origin(Self.undoneOrigin)]), by: author, after: task.state.clock)
      deletedCounts[task.summary.projectID, default: 0] += 1
      result.deleted += 1
    }
    for (id, count) in try snapshot.taskCounts(of: Set(deletedCounts.keys))
    where try count == deletedCounts[id] && snapshot.changes(ofProject: id).allSatisfy(\.isImported) {
      try transaction.record(.project(id, [.deleted(true)]), by: author)
      result.deletedProjects.append(try writer.project(id).name)
    }
    result.changed.sort(by: TaskSummary.inNumberOrder)
    return result
  }

  private mutating func identify(_ task: ImportBatch.Task) -> (id: UUID, isNew: Bool) {
    if let id = task.formerOrigin.flatMap({ earlierOrigins[$0] }) ?? origins[task.origin] { return (id, false) }
    // The id is derived from the record, so importing it on two machines still gives one task.
    var id = UUID(naming: task.origin + "\n" + task.draft.name)
    while undone.contains(id) { id = UUID(naming: id.text) }
    origins[task.origin] = id
    return (id, !taskIDs.contains(id))
  }

  /// Returns, for each task, the tasks that it must be put after. A link that would close a cycle is left out.
  private mutating func newLinks(of batch: ImportBatch, between ids: [UUID]) throws -> [UUID: [UUID]] {
    guard !batch.links.isEmpty else { return [:] }
    var links = LinkSet()
    try transaction.snapshot.forEachHistory { history in
      for earlier in history.summary?.after ?? [] {
        links.add(existing: LinkSet.Link(later: history.id, earlier: earlier))
      }
    }
    for link in batch.links.map({ LinkSet.Link(later: ids[$0.later], earlier: ids[$0.earlier]) })
    where !removedLinks.contains(link) {
      links.propose(link)
    }
    let (accepted, refused) = links.settle()
    let names = refused.isEmpty ? [:] : Dictionary(zip(ids, batch.tasks.map(\.draft.name))) { first, _ in first }
    outcome.linked = accepted.count
    outcome.cycles = refused.map { (names[$0.later] ?? "", names[$0.earlier] ?? "") }
    return Dictionary(grouping: accepted, by: \.later).mapValues { $0.map(\.earlier) }
  }

  private mutating func add(_ task: ImportBatch.Task, as id: UUID, after: [UUID], projectDescription: String) throws {
    let project = try projectID(task.draft.project, description: projectDescription)
    var summary = task.draft.summary(
      id: transaction.newTaskID(id), number: nextNumber, projectID: project, at: task.created)
    summary.after = after.sorted()
    writer.stage(
      imported: try writer.validate(new: summary, adding: [.origin(task.origin)]), by: task.author, date: task.created)
    for step in task.steps {
      let moved = step.status.flatMap { StatusEngine.move(summary.standing, to: $0, at: step.date) }
      let checked = try writer.validate(moved.map { [.standing($0)] } ?? [], comment: step.comment, for: summary)
      writer.stage(imported: checked, by: step.author, date: step.date)
      summary.standing = moved ?? summary.standing
    }
    // Without a change of that date, a task that its source had edited lately would count as stale.
    if let updated = task.updated,
      updated > task.steps.filter({ $0.comment != nil }).map(\.date).reduce(summary.standing.changed, max)
    {
      transaction.recordImported(.task(summary.id, []), by: task.author, date: updated)
    }
    if outcome.first.count < TransferService.Outcome.firstCount {
      outcome.first.append((summary, try writer.project(project)))
    }
    outcome.added += 1
  }

  /// Replays exported changes as they are, then settles clashes of project names and of numbers with new changes.
  mutating func restore(_ batch: ImportBatch) throws {
    guard !batch.restored.isEmpty || !batch.otherChanges.isEmpty else { return }
    let ofThatName = try restoreProjects(batch.otherChanges)
    let existing = try transaction.snapshot.tasks(Set(batch.restored.map(\.id)))
    let new = batch.restored.filter { origins.updateValue($0.id, forKey: ImportBatch.origin(of: $0.id)) == nil }
    outcome.added = new.count
    outcome.alreadyThere = batch.restored.count - new.count
    let missing = try transaction.snapshot.unknown(
      among: (new + batch.restored.filter { existing[$0.id] != nil }).flatMap(\.changes))
    for change in missing { transaction.stage(change, isPulled: false) }
    var taken: Set<Int> = []
    try transaction.snapshot.forEachTask(includingFinished: true, includingDeleted: true) {
      if let number = $0.number { taken.insert(number) }
    }
    for case (let id?, let changes) in Dictionary(grouping: missing, by: \.taskID) {
      if let task = existing[id] { try complete(task, with: changes, taken: &taken) }
    }
    for task in new { try settle(task, ofThatName: ofThatName, taken: &taken) }
  }

  /// Settles the number of an existing task to which the export added changes. The task keeps its current number. If it
  /// has none, or only one from a repair, it gets its old number back if that is free.
  private mutating func complete(_ task: TaskRecord, with missing: [Change], taken: inout Set<Int>) throws {
    outcome.completed += 1
    let grants = (task.changes + missing).inMergeOrder.numberGrants
    var number = task.summary.number
    if number == nil || (assignsNumbers && missing.contains(where: \.createsTask)),
      let old = grants.first?.number, taken.insert(old).inserted
    {
      number = old
    }
    try DisplayIDAllocator.give(number, to: task.id, holding: grants, in: transaction)
  }

  private mutating func settle(_ task: ImportBatch.Restored, ofThatName: [UUID: UUID], taken: inout Set<Int>) throws {
    let record = try required(TaskRecord(id: task.id, changes: task.changes), "created")
    let project = ofThatName[record.summary.projectID] ?? record.summary.projectID
    guard writer.projects[project] != nil else {
      throw TransitError.badInput(.exportLacksProject(task: record.summary.name))
    }
    let edited = try task.edit.fields(for: record.summary, in: transaction)
    try writer.stage(try writer.validate(edited, for: record.summary), by: author)
    // The local project with the same name replaces the exported one. This skips the writer's checks, because that
    // project may be archived.
    if project != record.summary.projectID { try transaction.record(.task(task.id, [.project(project)]), by: author) }
    if let number = record.summary.number {
      guard !taken.insert(number).inserted else { return }
      outcome.renumbered += 1
    }
    try DisplayIDAllocator.give(nextNumber, to: task.id, holding: record.changes.numberGrants, in: transaction)
  }

  /// Returns, for each exported project whose name is in use here, the project that takes its tasks.
  private mutating func restoreProjects(_ changes: [Change]) throws -> [UUID: UUID] {
    var ofThatName: [UUID: UUID] = [:]
    let existing = projects
    for case (.project(let id), let own) in Dictionary(grouping: changes, by: \.subject)
    where !existing.contains(where: { $0.id == id }) {
      guard let project = Project(id: id, changes: own) else { continue }
      ofThatName[id] = existing.named(project.name).first?.id
      if ofThatName[id] == nil { writer.adopt(project) }
    }
    outcome.newProjects = projects.filter { !existing.contains($0) }.byName.map(\.name)
    let wanted = changes.filter { if case .project(let id) = $0.subject { ofThatName[id] == nil } else { true } }
    for change in try transaction.snapshot.unknown(among: wanted) { transaction.stage(change, isPulled: false) }
    return ofThatName
  }

  private mutating func projectID(_ reference: ProjectReference, description: String) throws -> UUID {
    guard case .name(let name) = reference else {
      return try transaction.snapshot.project(reference).id
    }
    if let id = projectIDs[name] { return id }
    let project = try projects.named(Limits.name(name)).byName.first ?? newProject(name, description: description)
    projectIDs[name] = project.id
    return project.id
  }

  private mutating func newProject(_ name: String, description: String) throws -> Project {
    // The id is derived from the name, so that all machines agree, unless a renamed project already has that id.
    let named = UUID(naming: "project\n" + name.trimmed.caseFolded)
    let isTaken = transaction.snapshot.projectIDs.contains(named) || writer.projects[named] != nil
    let project = try ProjectService.new(
      ProjectEdit(name: name, description: description), id: isTaken ? UUID() : named, among: projects)
    transaction.recordImported(.project(project.id, project.fields), by: author, date: transaction.now)
    writer.adopt(project)
    outcome.newProjects.append(project.name)
    return project
  }
}
