import JSONKit
import TransitDomain

/// A page that a host with MCP Apps shows for the result of a tool. These are the server's resources.
enum AppView: String, CaseIterable {
  case cards, summary, created

  static let extensionName: String = "io.modelcontextprotocol/ui"
  private static let mimeType: JSON = "text/html;profile=mcp-app"

  var uri: String { "ui://transit/\(rawValue).html" }

  var toolName: String {
    switch self {
    case .cards: "query_tasks"
    case .summary: "check_in"
    case .created: "create_task"
    }
  }

  var listing: JSON {
    [
      "uri": .string(uri), "name": .string(rawValue), "description": .string("The view of \(toolName)"),
      "mimeType": Self.mimeType,
    ]
  }

  var contents: JSON {
    ["uri": .string(uri), "mimeType": Self.mimeType, "text": .string(page), "_meta": ["ui": ["prefersBorder": false]]]
  }

  /// The view as a self-contained HTML document.
  private var page: String {
    let own: [UInt8] =
      switch self {
      case .cards: PackageResources.cards_js
      case .summary: PackageResources.summary_js
      case .created: PackageResources.created_js
      }
    let script = PackageResources.host_js + PackageResources.parts_js + own
    let slots = [
      ("{{style}}", PackageResources.style_css), ("{{vocabulary}}", Self.vocabulary.bytes), ("{{script}}", script),
    ]
    return slots.reduce(String(decoding: PackageResources.page_html, as: UTF8.self)) { page, slot in
      page.split(separator: slot.0).joined(separator: String(decoding: slot.1, as: UTF8.self))
    }
  }

  /// The words and rules that the views share with the other front ends.
  private static var vocabulary: JSON {
    let statuses: [(String, JSON)] = Status.allCases.map { status in
      let next = Column(status).shifted(by: 1).status(forDropFrom: status)
      return (
        status.rawValue,
        ["title": .string(status.title), "next": JSON(next?.rawValue), "isHandoff": .bool(status.isHandoff)]
      )
    }
    return [
      "version": .string(transitVersion), "statuses": .object(JSONObject(statuses)),
      "types": .array(TaskType.names.map(JSON.string)), "standardType": .string(TaskType.standard.rawValue),
      "priorities": .array(Priority.names.map(JSON.string)), "standardPriority": .string(Priority.standard.rawValue),
      "columns": .array(Column.allCases.map { .string($0.shortTitle) }),
      "needs": .object(JSONObject(Need.allCases.map { ($0.rawValue, .string($0.title)) })),
    ]
  }
}
