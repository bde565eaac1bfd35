import JSONKit
import TransitApplication
import TransitDomain

/// Transit's own JSON export. Its tasks are restored exactly, from the changes that they carry.
struct TransitFormat: JSONFormat {
  let title: String = "Transit"
  let isGeneric: Bool = true

  func recognizesEnvelope(of lists: JSONLists) throws -> Bool { try lists.surrounding("format") == "transit" }

  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? {
    record.hasKey("changes") && record.hasKey("taskId") ? .certain : nil
  }

  /// A task that someone added to the export by hand has no changes, and is read as generic JSON.
  func read(_ lists: JSONLists, into file: inout SourceFile) throws {
    let version = try lists.surrounding("version")
    if version.int ?? 0 > Exporter.version {
      throw TransitError.importFailed(.newerExport(version: version.text))
    }
    try file.readRecords(in: lists, using: ["format", "version"], GenericJSONFormat.readRecord)
  }
}

extension SourceFile {
  /// Adds a record to the batch if it is a part of Transit's own export, and returns whether it was.
  mutating func restoreIfExported(_ json: JSON, in list: String?, line: Int) throws(TransitError) -> Bool {
    do {
      switch list {
      case "otherChanges": batch.otherChanges.append(try Change(checking: json))
      case "projects":
        if json["changes"].isNull { log.skip("project record") }
        batch.otherChanges += try changes(in: json)
      default:
        guard json["changes"].array != nil, json["taskId"].string != nil else { return false }
        batch.restored.append(try restored(json))
      }
    } catch let refusal as TransitError {
      throw .invalidRecord(.refused(refusal), line: line)
    } catch {
      throw .invalidRecord(.malformed(reason: String(describing: error)), line: line)
    }
    return true
  }

  private func changes(in json: JSON) throws -> [Change] {
    try (json["changes"].array ?? []).map(Change.init(checking:))
  }

  /// Restores a task from its changes. If someone edited the readable fields in the export, the difference becomes an
  /// edit.
  private func restored(_ json: JSON) throws -> ImportBatch.Restored {
    let id = try required(json["taskId"].uuid, "taskId")
    let changes = try changes(in: json)
    guard changes.allSatisfy({ $0.taskID == id }), let task = TaskRecord(id: id, changes: changes) else {
      throw FormatError("its changes do not make up this task")
    }
    var edit = TaskEdit(
      name: try Limits.name(json["name"].string ?? task.summary.name),
      description: try Limits.description(json["description"].string)
        ?? (json.object?["description"] == nil ? nil : ""),
      type: try json["type"].string.map(TaskType.init(reading:)),
      status: try json["status"].string.map(Status.init(reading:)))
    if let pairs = json["metadata"].object {
      for key in task.metadata.keys { edit.metadata[key] = .some(nil) }
      for (key, value) in pairs.members { edit.metadata[key] = .some(value.isNull ? nil : value.string ?? value.text) }
    }
    return ImportBatch.Restored(id: id, changes: changes, edit: edit)
  }
}
