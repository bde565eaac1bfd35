import MarkdownKit
import TransitDomain

/// Reads a Markdown list of tasks. The Markdown parser finds the items and headings, and their text is taken from the
/// source lines.
struct ChecklistReader {
  private static let plainHeadings: Set<String> = ["tasks", "todos", "tasklist", "checklist"]

  private let log: ImportLog
  private let lines: [String]
  /// Whether any item has a checkbox. If none has, the top-level items are the tasks.
  private let hasBoxes: Bool
  /// Whether "2.1" at the start of an item is its number, and not a part of its text.
  private let isNumbered: Bool
  private var headings: [Int: String] = [:]
  /// The latest line such as "Later:" or "**Later**", which titles a list below a heading.
  private var caption: String?
  private var tasks: [SourceRecord] = []
  /// The number of the last line that has been handled.
  private var done: Int = 0

  init(_ source: [String], log: ImportLog) {
    self.log = log
    var lines = source.map(Self.withPlainLead)
    if let end = FrontMatter.end(in: lines) {
      log.leaveOut("front matter")
      lines.replaceSubrange(...end, with: repeatElement("", count: end + 1))
    }
    let hasBullets = lines.contains { ChecklistLine($0)?.box != nil }
    // Rewrite `-[ ] text` and `[ ] text`, so that the parser sees them as list items.
    self.lines = lines.map { line in
      guard let item = hasBullets ? ChecklistLine(line) : ChecklistLine(bare: line), let box = item.box,
        let open = line.firstIndex(of: "["), line[..<open].last?.isWhitespace != true || !hasBullets
      else { return line }
      return line[..<open] + (hasBullets ? "" : "-") + " [\(box)] " + item.text
    }
    hasBoxes = self.lines.contains { ChecklistLine($0)?.box != nil }
    let starts = self.lines.compactMap(ChecklistLine.init(_:)).filter { $0.box != nil }.map {
      $0.text.split { " *".contains($0) }.first ?? ""
    }
    isNumbered = 2 * starts.count(where: Self.isNumber) > starts.count
  }

  func records() throws(TransitError) -> [SourceRecord] {
    guard let document = Markdown(parsing: lines.joined(separator: "\n")) else {
      throw .importFailed(.markdownTooDeep)
    }
    var reader = self
    for block in document.children { reader.read(block, group: nil) }
    reader.skipLines(upTo: lines.count)
    guard !reader.tasks.isEmpty else { throw .importFailed(.noListInMarkdown) }
    return reader.tasks
  }

  /// Replaces each unusual space around a line's bullet and box. Text that is pasted from a web page or a word processor
  /// has those, and Markdown takes them for letters.
  private static func withPlainLead(_ line: String) -> String {
    guard line.utf8.contains(where: { $0 >= 0x80 }) else { return line }
    let invisible: Set<Character> = ["\u{200B}", "\u{2060}", "\u{FEFF}"]
    let lead = line.prefix { $0.isWhitespace || $0.isNumber || invisible.contains($0) || "-*+#.)[]xX/".contains($0) }
    return String(lead.filter { !invisible.contains($0) }.map { $0.isWhitespace && !$0.isASCII ? " " : $0 })
      + line[lead.endIndex...]
  }

  /// Reads the tasks in one block of the document.
  /// - Parameter group: The text of an item without a box that holds this block.
  private mutating func read(_ block: Markdown, group: String?) {
    switch block.kind {
    case .heading(let level) where block.line > done:
      skipLines(upTo: block.line - 1)
      headings = headings.filter { $0.key < level }
      headings[level] = block.plainText.trimmed
      caption = nil
      done = lines[block.line - 1].trimmed.hasPrefix("#") ? block.line : min(block.line + 1, lines.count)
    case .paragraph where group == nil && block.line > done && block.line == block.lastLine:
      let text = block.plainText.trimmed
      if text.hasSuffix(":") || block.children.map(\.kind) == [.strong] {
        caption = String(text.dropLast(text.hasSuffix(":") ? 1 : 0))
      }
    case .list: for item in block.children { read(item, group: group) }
    case .item:
      let line = block.line > done && block.line <= lines.count ? ChecklistLine(lines[block.line - 1]) : nil
      if let line, line.box != nil || !hasBoxes { return addTask(line, block, group: group) }
      let count = tasks.count
      for child in block.children { read(child, group: line?.text ?? group) }
      if line != nil, tasks.count == count {
        log.note("The item on line \(block.line) has no checkbox, unlike the others, so it is not imported as a task.")
      }
    default: break
    }
  }

