import TransitDomain

/// A record of how a file was read, so that nothing is dropped silently. The formats write to it as they read.
///
/// It also holds the user's mappings of columns and statuses, since every lookup of a column is recorded.
package final class ImportLog {
  package struct Use: Hashable {
    package let title: String
    package let field: SourceField
  }

  /// The fields whose absence is worth telling the user about.
  private static let expected: [SourceField] = [
    .description, .status, .type, .priority, .milestone, .labels, .due, .created,
  ]

  /// Which column became which field, in the order in which they were first read.
  package private(set) var uses: [Use] = []
  /// For each column or key, how many of its values were not imported.
  package private(set) var leftOut: [String: Int] = [:]
  /// How many records were passed over, by reason.
  package private(set) var skipped: [String: Int] = [:]
  /// What each of the source's words for a status became.
  package var statuses: [String: Status] = [:]
  package private(set) var notes: [ImportNote] = []

  /// The encoding that the user has named.
  let encoding: String?
  private let givenColumns: [String: (title: String, field: SourceField)]
  private let givenStatuses: [String: Status]
  private var columns: [String: SourceColumn] = [:]
  private var known: Set<Use> = []

  init(columns: [String: SourceField], statuses: [String: Status], encoding: String? = nil) {
    self.encoding = encoding
    givenColumns = Dictionary(columns.map { (Vocabularies.key($0.key), ($0.key, $0.value)) }) { first, _ in first }
    givenStatuses = Dictionary(statuses.map { (Vocabularies.key($0.key), $0.value) }) { first, _ in first }
  }

  /// The expected fields that no record had a value for.
  package var missingFields: [SourceField] {
    let found = Set(uses.map(\.field))
    return Self.expected.filter { !found.contains($0) && !($0 == .status && found.contains(.finished)) }
  }

  /// The column titles that the user mapped to a field, but that the file does not have.
  var unseenColumns: [String] {
    let seen = Set(columns.keys.map(Vocabularies.key))
    return givenColumns.filter { !seen.contains($0.key) }.map(\.value.title).sorted()
  }

  /// Returns what a column means: the user's mapping if there is one, or else `field`, or else the title's usual
  /// meaning.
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

  /// Corrects the recorded use of columns that turned out to mean something else.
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
