import JSONKit
import TransitDomain

/// One task, with its values as the source spells them. Every format fills these in, and only the `Importer` interprets
/// them.
struct SourceRecord {
  struct Comment {
    let date: String?
    var author: String?
    var isAgent: Bool = false
    let text: String
  }

  /// A link to other tasks, as the source spells it.
  struct Link {
    /// One or more ids, or a task's name.
    let text: String
    let column: SourceColumn
    /// Words that give the link's direction, if its column does not.
    var lead: String = ""
  }

  /// The fields in which a word such as "None" means that there is no value.
  private static let optionalFields: [SourceField] =
    [.status, .type, .author, .priority, .milestone, .labels, .after, .blocks] + SourceField.dates
  private static let ticks: Set<String> = [
    "true", "yes", "y", "x", "1", "done", "✓", "✔", "✅", "oui", "vrai", "sí", "si", "verdadero", "ja", "wahr", "sim",
    "verdadeiro", "checked",
  ]
  private static let crosses: Set<String> = [
    "false", "no", "n", "0", "non", "faux", "falso", "nein", "falsch", "não", "unchecked",
  ]

  let line: Int
  /// The file that the record is in, if the source is a folder.
  var file: String?
  /// Tells the record from the others, if several share its line.
  var label: String?
  let log: ImportLog
  /// For a subtask, the path of keys from its task, such as `subtasks.`. It is empty for a task.
  var path: String
  private(set) var fields: [(field: SourceField, value: String)] = []
  var comments: [Comment] = []
  var metadata: [String: String] = [:]
  /// Markdown sections to append to the description.
  var sections: [String] = []
  /// The status, if the format determines it. It overrides the usual meaning of the word in the status field.
  var status: Status?
  /// What a column such as Done says, if it holds a tick or a cross in place of a date.
  private(set) var isTicked: Bool?
  /// The project to use if neither the record nor the command names one.
  var fallbackProject: String?
  /// What identifies the record within its source, if its id does not.
  var identity: String?
  var former: FormerIdentity?
  var links: [Link] = []
  /// The part of the source within which its id and its links count, such as a tag of Task Master's.
  var scope: String = ""
  /// Other ids by which a link may name the record.
  var aliases: [String] = []

  init(line: Int, log: ImportLog, path: String = "") {
    self.line = line
    self.log = log
    self.path = path
  }

  var place: ImportProblem.Place { ImportProblem.Place(file: file, line: line, record: label) }

  /// Whether the record has a field other than its name, priority, milestone and labels.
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

  /// Adds a value to a field, unless the user has mapped the column `title` to another.
  mutating func add(_ value: String?, as field: SourceField, from title: String) {
    add(value ?? "", to: log.column(title, usually: field))
  }

  /// Adds the value of a cell. Repeated label columns become a list, and a second value for any other field goes to the
  /// metadata.
  mutating func add(_ value: String, to column: SourceColumn) {
    guard !value.isBlank else { return }
    if Self.optionalFields.contains(column.field), Vocabularies.isEmptyWord(value, under: column.title) { return }
    if SourceField.dates.contains(column.field), addIfNotADate(value, to: column) { return }
    switch column.field {
    case .ignore: leaveOut(column.title)
    case .metadata, .checklist: keep(value, under: column)
    case .comments: addComment(value, to: column)
    case .after, .blocks:
      // A subtask is only a line of a checklist, so its links stay text.
      guard path.isEmpty else { return keep(value, under: column) }
      links.append(Link(text: value, column: column))
      noteUse(of: column.title, as: column.field)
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

  /// Converts a numeric priority by the source's own scale, and keeps the number in the metadata.
  mutating func readPriority(by scale: [Int: Priority?]) {
    guard let digit = self[.priority], let number = Vocabularies.wholeNumber(digit), let priority = scale[number] else {
      return
    }
    self[.priority] = priority?.rawValue
    metadata["import.priority"] = digit
  }

  /// Adds the name of the record's list or section: as its status if it names one, and otherwise as metadata.
  mutating func readList(_ name: String?, from title: String) {
    guard let name = name?.unlessBlank else { return }
    let meaning = log.givenStatus(name) ?? Vocabularies.listStatus(name)
    add(name, as: meaning == nil ? .metadata : .status, from: title)
    status = meaning
    if meaning == nil {
      log.note(
        "The \(title) \(name.quoted) matches no status, so its open tasks are imported as ideas.",
        remedy: .mapListToStatus)
    }
  }

  mutating func keep(_ value: String, under column: SourceColumn) {
    // The metadata keys for priority, milestone, labels and due date are reserved for those fields.
    let isTaken = column.field != .metadata && PlanKey(rawValue: column.key) != nil
    let key = isTaken ? "other " + column.key : column.key
    metadata[key] = (metadata[key].map { $0 + ", " } ?? "") + value.trimmed
    noteUse(of: column.title, as: .metadata)
  }

  func leaveOut(_ title: String) { log.leaveOut(path + title) }

  func noteUse(of title: String, as field: SourceField) {
    if path.isEmpty { log.use(title, as: field) }
  }

  /// Handles a value in a date column that is not a date, such as a tick. Returns whether it was one.
  private mutating func addIfNotADate(_ value: String, to column: SourceColumn) -> Bool {
    if value.utf8.count <= 10 {
      let word = value.trimmed.lowercased()
      let isTick = Self.ticks.contains(word)
      if column.field == .finished, isTick || Self.crosses.contains(word) {
        isTicked = isTick || isTicked == true
        noteUse(of: column.title, as: .finished)
        return true
      }
      if Self.crosses.contains(word) { return true }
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
