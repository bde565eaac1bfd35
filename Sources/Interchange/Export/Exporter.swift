import JSONKit
import SystemKit
import TransitAPI
import TransitApplication
import TransitDomain

/// Writes the whole store as JSON or as CSV.
package enum Exporter {
  package enum Format: String, CaseIterable, Sendable { case json, csv }

  static let version: Int = StoreFault.format

  private static let columns: [String] = [
    "taskId", "displayId", "name", "status", "type", "projectName", "creationDate", "lastStatusChangeDate",
    "completionDate",
    "description", "metadata", "comments",
  ]

  package static func write(_ contents: StoreContents, as format: Format, to output: inout OutputBuffer) throws {
    switch format {
    case .json: try writeJSON(contents, to: &output)
    case .csv: try writeCSV(contents, to: &output)
    }
    try output.drain()
  }

  /// Writes one project or task a line, with its readable fields and the changes that rebuild it exactly.
  private static func writeJSON(_ contents: StoreContents, to output: inout OutputBuffer) throws {
    func list(_ key: String, _ items: (_ add: (JSON) throws -> Void) throws -> Void) throws {
      try output.write(",\n\"\(key)\":[")
      var separator = "\n"
      try items { item in
        try output.write(separator)
        try output.write(item.write)
        separator = ",\n"
      }
      try output.write("]")
    }
    func item(_ fields: JSONObject, _ changes: [Change]) -> JSON {
      .object(fields + ["changes": .array(changes.map(\.json))])
    }
    try output.write(#"{"format":"transit","version":\#(version)"#)
    try list("projects") { add in
      for project in contents.projects { try add(item(ProjectJSON.row.object(project.row), project.changes)) }
    }
    try list("tasks") { add in try contents.forEachTask { try add(item(TaskJSON.detail.object($0), $0.task.changes)) } }
    try list("otherChanges") { add in
      for change in contents.otherChanges { try add(change.json) }
    }
    try output.write("}\n")
  }

  private static func writeCSV(_ contents: StoreContents, to output: inout OutputBuffer) throws {
    func row(_ task: DetailedTask) -> String {
      let detail = TaskJSON.detail.json(task)
      return CSV.row(columns.map { detail[$0] }.map { [.null, [], [:]].contains($0) ? "" : $0.string ?? $0.text })
    }
    // Without a byte-order mark, Excel reads UTF-8 as a legacy encoding.
    var needsMark = false
    try contents.forEachTask { needsMark = needsMark || row($0).utf8.contains { $0 >= 0x80 } }
    try output.write((needsMark ? "\u{FEFF}" : "") + CSV.row(columns))
    try contents.forEachTask { try output.write(row($0)) }
  }
}
