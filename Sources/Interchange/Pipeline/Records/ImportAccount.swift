import TransitDomain

/// How a file was read. The readers write it as they go, so that nothing is dropped without a word.
package final class ImportAccount {
  package struct Use: Hashable {
    package let title: String
    package let field: SourceField
  }

  /// The fields that a person would miss.
  private static let expected: [SourceField] = [
    .description, .status, .type, .priority, .milestone, .labels, .due, .created,
  ]

  /// Which column became which field, in the order that they came.
  package private(set) var uses: [Use] = []
  /// How often each column or key held something that no task got.
  package private(set) var leftOut: [String: Int] = [:]
  /// How many records were passed over, by reason.
  package private(set) var skipped: [String: Int] = [:]
  /// What each of the source's words for a status became.
  package var statuses: [String: Status] = [:]
  package private(set) var notes: [ImportNote] = []

  private let givenColumns: [String: (title: String, field: SourceField)]
  private let givenStatuses: [String: Status]
  private var columns: [String: SourceColumn] = [:]
  private var known: Set<Use> = []

  init(columns: [String: SourceField], statuses: [String: Status]) {
    givenColumns = Dictionary(columns.map { (Vocabularies.key($0.key), ($0.key, $0.value)) }) { first, _ in first }
    givenStatuses = Dictionary(statuses.map { (Vocabularies.key($0.key), $0.value) }) { first, _ in first }
  }

  /// Those that no record had a value for.
  package var missingFields: [SourceField] {
    let found = Set(uses.map(\.field))
    return Self.expected.filter { !found.contains($0) && !($0 == .status && found.contains(.finished)) }
  }

  /// The titles that the person gave a field, and that the file does not have.
  var unseenColumns: [String] {
    let seen = Set(columns.keys.map(Vocabularies.key))
    return givenColumns.filter { !seen.contains($0.key) }.map(\.value.title).sorted()
  }

  /// What the person has said of a title, or else what the reader knows, or else what it usually means.
  func column(_ title: String, usually field: SourceField? = nil) -> SourceColumn {
    let column =
      columns[title] ?? givenColumns[Vocabularies.key(title)].map { SourceColumn(title, as: $0.field, rank: .given) }
      ?? SourceColumn(title)
    columns[title] = column
    guard let field, column.rank != .given else { return column }
    return SourceColumn(title, as: field, rank: .first)
  }

  func givenStatus(_ word: String) -> Status? { givenStatuses.isEmpty ? nil : givenStatuses[Vocabularies.key(word)] }
  func status(_ word: String) -> Status? { givenStatus(word) ?? Vocabularies.status(word) }

  func use(_ title: String, as field: SourceField) {
    let use = Use(title: title, field: field)
    if known.insert(use).inserted { uses.append(use) }
  }

  /// Takes back what was noted of some columns, once it shows that they are something else.
  /// - Parameter field: Nil for a column that only steers the reading.
  func reassign(to field: SourceField?, where isMeant: (Use) -> Bool) {
    uses = uses.compactMap { use in isMeant(use) ? field.map { Use(title: use.title, field: $0) } : use }
  }

  func leaveOut(_ title: String, count: Int = 1) { leftOut[title, default: 0] += count }
  func skip(_ reason: String) { skipped[reason, default: 0] += 1 }

  func note(_ text: String, remedy: Remedy? = nil) {
    let note = ImportNote(text, remedy: remedy)
    if notes.count < 20, !notes.contains(note) { notes.append(note) }
  }
}
