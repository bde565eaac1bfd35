import JSONKit
import SystemKit
import TransitDomain

/// A task in the cache: its state, and where its changes stand in the journal.
///
/// It is stored as a JSON array that starts with the `RowKey` and goes on with the summary, so most readers stop early.
struct IndexRow: Sendable {
  let id: UUID
  /// Nil while the change that created the task has not arrived.
  var state: TaskState?
  var changes: ChangeOffsets = ChangeOffsets()
  /// The changes that make up the task's `Conversation`.
  var conversation: ChangeOffsets = ChangeOffsets()
  /// The changes that hold a comment or an agent's activity. Of several activities in a row, only the last is kept.
  var remarks: ChangeOffsets = ChangeOffsets()
  /// Whether the last remark is an activity that the next one may replace.
  private var endsWithActivity: Bool = false
  /// The row's byte range in the finished file, or nil if it was not read from there.
  var place: Range<Int>?

  init(id: UUID) { self.id = id }

  init(line: BorrowedBytes) throws {
    var reader = RowReader(line)
    id = try RowKey.id(in: line)
    if let summary = try reader.summary() {
      state = TaskState(
        summary: summary, clock: try reader.integer(), edits: EditDates(json: try reader.value()),
        hasStandIn: try reader.value() == true)
    }
    changes = try ChangeOffsets(json: reader.value())
    conversation = try ChangeOffsets(json: reader.value())
    remarks = try ChangeOffsets(json: reader.value())
    endsWithActivity = try reader.value() == true
  }

  static func summary(in line: BorrowedBytes, withDescription: Bool = true) throws -> TaskSummary? {
    var reader = RowReader(line)
    return try reader.summary(withDescription: withDescription)
  }

  var key: RowKey { RowKey(id: id, summary: state?.summary) }
  var hasLongOffsets: Bool { changes.isLong || conversation.isLong || remarks.isLong }

  /// The row as a line of JSON, including the newline.
  var line: [UInt8] {
    let offsets: [JSON] = [changes.json, conversation.json, remarks.json, .bool(endsWithActivity)]
    guard let state else { return JSON.array(key.fields + [.null] + offsets).line }
    let task = state.summary
    let summary: [JSON] = [
      JSON(task.projectID), .string(task.type.rawValue), .int(task.created.milliseconds), .string(task.status.rawValue),
      .int(task.standing.changed.milliseconds), JSON(task.standing.completed?.milliseconds), .int(task.commentCount),
      .int(task.checklist.done), .int(task.checklist.total), .int(task.changed.milliseconds),
      task.work == Work() ? .null : task.work.json,
      .string(task.name), JSON(task.description),
      .object(JSONObject(task.metadata.map { ($0.key, .string($0.value)) })), JSON(task.after), .bool(task.isDeleted),
      task.planning == Planning() ? .null : task.planning.json,
    ]
    let rest: [JSON] = [.int(state.clock), state.edits.json, .bool(state.hasStandIn)]
    return JSON.array(key.fields + summary + rest + offsets).line
  }

  mutating func note(_ change: Change, at offset: Int) {
    changes.append(offset)
    if change.isConversation { conversation.append(offset) }
    if change.workEvent?.isClaim == true { endsWithActivity = false }
    guard change.isRemark else { return }
    if endsWithActivity, change.reportsActivity {
      remarks.replaceLast(with: offset)
    } else {
      remarks.append(offset)
    }
    endsWithActivity = change.reportsActivity && change.comment == nil
  }
}

/// Steps through the elements of a row.
private struct RowReader {
  private var scanner: JSONScanner

  init(_ line: BorrowedBytes) { scanner = JSONScanner(line) }

  mutating func summary(withDescription: Bool = true) throws -> TaskSummary? {
    try scanner.expect("[")
    let id = try required(UUID(bytes: scanner.plainString()), "id")
    let number = try integer()
    _ = try value()
    try scanner.expect(",")
    guard scanner.peek() == UInt8(ascii: "\"") else {
      _ = try scanner.value()
      return nil
    }
    let project = try required(UUID(bytes: scanner.plainString()), "project")
    let type = try required(TaskType(rawValue: text()), "type")
    let created = try date()
    let standing = Standing(
      status: try required(Status(rawValue: text()), "status"), changed: try date(),
      completed: try value().int.map(Timestamp.init(milliseconds:)))
    let comments = try integer()
    let checklist = Progress(done: try integer(), total: try integer())
    let changed = try date()
    let work = try object().flatMap { Work(json: $0) } ?? Work()
    let name = try text()
    let description = try withDescription ? value().string : skip()
    var metadata: [String: String] = [:]
    for (key, value) in try required(value().object, "metadata").members { metadata[key] = value.string }
    let after = try value().uuids
    var task = TaskSummary(
      id: id, number: number == 0 ? nil : number, name: name, description: description, type: type, projectID: project,
      created: created,
      standing: standing, metadata: metadata, commentCount: comments, checklist: checklist, changed: changed,
      work: work, after: after, isDeleted: try value() == true
    )
    if let planning = try object().flatMap({ Planning(json: $0) }) { task.planning = planning }
    return task
  }

  mutating func value() throws -> JSON {
    try scanner.expect(",")
    return try scanner.value()
  }

  private mutating func object() throws -> JSON? {
    let json = try value()
    return json.isNull ? .none : json
  }

  private mutating func skip() throws -> String? {
    try scanner.expect(",")
    try scanner.skipValue()
    return nil
  }

  mutating func integer() throws -> Int { try required(value().int, "number") }

  private mutating func date() throws -> Timestamp { Timestamp(milliseconds: try integer()) }

  private mutating func text() throws -> String {
    try scanner.expect(",")
    return try scanner.string()
  }
}
