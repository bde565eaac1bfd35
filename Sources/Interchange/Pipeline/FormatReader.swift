import JSONKit

/// Everything that is specific to one import format: how to recognise it, and how to read it.
///
/// A format conforms to one or more of `JSONFormat`, `TableFormat` and `TextFormat`, and has a case in `ImportFormat`.
/// It only fills in `SourceRecord`s. The `Importer` interprets their statuses and dates.
protocol FormatReader: Sendable {
  /// The name that the user sees.
  var title: String { get }
  /// Whether the format belongs to no other tool, so that its columns could mean anything. False by default.
  var isGeneric: Bool { get }
  /// The tracker in which this format's ids are unique. Nil by default, for ids that repeat from file to file.
  var tracker: ImportFormat? { get }
}

extension FormatReader {
  var isGeneric: Bool { false }
  var tracker: ImportFormat? { nil }
}

/// How sure a format is that some input is its own.
enum Confidence: Comparable {
  case unlikely, possible, likely, certain
}

/// A format whose files are JSON or JSON Lines.
protocol JSONFormat: FormatReader {
  /// How many of a file's records must match for the file to be in this format. A majority by default.
  var quorum: Quorum { get }

  /// Returns whether the keys around the records settle the format, whatever the records are. False by default.
  func recognizesEnvelope(of lists: JSONLists) throws -> Bool
  /// Returns nil if the record is not in this format.
  /// - Parameter path: The keys that lead to the record's list.
  func confidence(inRecord record: JSON, at path: [String]) -> Confidence?
  func read(_ lists: JSONLists, into file: inout SourceFile) throws
}

extension JSONFormat {
  var quorum: Quorum { .majority }

  func recognizesEnvelope(of lists: JSONLists) throws -> Bool { false }
}

/// How many of a JSON file's records must match a format.
enum Quorum {
  case majority
  /// One record is enough, provided that no record matches another tool's format.
  case anyRecordUnlessContested
  case anyRecord
}

/// A format whose files are delimited text under a header row.
protocol TableFormat: FormatReader {
  /// Returns nil if the header is not this format's.
  /// - Parameter titles: The column titles, in the form that `Vocabularies.key` gives.
  func confidence(inTitles titles: Set<String>) -> Confidence?
  func read(_ header: TableHeader, into file: inout SourceFile) throws
}

/// A format whose files are lines of text.
protocol TextFormat: FormatReader {
  /// Returns nil if the text is not in this format. See `TableHeader.confidence` for how a table competes with it.
  func confidence(inText sample: TextSample) -> Confidence?
  func read(lines: [String], into file: inout SourceFile) throws
}
