import JSONKit
import TransitDomain
import YAMLKit

/// The YAML between two lines of `---` at the top of a Markdown file.
enum FrontMatter {
  /// Returns the index of the closing `---`, or nil if the file has no front matter.
  static func end(in lines: [String]) -> Int? {
    guard let start = lines.firstIndex(where: { !$0.isBlank }), lines[start].trimmed == "---",
      let end = lines[(start + 1)...].firstIndex(where: { $0.hasPrefix("---") && $0.trimmed == "---" }),
      lines[start + 1..<end].contains(where: startsKey),
      !lines[start + 1..<end].contains(where: { ChecklistLine($0)?.box != nil && $0.hasPrefix("-") })
    else { return nil }
    return end
  }

  /// Parses front matter one key at a time. A value that is not valid YAML is read as plain text.
  /// - Parameter firstLine: The number of the first of the lines.
  static func read(_ lines: ArraySlice<String>, firstLine: Int) throws(YAMLError) -> JSONObject {
    let starts = lines.indices.filter { startsKey(lines[$0]) }
    if let stray = lines[..<(starts.first ?? lines.endIndex)].firstIndex(where: {
      !$0.isBlank && !$0.hasPrefix("#") && $0.trimmed != "---"
    }) {
      throw YAMLError(line: firstLine + stray - lines.startIndex, "expected a key and a colon")
    }
    var object = JSONObject()
    for (start, end) in zip(starts, starts.dropFirst() + [lines.endIndex]) {
      let entry = lines[start..<end]
      let key = String(lines[start].prefix { $0 != ":" })
      guard object[key] == nil else {
        throw YAMLError(line: firstLine + start - lines.startIndex, "the key \(key.quoted) appears twice")
      }
      let parsed = try? json(YAML.read(Array(entry.joined(separator: "\n").utf8)))
      // In an unquoted title, YAML would take " #12" for a comment and cut it off.
      let isCut =
        key == "title" && entry.first?.contains(" #") == true && entry.first?.contains { "'\"".contains($0) } == false
      object[key] = (isCut ? nil : parsed?.object?.members.first?.value) ?? plainValue(of: entry)
    }
    return object
  }

  private static func startsKey(_ line: String) -> Bool {
    let key = line.prefix { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "-" }
    return key.first?.isLetter == true && line.dropFirst(key.count).first == ":"
  }

  private static func json(_ yaml: YAML) -> JSON {
    switch yaml.value {
    case .null: .null
    case .text(let text): text == "null" || text == "~" ? .null : .string(text)
    case .list(let items): .array(items.map(json))
    case .mapping(let pairs): .object(JSONObject(pairs.map { ($0.key.text ?? "", json($0.value)) }))
    }
  }

  private static func plainValue(of entry: ArraySlice<String>) -> JSON {
    func unquoted(_ text: some StringProtocol) -> JSON {
      let text = text.trimmed
      let isQuoted = text.count > 1 && text.first == text.last && "'\"".contains(text.first ?? " ")
      return .string(isQuoted ? String(text.dropFirst().dropLast()) : text)
    }
    let first = (entry.first ?? "").drop { $0 != ":" }.dropFirst().trimmed
    let rest = entry.dropFirst().map(\.trimmed).filter { !$0.isEmpty }
    if first.isEmpty, rest.allSatisfy({ $0.hasPrefix("-") }) { return .array(rest.map { unquoted($0.dropFirst()) }) }
    let text = ([first] + rest).joined(separator: " ").trimmed
    guard text.hasPrefix("["), text.hasSuffix("]"), !text.dropFirst().contains("[") else { return unquoted(text) }
    return .array(text.dropFirst().dropLast().split(separator: ",").map(unquoted))
  }
}
