import JSONKit
import TransitCore

// Finds the records in JSON of any layout: an array, one object a line, pages back to back, or a wrapping object.
extension SourceFile {
  /// The keys of a wrapping object whose arrays are read one element at a time.
  private static let listKeys: Set<String> = ["tasks", "issues", "items", "data", "projects", "otherChanges"]

  mutating func readJSON(_ bytes: [UInt8], progress: (Int) -> Void) throws(TransitError) {
    let blank = self
    try readRecords(bytes, progress: progress)
    // Not every line of beads has a sign of it, and such a line is known by its id all the same.
    guard blank.format == nil, format == .beads, records.contains(where: { $0.format == .json }) else { return }
    self = blank
    format = .beads
    try readRecords(bytes) { _ in }
  }

  private mutating func readRecords(_ bytes: [UInt8], progress: (Int) -> Void) throws(TransitError) {
    let wanted = format
    var line = 1
    var counted = 0
    func lineNumber(at offset: Int) -> Int {
      let end = max(counted, min(offset, bytes.count))
      while counted < end {
        if bytes[counted] == 0x0A || (bytes[counted] == 0x0D && !bytes[counted...].starts(with: [0x0D, 0x0A])) {
          line += 1
        }
        counted += 1
      }
      return line
    }
    do {
      try bytes.withUnsafeBufferPointer { buffer in
        var scanner = JSONScanner(buffer)
        while scanner.peek() != nil {
          try Self.walk(&scanner, list: nil, depth: 1) { json, list, offset in
            progress(offset)
            try read(json, in: list, line: lineNumber(at: offset), as: wanted)
          }
          _ = scanner.consume(",")
        }
      }
    } catch let error as JSONSyntaxError {
      throw .broken(line: lineNumber(at: error.offset), "the JSON is broken: \(error.reason)")
    } catch {
      throw TransitError(error)
    }
  }

  /// Calls `body` with each record, the key of the list that holds it, and its offset. A wrapper comes last, as the list "".
  private static func walk(
    _ scanner: inout JSONScanner, list: String?, depth: Int, _ body: (JSON, String?, Int) throws -> Void
  ) throws {
    if depth < 4, scanner.consume("[") {
      guard !scanner.consume("]") else { return }
      repeat { try walk(&scanner, list: list, depth: depth + 1, body) } while try scanner.continues(until: "]")
      return
    }
    let start = scanner.peek() == nil ? 0 : scanner.offset
    guard depth == 1, scanner.consume("{") else { return try body(scanner.value(depth: depth), list, start) }
    var object = JSONObject()
    var isWrapper = false
    if !scanner.consume("}") {
      repeat {
        let key = try scanner.string()
        try scanner.expect(":")
        var ahead = scanner
        if listKeys.contains(key), ahead.consume("["), ahead.consume("{") || ahead.consume("[") {
          isWrapper = true
          try walk(&scanner, list: key, depth: 2, body)
        } else {
          object.members.append((key, try scanner.value(depth: 2)))
        }
      } while try scanner.continues(until: "}")
    }
    if !object.hasName, object["uuid"] == nil, listKeys.contains(where: { object[$0] == [] }) { isWrapper = true }
    try body(.object(object), isWrapper ? "" : nil, start)
  }

  private mutating func read(_ json: JSON, in list: String?, line: Int, as wanted: ImportFormat?) throws(TransitError) {
    guard let object = json.object else { throw .broken(line: line, "a record must be a JSON object") }
    if let key = object.repeatedKey { throw .broken(line: line, "the key \(key.quoted) is there twice") }
    if try readTransit(json, in: list, line: line) { return }
    let kind = wanted.flatMap { $0 == .transit ? nil : $0 } ?? Self.format(of: object)
    if format == nil || format == .json { format = kind }
    var record = SourceRecord(line: line, format: kind)
    let reasonToSkip: String? =
      switch kind {
      case .taskwarrior: record.readTaskwarrior(object)
      case .github: record.readGitHub(json)
      case .beads: record.readBeads(object)
      default: record.readMembers(of: object, except: ["history", "projectId"])
      }
    if let reasonToSkip {
      skip(reasonToSkip)
    } else {
      records.append(record)
    }
  }

  private static func format(of object: JSONObject) -> ImportFormat {
    func has(_ keys: String...) -> Bool { keys.contains { object[$0] != nil } }
    // Taskwarrior's users can add attributes of any name.
    if has("description"), has("title", "name") ? has("uuid") && has("entry") : has("uuid", "entry") {
      return .taskwarrior
    }
    let isAllGitHub = has("number") && object.keys.allSatisfy(SourceRecord.gitHubKeys.contains)
    if has("title"), isAllGitHub || has("html_url", "stateReason", "state_reason", "pull_request") { return .github }
    let isLikeBeads = has("title") && has("created_at") && object["priority"]?.int != nil
    return isLikeBeads || has("_type", "issue_type") || object["status"] == "tombstone" ? .beads : .json
  }
}

extension JSONObject {
  var hasName: Bool { keys.contains { SourceRecord.Field(named: $0) == .name } }
}

extension SourceRecord {
  /// Takes in every member by its name. Like each reader, it returns the reason to skip the record, if there is one.
  @discardableResult
  mutating func readMembers(of object: JSONObject, except ignored: Set<String>) -> String? {
    for (key, value) in object.members where !ignored.contains(key) { add(value, titled: key) }
    return nil
  }
}