  private mutating func skipLines(upTo end: Int) {
    let count = lines[min(done, end)..<end].count { $0.contains { $0.isLetter || $0.isNumber } }
    if count > 0 { log.leaveOut("lines outside the tasks", count: count) }
    done = max(done, end)
  }

  private mutating func addTask(_ item: ChecklistLine, _ block: Markdown, group: String?) {
    skipLines(upTo: block.line - 1)
    // Lines that are indented under an item belong to it, even if the indentation is too small for Markdown.
    var end = min(max(block.line, block.lastLine), lines.count)
    while end > block.line, lines[end - 1].isBlank { end -= 1 }
    while end < lines.count, lines[end].isBlank || ChecklistLine.indent(of: lines[end]) > item.indent + 1 { end += 1 }
    done = end
    var record = SourceRecord(line: block.line, log: log)
    var details = lines[block.line..<end]
    var name = item.text
    while let next = details.first, next.trimmed.first?.isLowercase == true {
      name += " " + details.removeFirst().trimmed
    }
    let stableID = readName(name, into: &record)
    record.aliases = ([stableID] + details.map { Self.withoutID($0).id }).compactMap { $0 }
    let rest = Self.takingLinks(from: details, into: &record)
    record.add(Self.description(rest[...]), as: .description, from: "nested lines")
    if Checklist(in: record[.description] ?? "").progress.total > 0 {
      record.noteUse(of: "nested boxes", as: .checklist)
    }
    readPlace(of: item, group: group, into: &record)
    // Ticking a subtask, or moving an item under another heading, does not make it another task.
    let text = details.map { Vocabularies.key(ChecklistLine($0)?.text ?? $0) }.joined()
    record.identity = stableID ?? Origins.digest((headings[1] ?? "") + text)
    tasks.append(record)
  }

  /// Sets the record's name from an item's text, without its number and marks. Returns the id in a trailing `<!-- id:…
  /// -->` comment, which the tool rune writes.
  private func readName(_ text: String, into record: inout SourceRecord) -> String? {
    let (visible, stableID) = Self.withoutID(text)
    var rest = visible[...]
    // Kiro marks a task that may be skipped with a star after its box.
    if rest.hasPrefix("* ") {
      record.add("optional", as: .labels, from: "marks")
      rest = rest.dropFirst(2)
    }
    for mark in ["~~", "**"]
    where rest.hasPrefix(mark) && rest.dropFirst(2).firstRange(of: mark)?.upperBound == rest.endIndex {
      rest = rest.dropFirst(2).dropLast(2)
    }
    var words = rest.split(separator: " ")[...]
    if isNumbered, words.count > 1, let first = words.first?.filter({ $0 != "*" }), Self.isNumber(first[...]) {
      words.removeFirst()
      record.add(String(first.dropLast(first.hasSuffix(".") || first.hasSuffix(":") ? 1 : 0)), as: .id, from: "number")
      while let mark = words.first, words.count > 1, mark == "[P]" || (mark.hasPrefix("[US") && mark.hasSuffix("]")) {
        record.add(mark == "[P]" ? "parallel" : String(mark.dropFirst().dropLast()), as: .labels, from: "marks")
        words.removeFirst()
      }
    }
    let name = words.joined(separator: " ")
    let isLong = name.count > Limits.nameCharacters
    record.add(isLong ? name.prefix(200) + "…" : name, as: .name, from: "item")
    if isLong { record.sections.append(name) }
    record.metadata["import.stable id"] = stableID
    return stableID
  }

