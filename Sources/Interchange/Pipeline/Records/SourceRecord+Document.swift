import JSONKit
import TransitDomain

extension SourceRecord {
  /// Converts Jira's rich text, the Atlassian Document Format, to Markdown.
  func document(_ node: JSON, at title: String) -> String {
    let parts = (node["content"].array ?? []).map { document($0, at: title) }
    let attributes = node["attrs"]
    func list(_ marker: String) -> String {
      let indent = "\n" + String(repeating: " ", count: marker.count)
      return parts.map { marker + $0.lines.joined(separator: indent) }.joined(separator: "\n")
    }
    switch node["type"].string {
    case "text":
      let text = node["text"].string ?? ""
      let link = node["marks"].array?.lazy.compactMap { $0["attrs"]["href"].string }.first
      return link.map { $0 == text ? text : "[\(text)](\($0))" } ?? text
    case "hardBreak": return "\n"
    case "rule": return "---"
    case "paragraph": return parts.joined()
    case "heading": return "### " + parts.joined()
    case "codeBlock": return "```\n\(parts.joined())\n```"
    case "bulletList", "taskList": return list("- ")
    case "orderedList": return list("1. ")
    case "taskItem": return (attributes["state"] == "DONE" ? "[x] " : "[ ] ") + parts.joined()
    case "tableRow": return parts.joined(separator: " | ")
    case "listItem", "table": return parts.joined(separator: "\n")
    default:
      if let text = attributes["text"].string ?? attributes["url"].string, parts.isEmpty { return text }
      if parts.isEmpty, node["type"] != "doc" { leaveOut("\(title).\(node["type"].string ?? "content")") }
      return parts.filter { !$0.isEmpty }.joined(separator: "\n\n")
    }
  }
}
