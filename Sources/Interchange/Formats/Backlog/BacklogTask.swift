import JSONKit
import TransitDomain
import YAMLKit

/// One task file of Backlog.md: front matter, then sections between marks in HTML comments.
struct BacklogTask {
  private static let dates: [String: SourceField] = [
    "created_date": .created, "updated_date": .updated, "completed_date": .finished, "due_date": .due,
  ]

  private let lines: [String]
  private let file: String?
  private let log: ImportLog

  init(_ lines: [String], file: String? = nil, log: ImportLog) {
    self.lines = lines
    self.file = file
    self.log = log
  }

  func record() throws(TransitError) -> SourceRecord {
    guard let end = FrontMatter.end(in: lines) else {
      throw .invalidRecord(.noFrontMatter, file: file, line: 1)
    }
    var front: JSONObject
    do { front = try FrontMatter.read(lines[..<end], firstLine: 1) } catch {
      throw .invalidRecord(.malformed(reason: error.reason), file: file, line: error.line)
    }
    for key in Self.dates.keys { front[key] = front[key]?.string.map { .string(Self.standardDate($0)) } }
    var record = SourceRecord(line: 1, log: log)
    record.file = file
    // The `subtasks` key only names other files, so keep it as metadata.
    record.read(front, as: Self.dates.merging(["subtasks": .metadata]) { $1 })
    let body = takingComments(from: lines[(end + 1)...], into: &record).filter { !Self.isMark($0) }
    let text = body.drop(while: \.isBlank).drop { $0.trimmed == "## Description" }.map(Self.withoutNumber).joined(
      separator: "\n"
    ).trimmed
    if record[.description] == nil {
      record.add(text, as: .description, from: "the body")
    } else if !text.isEmpty {
      record.sections.append(text)
    }
    return record
  }

  /// Makes a Backlog.md date unambiguous. Its times are in UTC, and its old dates have the day first.
  private static func standardDate(_ text: String) -> String {
    let parts = text.split { "-/.".contains($0) }
    if parts.count == 3, parts.allSatisfy({ $0.count == 2 }) { return "20\(parts[2])-\(parts[1])-\(parts[0])" }
    return text.count == "2026-02-08 10:30".count && text.contains(":") ? text + " UTC" : text
  }

  private static func isMark(_ line: String) -> Bool {
    line.trimmed.hasPrefix("<!-- ") && (line.trimmed.hasSuffix(":BEGIN -->") || line.trimmed.hasSuffix(":END -->"))
  }

  /// Removes the number from an acceptance criterion, which is written `- [x] #1 text`.
  private static func withoutNumber(_ line: String) -> String {
    guard let item = ChecklistLine(line), item.box != nil, item.text.hasPrefix("#"),
      case let number = item.text.prefix(while: { $0 != " " }),
      Int(number.dropFirst()) != nil
    else { return line }
    return line.replacing(number + " ", with: "", maxReplacements: 1)
  }

  /// Moves the comments into the record, and returns the other lines. A comment is a few lines of `key: value`, and
  /// then its text between two lines of `---`.
  private func takingComments(from body: ArraySlice<String>, into record: inout SourceRecord) -> [String] {
    guard let heading = body.lastIndex(where: { $0.trimmed == "## Comments" }) else { return Array(body) }
    func isHeader(_ line: String) -> Bool { ["author:", "created:", "index:"].contains(where: line.hasPrefix) }
    func isFiller(_ line: String) -> Bool { line.isBlank || Self.isMark(line) }
    var rest = body[(heading + 1)...].drop(while: isFiller)
    while case let header = rest.prefix(while: isHeader), !header.isEmpty,
      rest.dropFirst(header.count).first?.trimmed == "---"
    {
      let text = rest.dropFirst(header.count + 1)
      // A `---` that is followed by more text is a horizontal rule inside the comment.
      let close = text.indices.first { index in
        text[index].trimmed == "---"
          && text[(index + 1)...].first { !$0.isBlank }.map { isHeader($0) || Self.isMark($0) || $0.hasPrefix("## ") }
            ?? true
      }
      guard let close else { break }
      func value(_ key: String) -> String? {
        header.first { $0.hasPrefix(key) }?.dropFirst(key.count).trimmed.unlessBlank
      }
      record.comments.append(
        SourceRecord.Comment(
          date: value("created:").map(Self.standardDate), author: value("author:"),
          text: text[..<close].joined(separator: "\n").trimmed))
      record.noteUse(of: "Comments", as: .comments)
      rest = text[(close + 1)...].drop(while: isFiller)
    }
    let keepsHeading = rest.first.map { !$0.hasPrefix("## ") } ?? false
    return Array(body[..<(keepsHeading ? heading + 1 : heading)] + rest)
  }
}
