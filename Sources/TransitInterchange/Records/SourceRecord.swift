import JSONKit
import TransitCore

/// One task as its source spells it. Every reader fills these in, and the importer alone interprets them.
struct SourceRecord {
  enum Field: Hashable {
    case name, description, status, type, project, id, author, created, started, finished, cancelled, updated, due
    /// A column that holds a JSON object of metadata, or a JSON array of comments.
    case metadata, comments
    case extra(String)

    /// The field that a column or a key stands for.
    init(named title: String) {
      let words = title.lowercased().split { $0.isWhitespace || $0 == "_" }
      self = Self.aliases[words.joined().filter { $0 != "-" }] ?? .extra(words.joined(separator: " "))
    }

    static let dates: [Field] = [.created, .started, .finished, .cancelled, .updated, .due]
    var isKnown: Bool { if case .extra = self { false } else { true } }

    private static let aliases: [String: Field] = {
      let table: [(Field, String)] = [
        (.name, "name title summary task taskname"), (.description, "description body notes details"),
        (.status, "status state"),
        (.type, "type issuetype tasktype kind"), (.project, "project projectname"), (.id, "id taskid issuekey key"),
        (.author, "creator createdby author reporter"),
        (.created, "created createdat createdon createddate creationdate datecreated"),
        (.started, "started startedat"), (.cancelled, "canceled cancelled"), (.due, "due duedate dueat dueon deadline"),
        (
          .finished,
          "completed completedat completedon completeddate completiondate datecompleted resolved closed closedat done finished"
        ),
        (.updated, "updated updatedat modified lastmodified laststatuschangedate"), (.metadata, "metadata"),
        (.comments, "comments comment"), (.extra("labels"), "label tags"),
      ]
      return Dictionary(
        uniqueKeysWithValues: table.flatMap { field, names in names.split(separator: " ").map { (String($0), field) } })
    }()
  }

  struct Comment {
    let date: String?
    let author: String?
    var isAgent: Bool = false
    let text: String
  }

  let line: Int
  let format: ImportFormat
  private var fields: [(field: Field, value: String)] = []
  var comments: [Comment] = []
  private(set) var metadata: [String: String] = [:]
  /// The status, where the reader knows better than the word for it does.
  var status: Status?
  /// Whether a column such as Done holds a tick in place of a date.
  private(set) var isTicked: Bool = false
  /// The project to use if neither the record nor the command names one.
  var fallbackProject: String?
  /// What tells the record from all others of its tool, where its id does not.
  var identity: String?

  init(line: Int, format: ImportFormat) {
    self.line = line
    self.format = format
  }

  /// Whether any of Transit's own fields has a value, besides the name.
  var hasDetails: Bool { fields.contains { $0.field != .name } }

  /// Blank text counts as no value.
  subscript(field: Field) -> String? {
    get { if case .extra(let key) = field { metadata[key] } else { fields.first { $0.field == field }?.value } }
    set {
      let value = newValue?.unlessBlank
      if case .extra(let key) = field {
        metadata[key] = value?.trimmed
        return
      }
      fields.removeAll { $0.field == field }
      if let value { fields.append((field, field == .description ? value : value.trimmed)) }
    }
  }

  /// Takes in a cell. A repeated column becomes a list, and a second column for one field goes to the metadata.
  mutating func add(_ value: String, as field: Field, titled title: String) {
    guard !value.isBlank else { return }
    if value.utf8.count < 8, Field.dates.contains(field) {
      let word = value.trimmed.lowercased()
      if ["-", "–", "n/a", "na", "none", "null", "false", "no", "0"].contains(word) { return }
      if field == .finished, ["true", "yes", "y", "x", "1", "done", "✓", "✔"].contains(word) {
        isTicked = true
        return
      }
    }
    switch field {
    case .extra(let key): metadata[key] = (metadata[key].map { $0 + ", " } ?? "") + value.trimmed
    case .metadata, .comments:
      if !addStructured((try? JSON(parsing: value)) ?? .null, as: field) { addPlain(value, as: field) }
    default:
      if self[field] == nil {
        self[field] = value
      } else if self[field] != value.trimmed {
        add(value, as: .extra(title.trimmed.lowercased()), titled: title)
      }
    }
  }

  /// Takes in a JSON member in the same way.
  mutating func add(_ value: JSON, titled title: String) {
    let field = Field(named: title)
    if !addStructured(value, as: field) { add(value.plainText ?? "", as: field, titled: title) }
  }

  /// Takes in an object of metadata or an array of comments, and tells whether the value was one.
  private mutating func addStructured(_ value: JSON, as field: Field) -> Bool {
    switch (field, value) {
    case (.metadata, .object(let object)):
      for (key, item) in object.members where !item.isNull { metadata[key] = item.string ?? item.text }
    case (.comments, .array(let items)): comments += items.map(Comment.init)
    default: return false
    }
    return true
  }

  private mutating func addPlain(_ value: String, as field: Field) {
    guard field == .comments, Int(value.trimmed) == nil else {
      return add(value, as: .extra(field == .comments ? "comments" : "metadata"), titled: "")
    }
    // Jira writes `date;author;text`.
    let parts = value.split(separator: ";", maxSplits: 2, omittingEmptySubsequences: false).map(String.init)
    let isSigned = parts.count == 3 && SpelledDate(parts[0]) != nil
    comments.append(
      isSigned
        ? Comment(date: parts[0], author: parts[1], text: parts[2]) : Comment(date: nil, author: nil, text: value))
  }
}

extension SourceRecord.Comment {
  /// Reads the comments of GitHub, beads and Transit, and Taskwarrior's annotations.
  init(_ json: JSON) {
    func first(_ keys: String...) -> String? { keys.lazy.compactMap { json[$0].plainText }.first }
    self.init(
      date: first("creationDate", "createdAt", "created_at", "entry", "date"),
      author: first("authorName", "author", "user"),
      isAgent: json["isAgent"].bool ?? json["author"]["is_bot"].bool ?? false,
      text: json.string ?? first("content", "body", "text", "description") ?? "")
  }
}

extension JSON {
  /// The value as a person would write it in a cell: a list with commas, and a user or a label by its name.
  var plainText: String? {
    switch self {
    case .null: nil
    case .string(let text): text
    case .array(let items): items.compactMap(\.plainText).joined(separator: ", ")
    case .object(let object):
      ["login", "name", "title"].lazy.compactMap { object[$0]?.string }.first ?? (object.members.isEmpty ? nil : text)
    case .bool, .int, .number: text
    }
  }
}
