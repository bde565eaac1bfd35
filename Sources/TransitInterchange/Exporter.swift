import JSONKit
import TransitCore
import TransitJSON
import TransitServices

/// Writes the whole store as JSON or as CSV.
package enum Exporter {
  package enum Format: String, CaseIterable, Sendable { case json, csv }

  static let version: Int = 1

  private static let columns: [String] = [
    "taskId", "displayId", "name", "status", "type", "projectName", "creationDate", "lastStatusChangeDate",
    "completionDate",
    "description", "metadata", "comments",
  ]

  package static func bytes(of contents: TransferService.Contents, as format: Format) -> [UInt8] {
    format == .json ? json(contents) : csv(contents)
  }

  /// One project or task a line: its readable fields, and the changes that rebuild it exactly.
  private static func json(_ contents: TransferService.Contents) -> [UInt8] {
    var output = Array(#"{"format":"transit","version":\#(version)"#.utf8)
    func list<Item>(_ key: String, _ items: [Item], _ shape: (Item) -> JSON) {
      output += ",\n\"\(key)\":[".utf8
      for (index, item) in items.enumerated() {
        output += (index == 0 ? "\n" : ",\n").utf8
        shape(item).write(to: &output)
      }
      output += "]".utf8
    }
    list("projects", contents.projects) {
      .object(ProjectJSON.row.object($0.row) + ["changes": .array($0.changes.map(\.json))])
    }
    list("tasks", contents.tasks) {
      .object(TaskJSON.detail.object($0) + ["changes": .array($0.task.changes.map(\.json))])
    }
    list("otherChanges", contents.otherChanges, \.json)
    return output + "}\n".utf8
  }

  private static func csv(_ contents: TransferService.Contents) -> [UInt8] {
    var output = Array(CSV.row(columns).utf8)
    for task in contents.tasks {
      let detail = TaskJSON.detail.json(task)
      let cells = columns.map { detail[$0] }.map { [.null, [], [:]].contains($0) ? "" : $0.string ?? $0.text }
      output += CSV.row(cells).utf8
    }
    // Without the mark, Excel reads UTF-8 as a legacy encoding.
    return output.contains { $0 >= 0x80 } ? [0xEF, 0xBB, 0xBF] + output : output
  }
}
