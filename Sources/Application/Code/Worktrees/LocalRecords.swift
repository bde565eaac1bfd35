import JSONKit
import SystemKit
import TransitDomain

/// A fact about something that Transit has made for a task on this machine.
protocol LocalRecord: StoredObject, Sendable {
  /// The end of its file's name.
  static var suffix: String { get }
}

/// The files that hold one kind of `LocalRecord`, one for each task.
///
/// Only these files decide what may be removed, because a task's metadata can be written by an agent or come from a remote.
struct LocalRecords<Record: LocalRecord>: Sendable {
  private let folder: String

  init(in places: Places) { folder = places.worktrees }

  func record(of task: UUID) throws -> Record? {
    try FileSystem.contents(of: file(of: task)).map { try required(Record(json: JSON(parsing: $0)), file(of: task)) }
  }

  func all() throws -> [UUID: Record] {
    var records: [UUID: Record] = [:]
    for name in try FileSystem.names(in: folder) where name.hasSuffix(Record.suffix) {
      if let task = UUID(text: String(name.dropLast(Record.suffix.count))) { records[task] = try record(of: task) }
    }
    return records
  }

  /// Saves a record, or with nil removes it.
  func save(_ record: Record?, of task: UUID) throws {
    guard let record else { return try FileSystem.remove(file(of: task)) }
    try FileSystem.makeDirectory(folder)
    try FileSystem.replace(file(of: task), with: record.json.line)
  }

  private func file(of task: UUID) -> String { folder + "/" + task.text + Record.suffix }
}
