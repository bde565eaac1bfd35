import TransitCore
import TransitStore

/// Moves whole stores in and out.
package struct TransferService: Sendable {
  package struct Outcome: Equatable, Sendable {
    package internal(set) var added: Int = 0
    package internal(set) var alreadyThere: Int = 0
    /// Of those already there, the tasks for which an export held changes that the store lacked.
    package internal(set) var completed: Int = 0
    /// Restored tasks whose number was taken here.
    package internal(set) var renumbered: Int = 0
    package internal(set) var newProjects: [String] = []
  }

  /// All that the store holds.
  package struct Contents {
    /// By name.
    package let projects: [(row: ProjectService.Row, changes: [Change])]
    /// By number.
    package let tasks: [DetailedTask]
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
      var tasks: [DetailedTask] = []
      for case (.task(let id), let own) in changes {
        guard let task = TaskRecord(id: id, changes: own), let project = projects[task.summary.projectID] else {
          continue
        }
        tasks.append(DetailedTask(task: task, project: project, now: snapshot.now))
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
