import TransitDomain

/// Decides the status of each record of one file.
struct StatusReader {
  private static let hints: [String] = ["status", "state", "stage", "column", "list", "section", "bucket", "progress"]

  let format: ImportFormat
  let log: ImportLog

  /// Returns the status of each record. If some words have no known meaning, the error lists up to 20 of them.
  func statuses(of records: inout [SourceRecord]) throws(TransitError) -> [Status] {
    if format.reader.isGeneric { chooseColumn(in: &records) }
    var meanings: [String: (given: Status?, usual: Status?)] = [:]
    var unknown: [ImportProblem.Occurrence] = []
    var resolved = records.map { record -> Status in
      guard let word = record[.status] else {
        if let status = record.status { return status }
        if record[.cancelled] != nil { return .abandoned }
        return record.isTicked ?? (record[.finished] != nil) ? .done : .idea
      }
      let meaning = meanings[word] ?? (log.givenStatus(word), Vocabularies.status(word))
      meanings[word] = meaning
      guard let status = meaning.given ?? record.status ?? meaning.usual else {
        if unknown.count < 20, !unknown.contains(where: { $0.text == word }) {
          unknown.append(ImportProblem.Occurrence(word, at: record.place))
        }
        return .idea
      }
      if status == meaning.given ?? meaning.usual ?? status {
        log.statuses[word] = log.statuses[word] ?? status
      }
      return status
    }
    guard unknown.isEmpty else { throw .importFailed(.unknownStatuses(unknown)) }
    for index in resolved.indices where resolved[index] == .done && wasNotDone(records[index]) {
      resolved[index] = .abandoned
      log.note("Tasks that were closed without the work being done are imported as abandoned.")
    }
    return resolved
  }

  private static func isReasonForClosing(_ title: String) -> Bool {
    guard title.contains("reason") else { return title == "resolution" || title == "resolutions" }
    return ["clos", "state", "status", "resol"].contains(where: title.contains)
  }

  private func wasNotDone(_ record: SourceRecord) -> Bool {
    guard let reason = record.metadata.filter({ Self.isReasonForClosing($0.key) }).min(by: { $0.key < $1.key })?.value
    else { return false }
    return log.givenStatus(reason).map { $0 == .abandoned } ?? Vocabularies.isRefusal(reason)
  }

  /// Corrects the choice of the status column by its values, where the titles mislead. A "State" next to a column of
  /// ticks may be something else, and a "last_state" may be the status.
  private func chooseColumn(in records: inout [SourceRecord]) {
    let words = Set(records.compactMap { $0[.status] })
    if words.isEmpty { return findColumn(in: &records) }
    guard let title = log.uses.first(where: { $0.field == .status })?.title, log.column(title).rank != .given,
      records.contains(where: { $0.isTicked != nil }), words.allSatisfy({ log.status($0) == nil })
    else { return }
    log.reassign(to: .metadata) { $0.field == .status }
    for index in records.indices {
      if let word = records[index][.status] { records[index].metadata[SourceColumn(title).key] = word }
      records[index][.status] = nil
    }
  }

  private func findColumn(in records: inout [SourceRecord]) {
    let candidates = log.uses.filter { $0.field == .metadata }.map { log.column($0.title) }
    let found = candidates.first { column in
      guard column.rank != .given, Self.hints.contains(where: column.key.contains) else { return false }
      let words = Set(records.compactMap { $0.metadata[column.key] })
      return !words.isEmpty && words.allSatisfy { log.status($0) != nil }
    }
    guard let found else { return }
    log.reassign(to: .status) { $0.title == found.title }
    for index in records.indices {
      // A finished task may still name the board column that it was last in, which is not its status.
      let isFinished = records[index][.finished] != nil || records[index].isTicked == true
      if isFinished, records[index].metadata[found.key].flatMap(log.status)?.isTerminal != true { continue }
      records[index][.status] = records[index].metadata.removeValue(forKey: found.key)
    }
  }
}
