import TransitDomain

/// How the records lie in a file, which goes far to tell its format.
enum FileLayout {
  case json(JSONLists)
  case table(TableHeader)
  case checklist, todoText, backlogTask

  init(_ bytes: [UInt8], name: String, format: ImportFormat?, account: ImportAccount) throws(TransitError) {
    let start = bytes.lazy.filter { $0 > 0x20 }.prefix(2).map { Character(Unicode.Scalar($0)) }
    guard !start.isEmpty else { throw .invalid("The file is empty.") }
    let top = SourceFile.lines(of: Array(bytes.prefix(1 << 18))).filter { !$0.isBlank }
    let startsWithBox = top.first.flatMap(ChecklistLine.init(bare:)) != nil
    let looksLikeJSON =
      !startsWithBox && (start.first == "{" || ["[{", "[[", "[]", "[", "//", "/*"].contains(String(start)))
    switch format {
    case .markdown: self = .checklist
    case .todoText: self = .todoText
    case .backlog: self = .backlogTask
    case .csv, .linear, .todoist, .ticktick: self = .table(try TableHeader(in: bytes, account: account))
    case .jira where !looksLikeJSON: self = .table(try TableHeader(in: bytes, account: account))
    case nil where !looksLikeJSON: self = try Self.ofText(bytes, top: top, name: name.lowercased(), account: account)
    default: self = .json(try JSONLists(bytes, account: account))
    }
  }

  var format: ImportFormat {
    switch self {
    case .json(let lists): lists.format
    case .table(let header): header.format
    case .checklist: .markdown
    case .todoText: .todoText
    case .backlogTask: .backlog
    }
  }

  /// A cell may hold a checklist, and a checklist a table, so the start of the file and its name decide between them.
  /// - Parameter top: The first lines that have text.
  private static func ofText(_ bytes: [UInt8], top: [String], name: String, account: ImportAccount) throws(TransitError)
    -> FileLayout
  {
    if BacklogTask.starts(top) { return .backlogTask }
    let first = top.first?.trimmed ?? ""
    let isMarkdown =
      name.hasSuffix(".md") || ["# ", "## ", "### ", "- ", "* ", "---", "<!--"].contains(where: first.hasPrefix)
    let hasBoxes = top.contains { ChecklistLine($0)?.box != nil || ChecklistLine(bare: $0) != nil }
    if hasBoxes, isMarkdown { return .checklist }
    let table = Result { () throws(TransitError) in try TableHeader(in: bytes, account: account) }
    let header = try? table.get()
    if let header, header.columns.count > 1 { return .table(header) }
    if hasBoxes || (isMarkdown && top.contains { ChecklistLine($0) != nil }) { return .checklist }
    if let header, header.line == 1 { return .table(header) }
    let isNamedTodo = name.hasSuffix("todo.txt") || name.hasSuffix("done.txt")
    if isNamedTodo || (!name.hasSuffix(".csv") && 2 * top.count(where: TodoTextReader.hasSigns) >= max(1, top.count)) {
      return .todoText
    }
    return .table(try table.get())
  }
}
