import JSONKit
import TransitDomain

/// One record of a JSON file, as a format receives it.
struct JSONRecord {
  let object: JSONObject
  /// The keys that lead to its list.
  let path: [String]
  /// The name of the project or the column that holds its list, if there is one.
  let group: String?

  var json: JSON { .object(object) }
}

/// What a format made of one record.
enum RecordOutcome {
  case task
  /// The record is not a task. The reason appears in the import's summary.
  case skipped(reason: String)
}

extension SourceFile {
  /// Calls `read` to fill in a `SourceRecord` for each record of a JSON file. The parts of a Transit export are restored
  /// as they are, whatever the format.
  /// - Parameters:
  ///   - usedKeys: The keys around the records that the format reads itself. Others are reported as left out.
  ///   - prefix: What goes before those other keys in the report.
  mutating func readRecords(
    in lists: JSONLists, using usedKeys: [String] = [], reportingOthersAs prefix: String = "",
    _ read: (JSONRecord, inout SourceRecord) throws -> RecordOutcome
  ) throws {
    var counter = LineCounter(lists.bytes)
    let lines = lists.entries.map { counter.line(at: $0.cursor.offset) }
    for (index, entry) in lists.entries.enumerated() {
      reportProgress(entry.cursor.offset)
      let line = lines[index]
      let json = try entry.cursor.value()
      let sharesLine = lines[max(0, index - 1)...].prefix(3).count { $0 == line } > 1
      var record = SourceRecord(line: line, log: log)
      record.label = sharesLine ? Self.label(of: json, at: index, in: entry.path) : nil
      guard let object = json.object else {
        throw TransitError.importFailed(.invalidRecord(.notAnObject, at: record.place))
      }
      if let key = object.repeatedKey {
        throw TransitError.importFailed(.invalidRecord(.repeatedKey(key), at: record.place))
      }
      if try restoreIfExported(json, in: entry.path.last, line: line) { continue }
      switch try read(JSONRecord(object: object, path: entry.path, group: entry.group), &record) {
      case .task:
        record.former = FormerIdentity(object)
        records.append(record)
      case .skipped(let reason):
        log.skip(reason)
      }
    }
    try noteMissingRecords(of: lists)
    for (title, cursor) in lists.surroundings where try !usedKeys.contains(title) && cursor.value().hasContent {
      log.leaveOut(prefix + title)
    }
  }

  /// Names a record by its position, and by its id and its title if it has them.
  private static func label(of record: JSON, at index: Int, in path: [String]) -> String {
    let facts = ["id", "key", "number", "title", "name", "shortUrl"].compactMap { key in
      record[key].scalarText?.unlessBlank.map { "\(key) \($0.quoted)" }
    }
    return "\(path.last == "cards" ? "card" : "record") \(index + 1)"
      + (facts.isEmpty ? "" : " (\(facts.joined(separator: ", ")))")
  }

  /// Warns if the file states a total that is higher than its number of records, as one page of an export does.
  private func noteMissingRecords(of lists: JSONLists) throws {
    let count = lists.entries.count
    guard let total = try lists.surrounding("totalCount").int ?? lists.surrounding("total").int, total > count else {
      return
    }
    log.note("The file says that there are \(total) records, and holds \(count). Export it with a higher limit.")
  }
}
