import TextKit
import TransitApplication
import TransitDomain

/// Makes each record's origin: the key by which a second import recognises a task from the first.
struct Origins {
  let format: ImportFormat
  private var occurrences: [String: Int] = [:]
  private var formerOccurrences: [String: Int] = [:]

  init(format: ImportFormat) { self.format = format }

  /// Returns a record's origin. A tracker's id is enough by itself. Other ids and names repeat from file to file, so
  /// they are combined with the project.
  mutating func origin(of record: SourceRecord, inProject project: String) -> String {
    if format.reader.isGeneric, let id = record[.id].flatMap(UUID.init(text:)) { return ImportBatch.origin(of: id) }
    if let tracker = format.reader.tracker, let id = record.identity ?? (tracker == .github ? nil : record[.id]) {
      return "\(tracker.rawValue):\(id)"
    }
    let id = record.identity ?? record[.id] ?? Self.digest(record[.description])
    return Self.row(project, id: id, name: record[.name] ?? "", among: &occurrences)
  }

  /// Returns the origin that Transit 1.0 gave a record, or nil if it could not have read it.
  /// - Parameter project: Where it put a record that names no project.
  mutating func formerOrigin(of record: SourceRecord, inProject project: String?) -> String? {
    guard let former = record.former, let name = former.name else { return nil }
    if let id = former.id.flatMap(UUID.init(text:)) { return ImportBatch.origin(of: id) }
    guard let project = former.project ?? project else { return nil }
    return Self.row(project, id: former.id ?? Self.digest(former.description), name: name, among: &formerOccurrences)
  }

  static func digest(_ text: String?) -> String { CRC32.hex(of: text ?? "") }

  private static func row(_ project: String, id: String, name: String, among occurrences: inout [String: Int]) -> String
  {
    let key = ["row", project.caseFolded, id, name].joined(separator: "\n")
    occurrences[key, default: 0] += 1
    return "\(key)\n\(occurrences[key] ?? 1)"
  }
}
