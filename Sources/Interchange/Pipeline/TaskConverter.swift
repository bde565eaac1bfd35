import TransitApplication
import TransitDomain

/// Converts one record into a task with a history.
struct TaskConverter {
  private typealias Step = ImportBatch.Task.Step

  let format: ImportFormat
  let dates: DateReader
  let now: Timestamp
  let user: Author

  func task(from record: SourceRecord, status: Status, project: ProjectReference, origin: String) throws
    -> ImportBatch.Task
  {
    let started = try dates.moment(record[.started])
    let updated = try dates.moment(record[.updated])
    let finished = try dates.moment(record[.finished])
    let cancelled = try dates.moment(record[.cancelled])
    let ended: Timestamp? =
      switch status {
      case .abandoned: cancelled ?? finished
      case .done: finished
      case .inProgress: started
      default: nil
      }
    let comments = record.comments.filter { !$0.text.isBlank }
    let commented = try comments.map { try dates.moment($0.date) }
    let earliest = ([started, ended, updated] + commented).compactMap { $0 }.min()
    // Work that was finished at an unknown time must not count as finished today.
    let created = try dates.moment(record[.created]) ?? earliest ?? (status.isTerminal ? .unknown : now)
    if created == .unknown {
      record.log.note("Finished tasks without any date stay off the board and out of reports.")
    }
    let changed = ended ?? updated ?? started ?? created

    var steps: [Step] = []
    if let started, started <= changed { steps.append(Step(date: started, author: user, status: .inProgress)) }
    steps.append(Step(date: changed, author: user, status: status))
    for (comment, date) in zip(comments, commented) {
      steps.append(
        Step(date: date ?? created, author: author(comment.author, isAgent: comment.isAgent), comment: comment.text))
    }
    let labels = record[.labels]?.split(separator: ",").map(String.init) ?? []
    let type = ([record[.type]].compactMap { $0 } + labels).lazy.compactMap(Vocabularies.type).first ?? .standard
    let draft = NewTask(
      project: project, name: record[.name] ?? "", type: type, description: record.fullDescription,
      metadata: metadata(of: record, status: status, type: type))
    var task = try ImportBatch.Task(
      origin: origin, draft: draft, created: created, author: author(record[.author]), steps: steps)
    task.updated = updated
    return task
  }

  private func author(_ name: String?, isAgent: Bool = false) -> Author {
    name?.unlessBlank.map { Author($0.trimmed, as: isAgent ? .agent : .user) } ?? user
  }

  private func metadata(of record: SourceRecord, status: Status, type: TaskType) -> [String: String] {
    var metadata = record.metadata
    func set(_ key: String, _ value: String?) {
      guard let value, let replaced = metadata.updateValue(value, forKey: key), replaced != value else { return }
      record.leaveOut("metadata." + key)
    }
    set(PlanKey.labels.rawValue, record[.labels])
    set(PlanKey.milestone.rawValue, record[.milestone])
    set(PlanKey.due.rawValue, record[.due].map(dates.normalized))
    if let due = record[.due], SpelledDate(due) == nil {
      record.log.note("A due date that Transit cannot read is kept as text, and the task has no due date.")
    }
    if let word = record[.priority], !["nopriority", "none"].contains(Vocabularies.key(word)) {
      let translated = Priority(spelled: word) == nil ? Vocabularies.priority(word) : nil
      set(PlanKey.priority.rawValue, translated?.rawValue ?? word)
      if translated != nil { set("import.priority", word) }
      if Vocabularies.priority(word) == nil {
        record.log.note("The priority \(word.quoted) is unknown. It is kept as text, and counts as not set.")
      }
      if Int(word) != nil, Priority(spelled: word) != nil {
        record.log.note("Numeric priorities are read as 0 urgent, 1 high, 2 medium, 3 and 4 low.")
      }
    }
    // A reopened task has an end date that is not a step of its history, so keep it as metadata.
    if !status.isTerminal { set("import.ended", (record[.finished] ?? record[.cancelled]).map(dates.normalized)) }
    set("import.id", record[.id])
    if !format.reader.isGeneric { set("import.source", format.rawValue) }
    if let word = record[.status], Status(spelled: word) != status { set("import.status", word) }
    if let word = record[.type], TaskType(spelled: word) != type { set("import.type", word) }
    return metadata
  }
}
