import TransitDomain
import TransitStore

extension Snapshot {
  package func project(_ reference: ProjectReference) throws -> Project {
    let projects = try projects()
    switch reference {
    case .id(let id):
      guard let project = projects[id] else { throw TransitError.noProjectWithID(id) }
      return project
    case .name(let name):
      let matches = projects.values.named(name)
      if matches.count == 1 { return matches[0] }
      guard matches.isEmpty else { throw TransitError.projectNameShared(name, ids: matches.map(\.id)) }
      throw TransitError.noProjectNamed(name, known: projects.values.byName.map(\.name))
    }
  }

  package func resolve(_ reference: TaskReference, includingDeleted: Bool = false) throws -> StoredTask {
    try resolve([reference], includingDeleted: includingDeleted)[0]
  }

  /// Returns the task for each reference, and throws if one is missing or ambiguous. A task whose project has not been
  /// synced yet counts as missing.
  func resolve(_ given: [TaskReference], includingDeleted: Bool = false) throws -> [StoredTask] {
    // To a started agent, the number in its prompt means its own task, even if sync has given that task another.
    let own = startedTask
    let references = given.map { reference in
      own.flatMap { reference == .number($0.number) ? .id($0.id) : nil } ?? reference
    }
    var ids: Set<UUID> = []
    var numbers: Set<Int> = []
    for case .id(let id) in references { ids.insert(id) }
    for case .number(let number) in references { numbers.insert(number) }
    let byID = try histories(ids)
    let byNumber = Dictionary(grouping: try histories(numbered: numbers), by: \.summary?.number)
    return try references.map { reference in
      var matches: [TaskHistory] =
        switch reference {
        case .id(let id): byID[id].map { [$0] } ?? []
        case .number(let number): byNumber[number] ?? []
        case .prefix(let prefix): try tasks(startingWith: prefix)
        }
      // An imported export can bring a deleted task whose number is taken here.
      if matches.contains(where: { $0.summary?.isDeleted == false }) {
        matches.removeAll { $0.summary?.isDeleted == true }
      }
      guard matches.count <= 1 else {
        let ids = matches.map(\.id).sorted().prefix(5)
        throw TransitError.badInput(.severalTasksFit(reference.text, ids: Array(ids)))
      }
      guard let task = try matches.first.flatMap({ StoredTask($0, among: try projectsWithDeleted(), at: now) }) else {
        throw TransitError.noSuchTask(reference.text, highestNumber: highestNumber)
      }
      if task.summary.isDeleted, !includingDeleted { throw TransitError.taskDeleted(task.summary.typedID) }
      return task
    }
  }

  private func tasks(startingWith prefix: String) throws -> [TaskHistory] {
    if let number = Int(prefix), case let numbered = try histories(numbered: [number]), !numbered.isEmpty {
      return numbered
    }
    var matches: [TaskHistory] = []
    try forEachHistory { if matches.count < 6, $0.id.text.hasPrefix(prefix), $0.summary != nil { matches.append($0) } }
    return Array(try histories(Set(matches.map(\.id))).values)
  }
}