  /// Sets the record's status and milestone from its checkbox and the headings above it. A heading that names a status
  /// is the status, and any other is the milestone.
  private func readPlace(of item: ChecklistLine, group: String?, into record: inout SourceRecord) {
    var status = item.box == nil ? .idea : item.status
    if status == nil, let box = item.box { record[.status] = "[\(box)]" }
    if item.box != nil { record.noteUse(of: "box", as: .status) }
    for (level, heading) in headings.sorted(by: { $0.key < $1.key }) {
      if level > 1 || item.box == nil, caption == nil, let named = log.status(heading) {
        // A document that is only titled "To do" sets no status.
        if status == .idea, level > 1 || named != .planning { status = named }
        record.noteUse(of: "heading", as: .status)
      } else if level == 1 {
        record.add(heading, as: .metadata, from: "list")
      } else if !Self.plainHeadings.contains(Vocabularies.key(heading)), log.status(heading) == nil {
        record.add(
          heading, as: record[.milestone] == nil ? .milestone : .metadata,
          from: record[.milestone] == nil ? "heading" : "section")
      }
    }
    if status == .idea, let named = caption.flatMap(log.status) { status = named }
    if item.text.hasPrefix("~~"), item.text.hasSuffix("~~"), status != .done { status = .abandoned }
    record.add(caption, as: .metadata, from: "section")
    record.add(group, as: .metadata, from: "section")
    record.status = status
  }

  /// Moves the item's own `Blocked-by:` lines into the record, and returns the other lines.
  private static func takingLinks(from details: ArraySlice<String>, into record: inout SourceRecord) -> [String] {
    let indent = details.filter { !$0.isBlank }.map(ChecklistLine.indent).min()
    return details.filter { line in
      guard let item = ChecklistLine(line), item.box == nil, item.indent == indent,
        let colon = item.text.firstIndex(of: ":"),
        case let title = String(item.text[..<colon]), Vocabularies.key(title) == "blockedby"
      else { return true }
      record.add(String(item.text[colon...].dropFirst()), as: .after, from: title)
      return false
    }
  }

  private static func description(_ details: ArraySlice<String>) -> String {
    let indent = details.filter { !$0.isBlank }.map(ChecklistLine.indent).min() ?? 0
    var isCode = false
    var kept: [String] = []
    for source in details {
      let line =
        String(repeating: " ", count: max(0, ChecklistLine.indent(of: source) - indent))
        + source.drop { $0 == " " || $0 == "\t" }
      if line.trimmed.hasPrefix("```") { isCode.toggle() }
      guard isCode || !line.isBlank || kept.last?.isEmpty == false else { continue }
      kept.append(line.isBlank ? "" : isCode ? line : ChecklistLine(withoutID(line).text)?.standard ?? line)
    }
    while kept.last?.isEmpty == true { kept.removeLast() }
    return kept.joined(separator: "\n")
  }

  /// Returns whether a word numbers an item, as `1.`, `2.1` and `T010` do. A bare number may be a part of the text.
  private static func isNumber(_ word: Substring) -> Bool {
    let body = word.dropLast(word.hasSuffix(":") ? 1 : 0)
    if body.hasPrefix("T") { return body.count > 3 && body.dropFirst().allSatisfy(\.isNumber) }
    return body.first?.isNumber == true && body.contains(".") && body.allSatisfy { $0.isNumber || $0 == "." }
  }

  private static func withoutID(_ line: String) -> (text: String, id: String?) {
    guard line.trimmed.hasSuffix("-->"), let mark = line.firstRange(of: " <!-- id:") else { return (line, nil) }
    return (String(line[..<mark.lowerBound]), line[mark.upperBound...].trimmed.dropLast(3).trimmed)
  }
}
