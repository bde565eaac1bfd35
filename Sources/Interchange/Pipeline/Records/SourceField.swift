import TransitDomain

/// What a column or a key of another tool can become.
package enum SourceField: String, CaseIterable, Sendable {
  case name, description, status, type, project, id, author, priority, milestone, labels, due
  case created, started, finished, cancelled, updated, comments, checklist
  /// The tasks that this one comes after, and those that come after it.
  case after, blocks
  /// A metadata pair, with the column's title as its key.
  case metadata
  case ignore

  static let dates: [SourceField] = [.created, .started, .finished, .cancelled, .updated, .due]
}

/// A column of a table, or a key of a record.
struct SourceColumn {
  /// How surely the title indicates the field, from most to least. Of several columns for one field, the surest is
  /// used.
  enum Rank: Int, Comparable {
    case given, first, usual
    /// The title often means something else.
    case weak

    static func < (left: Rank, right: Rank) -> Bool { left.rawValue < right.rawValue }
  }

  let title: String
  let field: SourceField
  let rank: Rank
  /// Its key in the metadata.
  let key: String

  init(_ title: String, as field: SourceField, rank: Rank = .usual, key: String? = nil) {
    self.title = title.trimmed
    self.field = field
    self.rank = rank
    self.key =
      key ?? title.lowercased().split { $0.isWhitespace || $0 == "_" }.joined(separator: " ").unlessBlank ?? "unnamed"
  }

  /// Makes a column with the usual meaning of its title.
  init(_ title: String) {
    let word = Vocabularies.key(title.replacing("(UTC)", with: ""))
    // A title such as "% Done" is not a date of completion.
    let known = title.contains("%") ? nil : ColumnTitles.meaning(of: word)
    self.init(title, as: known?.field ?? .metadata, rank: known?.rank ?? .usual, key: ColumnTitles.metadataKeys[word])
  }

  /// Whether its title says that its times are UTC.
  var isUTC: Bool { title.hasSuffix("(UTC)") }
}
