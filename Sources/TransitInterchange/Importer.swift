import TransitCore
import TransitServices
import TransitStore

/// Turns a file of any known format into one batch for the store, or refuses all of it.
package struct Importer {
  package struct Plan {
    package let format: ImportFormat
    package let batch: ImportBatch
    /// How many records were passed over, by reason.
    package let skipped: [String: Int]
    package let notes: [String]
  }

  /// Nil tells the format from the content.
  package var format: ImportFormat?
  /// The project for records that name none.
  package var project: ProjectReference?
  /// The project for records that give no hint of one either.
  package var lastResortProject: ProjectReference?
  /// The names of the projects that those two give by id.
  package var projectNames: [UUID: String] = [:]
  package var dateOrder: DateOrder?
  /// What the file's own words for statuses mean.
  package var statuses: [String: Status] = [:]

  private let zone: Zone
  private let now: Timestamp
  private let user: Author

  package init(zone: Zone, now: Timestamp, user: Author) {
    self.zone = zone
    self.now = now
    self.user = user
  }

  /// - Parameter progress: Told how far the work is, from 0 to 1.
  package func plan(_ bytes: [UInt8], progress: (Double) -> Void = { _ in }) throws(TransitError) -> Plan {
    var file = try SourceFile(bytes, format: format) { progress($0 / 2) }
    let statuses = try resolveStatuses(of: file.records)
    let dates = try DateReader(for: file.records, order: dateOrder, zone: zone)
    var occurrences: [String: Int] = [:]
    var lines: [String: (line: Int, name: String?)] = [:]
    // Each record is let go as it is converted, so that its memory serves the next.
    file.records.reverse()
    file.batch.tasks.reserveCapacity(statuses.count)
    for index in statuses.indices {
      let record = file.records.removeLast()
      do {
        let project = try project(of: record)
        let origin = origin(of: record, in: project, occurrences: &occurrences)
        if let earlier = lines.updateValue((record.line, record[.name]), forKey: origin) {
          guard earlier.name == record[.name] else {
            throw TransitError.invalid("It has the same id as another task on line \(earlier.line).")
          }
          file.skip("repeats an earlier record")
          continue
        }
        file.batch.tasks.append(
          try task(from: record, status: statuses[index], project: project, origin: origin, dates: dates))
      } catch {
        throw .broken(line: record.line, TransitError(error).message)
      }
      progress(0.5 + Double(index) / Double(2 * statuses.count))
    }
    let format = file.format ?? .json
    file.batch.projectDescription = "Imported from \(format.title)."
    return Plan(format: format, batch: file.batch, skipped: file.skipped, notes: file.notes)
  }

  /// Each record's status, or an error that lists every word that has no known meaning.
  private func resolveStatuses(of records: [SourceRecord]) throws(TransitError) -> [Status] {
    let given = Dictionary(statuses.map { (Vocabularies.key($0.key), $0.value) }) { first, _ in first }
    var meanings: [String: (given: Status?, usual: Status?)] = [:]
    var unknown: [(word: String, line: Int)] = []
    let resolved = records.map { record -> Status in
      guard let word = record[.status] else {
        if let status = record.status { return status }
        if record[.cancelled] != nil { return .abandoned }
        return record[.finished] != nil || record.isTicked ? .done : .idea
      }
      let meaning = meanings[word] ?? (given[Vocabularies.key(word)], Vocabularies.status(word))
      meanings[word] = meaning
      if let status = meaning.given ?? record.status ?? meaning.usual { return status }
      if unknown.count < 20, !unknown.contains(where: { $0.word == word }) { unknown.append((word, record.line)) }
      return .idea
    }
    guard let first = unknown.first else { return resolved }
    let list = unknown.map { "\($0.word.quoted) (line \($0.line))" }.joined(separator: ", ")
    throw .unmappedStatuses(list: list, first: first.word)
  }

  private func project(of record: SourceRecord) throws(TransitError) -> ProjectReference {
    let named = record[.project].map(ProjectReference.name)
    let hinted = record.fallbackProject.map(ProjectReference.name)
    guard let reference = named ?? project ?? hinted ?? lastResortProject else {
      throw .invalid("The record names no project. Name one with -p PROJECT.")
    }
    guard case .name(let name) = reference else { return reference }
    return .name(try Limits.name(name, called: "project name"))
  }

  /// A tracker's id stands alone. A spreadsheet's ids and names repeat from file to file, so they go with the project.
  private func origin(of record: SourceRecord, in project: ProjectReference, occurrences: inout [String: Int]) -> String
  {
    let isPlain = record.format.isPlain
    if isPlain, let id = record[.id].flatMap(UUID.init(text:)) { return ImportBatch.origin(of: id) }
    if !isPlain, let id = record.identity ?? (record.format == .github ? nil : record[.id]) {
      return "\(record.format.rawValue):\(id)"
    }
    let place =
      switch project {
      case .name(let name): name
      case .id(let id): projectNames[id] ?? id.text
      }
    let key = ["row", place.caseFolded, record[.id] ?? Self.digest(record[.description]), record[.name] ?? ""].joined(
      separator: "\n")
    occurrences[key, default: 0] += 1
    return "\(key)\n\(occurrences[key] ?? 1)"
  }

  private static func digest(_ text: String?) -> String {
    Array((text ?? "").utf8).withUnsafeBufferPointer(SealedLine.checksum)
  }

  private func task(
    from record: SourceRecord, status: Status, project: ProjectReference, origin: String, dates: DateReader
  ) throws(TransitError) -> ImportBatch.Task {
    func author(_ name: String?, isAgent: Bool = false) -> Author {
      name?.unlessBlank.map { Author($0.trimmed, isAgent: isAgent) } ?? user
    }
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
    let created = try dates.moment(record[.created]) ?? [started, ended, updated].compactMap { $0 }.min() ?? now
    let changed = ended ?? updated ?? started ?? created
    var steps: [ImportBatch.Task.Step] = []
    if let started, started <= changed { steps.append(.init(date: started, author: user, status: .inProgress)) }
    steps.append(.init(date: changed, author: user, status: status))
    for comment in record.comments where !comment.text.isBlank {
      let date = try dates.moment(comment.date) ?? created
      steps.append(.init(date: date, author: author(comment.author, isAgent: comment.isAgent), comment: comment.text))
    }
    let labels = record[.extra("labels")]?.split(separator: ",").map(String.init) ?? []
    let type = ([record[.type]].compactMap { $0 } + labels).lazy.compactMap(Vocabularies.type).first ?? .standard
    var metadata = record.metadata
    if let due = record[.due] { metadata["due"] = dates.normalized(due) }
    // A task that was opened again has an end date that no step of its history holds.
    if !status.isTerminal, let end = record[.finished] ?? record[.cancelled] {
      metadata["import.ended"] = dates.normalized(end)
    }
    if let id = record[.id] { metadata["import.id"] = id }
    if !record.format.isPlain { metadata["import.source"] = record.format.rawValue }
    if let word = record[.status], Status(spelled: word) != status { metadata["import.status"] = word }
    if let word = record[.type], TaskType(spelled: word) != type { metadata["import.type"] = word }
    let draft = NewTask(
      project: project, name: record[.name] ?? "", type: type, description: record[.description],
      metadata: metadata)
    var task = try ImportBatch.Task(
      origin: origin, draft: draft, created: created, author: author(record[.author]), steps: steps)
    task.updated = updated
    return task
  }
}
