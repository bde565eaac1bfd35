import JSONKit
import TransitDomain

/// One task as its source spells it. Every reader fills these in, and the importer alone interprets them.
struct SourceRecord {
  struct Comment {
    let date: String?
    var author: String?
    var isAgent: Bool = false
    let text: String
  }

  private static let noDates: Set<String> = ["-", "–", "n/a", "na", "none", "null"]
  private static let ticks: Set<String> = [
    "true", "yes", "y", "x", "1", "done", "✓", "✔", "✅", "oui", "vrai", "sí", "si", "verdadero", "ja", "wahr", "sim",
    "verdadeiro", "checked",
  ]
  private static let crosses: Set<String> = [
    "false", "no", "n", "0", "non", "faux", "falso", "nein", "falsch", "não", "unchecked",
  ]

  let line: Int
  /// Set where the source is a folder.
  var file: String?
  let account: ImportAccount
  /// For a subtask, the way to it from its task, such as `subtasks.`.
  var path: String
  private(set) var fields: [(field: SourceField, value: String)] = []
  var comments: [Comment] = []
  var metadata: [String: String] = [:]
  /// What follows the description, each part in Markdown.
  var sections: [String] = []
  /// The status, where the reader knows better than the word for it does.
  var status: Status?
  /// What a column such as Done says, if it holds a tick or a cross in place of a date.
  private(set) var isTicked: Bool?
  /// The project to use if neither the record nor the command names one.
  var fallbackProject: String?
  /// What tells the record from all others of its source, where its id does not.
  var identity: String?
  var former: FormerIdentity?

  init(line: Int, account: ImportAccount, path: String = "") {
    self.line = line
    self.account = account
    self.path = path
  }

  var place: ImportProblem.Place { ImportProblem.Place(file: file, line: line) }

  /// Whether any of Transit's own fields has a value, besides the name.
  var hasDetails: Bool { fields.contains { ![.name, .priority, .milestone, .labels].contains($0.field) } }

  var fullDescription: String? {
    sections.isEmpty
      ? self[.description] : ([self[.description]].compactMap { $0 } + sections).joined(separator: "\n\n")
  }

  /// Blank text counts as no value.
  subscript(field: SourceField) -> String? {
    get { fields.first { $0.field == field }?.value }
    set {
      fields.removeAll { $0.field == field }
      if let value = newValue?.unlessBlank { fields.append((field, field == .description ? value : value.trimmed)) }
    }
  }

  /// Takes in what a reader has found under a title, as the field that it knows it to be.
  mutating func add(_ value: String?, as field: SourceField, from title: String) {
    add(value ?? "", to: account.column(title, usually: field))
  }

  /// Takes in a cell. A repeated column becomes a list, and a second column for one field goes to the metadata.
  mutating func add(_ value: String, to column: SourceColumn) {
    guard !value.isBlank else { return }
    if SourceField.dates.contains(column.field), addAsNoDate(value, to: column) { return }
    switch column.field {
    case .ignore: leaveOut(column.title)
    case .metadata, .checklist: keep(value, under: column)
    case .comments: addComment(value, to: column)
    case .labels:
      let list = value.trimmed.replacing(";", with: ",")
      let isBracketed = list.hasPrefix("[") && list.hasSuffix("]") && !list.dropFirst().contains("[")
      let labels = isBracketed ? String(list.dropFirst().dropLast().filter { $0 != "\"" }) : list
      self[.labels] = [self[.labels], labels.unlessBlank].compactMap { $0 }.joined(separator: ", ")
      noteUse(of: column.title, as: .labels)
    default:
      guard self[column.field] == nil || self[column.field] == value.trimmed else { return keep(value, under: column) }
      self[column.field] = column.isUTC && value.contains(":") && value.last?.isNumber == true ? value + " UTC" : value
      noteUse(of: column.title, as: column.field)
    }
  }

  mutating func addSection(_ text: String?, headed heading: String, from title: String) {
    guard let text = text?.unlessBlank else { return }
    sections.append("## \(heading)\n\n\(text)")
    noteUse(of: title, as: .description)
  }

  /// Reads a priority that is a digit by the source's own scale.
  mutating func readPriority(by scale: [Int: Priority?]) {
    guard let digit = self[.priority], let number = Vocabularies.wholeNumber(digit), let priority = scale[number] else {
      return
    }
    self[.priority] = priority?.rawValue
    metadata["import.priority"] = digit
  }

  /// Takes in the name of a list or a section, which is the status if it reads as one, and otherwise only a name.
  mutating func readList(_ name: String?, from title: String) {
    guard let name = name?.unlessBlank else { return }
    let meaning = account.givenStatus(name) ?? Vocabularies.listStatus(name)
    add(name, as: meaning == nil ? .metadata : .status, from: title)
    status = meaning
    if meaning == nil {
      account.note(
        "The \(title) \(name.quoted) names no status, so its open tasks are ideas.", remedy: .mapListToStatus)
    }
  }

  mutating func keep(_ value: String, under column: SourceColumn) {
    // The four keys of the plan belong to the fields.
    let isTaken = column.field != .metadata && PlanKey(rawValue: column.key) != nil
    let key = isTaken ? "other " + column.key : column.key
    metadata[key] = (metadata[key].map { $0 + ", " } ?? "") + value.trimmed
    noteUse(of: column.title, as: .metadata)
  }

  func leaveOut(_ title: String) { account.leaveOut(path + title) }

  func noteUse(of title: String, as field: SourceField) {
    if path.isEmpty { account.use(title, as: field) }
  }

  /// Deals with what stands in a column of dates and is none, and tells whether it did.
  private mutating func addAsNoDate(_ value: String, to column: SourceColumn) -> Bool {
    if value.utf8.count <= 10 {
      let word = value.trimmed.lowercased()
      let isTick = Self.ticks.contains(word)
      if column.field == .finished, isTick || Self.crosses.contains(word) {
        isTicked = isTick || isTicked == true
        noteUse(of: column.title, as: .finished)
        return true
      }
      if Self.noDates.contains(word) || Self.crosses.contains(word) { return true }
    }
    guard column.rank == .weak, SpelledDate(value) == nil else { return false }
    keep(value, under: column)
    return true
  }

  private mutating func addComment(_ value: String, to column: SourceColumn) {
    // Some tools give only a count.
    guard Int(value.trimmed) == nil else {
      return keep(value, under: SourceColumn(column.title, as: .metadata, key: "comments"))
    }
    noteUse(of: column.title, as: .comments)
    // Jira writes `date;author;text`.
    let parts = value.split(separator: ";", maxSplits: 2, omittingEmptySubsequences: false).map(String.init)
    let isSigned = parts.count == 3 && SpelledDate(parts[0]) != nil && !parts[2].isBlank
    comments.append(
      isSigned
        ? Comment(date: parts[0], author: parts[1], text: parts[2]) : Comment(date: nil, author: nil, text: value))
  }
}
