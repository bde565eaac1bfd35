import JSONKit
import SystemKit
import TransitCore

/// A task in the cache: its summary, and where its changes stand in the journal.
///
/// It is stored as a JSON array that starts with the id and the number, so a search can skip the rest of the line.
struct IndexRow {
  let id: UUID
  let offsets: [Int]
  /// Nil while the change that created the task has not arrived.
  let summary: TaskSummary?

  init(id: UUID, offsets: [Int], summary: TaskSummary?) {
    self.id = id
    self.offsets = offsets
    self.summary = summary
  }

  init(line: BorrowedBytes) throws {
    var scanner = JSONScanner(line)
    func next() throws -> JSON {
      try scanner.expect(",")
      return try scanner.value()
    }
    func nextDate() throws -> Timestamp { Timestamp(milliseconds: try required(next().int, "date")) }
    try scanner.expect("[")
    id = try required(UUID(ascii: scanner.plainString()), "id")
    let number = try next().int
    offsets = try required(next().array, "offsets").compactMap(\.int)
    guard scanner.consume(",") else {
      summary = nil
      return
    }
    let project = try required(UUID(ascii: scanner.plainString()), "project")
    let type = try required(next().string.flatMap(TaskType.init(rawValue:)), "type")
    let created = try nextDate()
    let standing = Standing(
      status: try required(next().string.flatMap(Status.init(rawValue:)), "status"), changed: try nextDate(),
      completed: try next().int.map(Timestamp.init(milliseconds:)))
    let comments = try required(next().int, "comments")
    let checklist = Progress(done: try required(next().int, "ticked"), total: try required(next().int, "items"))
    let changed = try nextDate()
    let work = Work(json: try next())
    let name = try required(next().string, "name")
    let description = try next().string
    var metadata: [String: String] = [:]
    for (key, value) in try required(next().object, "metadata").members { metadata[key] = value.string }
    summary = TaskSummary(
      id: id, number: number, name: name, description: description, type: type, projectID: project, created: created,
      standing: standing, metadata: metadata, commentCount: comments, checklist: checklist, changed: changed, work: work
    )
  }

  /// With its newline.
  var line: [UInt8] {
    var fields: [JSON] = [JSON(id), JSON(summary?.number), .array(offsets.map(JSON.int))]
    if let task = summary {
      fields += [
        JSON(task.projectID), .string(task.type.rawValue), .int(task.created.milliseconds),
        .string(task.status.rawValue),
        .int(task.standing.changed.milliseconds), JSON(task.standing.completed?.milliseconds), .int(task.commentCount),
        .int(task.checklist.done), .int(task.checklist.total), .int(task.changed.milliseconds), task.work.json,
        .string(task.name), JSON(task.description),
        .object(JSONObject(task.metadata.map { ($0.key, .string($0.value)) })),
      ]
    }
    return JSON.array(fields).line
  }

  /// Whether the row belongs with those that every start-up reads.
  func isLive(at now: Timestamp) -> Bool { summary.map { $0.number == nil || Board.shows($0, at: now) } ?? true }

  /// The line of the key file that points to this row at `offset`.
  func keyLine(offset: Int) -> [UInt8] { JSON.array([JSON(id), JSON(summary?.number), .int(offset)]).line }

  // A row and a key line both start `["<36 characters>",<number>,`.

  static func id(in line: BorrowedBytes) throws -> UUID {
    try required(line.count > 40 ? UUID(ascii: BorrowedBytes(rebasing: line[2..<38])) : nil, "id")
  }

  /// 0 for a task without a number.
  static func number(in line: BorrowedBytes) -> Int { integer(in: line, from: 40) }

  static func offset(inKey line: BorrowedBytes) -> Int {
    integer(in: line, from: (line.lastIndex(of: UInt8(ascii: ",")) ?? line.count) + 1)
  }

  private static func integer(in line: BorrowedBytes, from start: Int) -> Int {
    var value = 0
    var index = start
    while index < line.count, line[index] &- 48 < 10 {
      value = value &* 10 &+ Int(line[index] &- 48)
      index += 1
    }
    return value
  }
}
