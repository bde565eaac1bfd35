import JSONKit
import TransitDomain

/// A file that has been parsed far enough to find its records, together with the format that reads them.
enum FileLayout {
  case json(JSONLists, Candidate<any JSONFormat>)
  case table(TableHeader, Candidate<any TableFormat>)
  case text([UInt8], Candidate<any TextFormat>)

  /// - Parameter named: The format that the user named. If it is nil, each format is asked whether the file is its own.
  init(_ bytes: [UInt8], name: String, format named: ImportFormat?, log: ImportLog) throws {
    let sample = TextSample(of: bytes, fileName: name)
    guard !sample.isEmpty else { throw TransitError.importFailed(.emptyFile) }
    if named == nil, sample.isOrgMode { throw TransitError.importFailed(.orgMode) }
    let json = named.flatMap(Candidate<any JSONFormat>.init)
    if let text = named.flatMap(Candidate<any TextFormat>.init) {
      self = .text(bytes, text)
    } else if let table = named.flatMap(Candidate<any TableFormat>.init), json == nil || !sample.looksLikeJSON {
      self = .table(try TableHeader(in: bytes, log: log), table)
    } else if json != nil || sample.looksLikeJSON {
      let lists = try JSONLists(bytes, log: log)
      // Transit's own format is never forced on a file, since only a real export can be restored.
      let forced = named == .transit ? nil : json
      self = .json(lists, try forced ?? Self.recognize(lists))
    } else {
      self = try Self.tableOrText(bytes, sample: sample, log: log)
    }
  }

  var format: ImportFormat {
    switch self {
    case .json(_, let candidate): candidate.format
    case .table(_, let candidate): candidate.format
    case .text(_, let candidate): candidate.format
    }
  }

  func read(into file: inout SourceFile) throws {
    switch self {
    case .json(let lists, let candidate): try candidate.reader.read(lists, into: &file)
    case .table(let header, let candidate): try candidate.reader.read(header, into: &file)
    case .text(let bytes, let candidate): try candidate.reader.read(lines: SourceFile.lines(of: bytes), into: &file)
    }
  }

  /// Chooses between a table and a text format by their confidence, because a cell can hold a checklist and a
  /// checklist can hold a table. The table wins a tie, and its error is the one reported if nothing matches.
  private static func tableOrText(_ bytes: [UInt8], sample: TextSample, log: ImportLog) throws -> FileLayout {
    let text = Candidate<any TextFormat>.all.best { $0.confidence(inText: sample) }
    if let text, text.confidence == .certain { return .text(bytes, text.candidate) }
    let header: TableHeader
    do {
      header = try TableHeader(in: bytes, log: log)
    } catch {
      guard let text else { throw error }
      return .text(bytes, text.candidate)
    }
    if let text, text.confidence > header.confidence { return .text(bytes, text.candidate) }
    let titles = Set(header.titles.map(Vocabularies.key))
    let table = Candidate<any TableFormat>.all.best { $0.confidence(inTitles: titles) }
    return .table(header, table?.candidate ?? Candidate(format: .csv, reader: GenericCSVFormat()))
  }

  /// Finds the format of a JSON file by the keys around its records, or else by a vote of the records.
  private static func recognize(_ lists: JSONLists) throws -> Candidate<any JSONFormat> {
    let candidates = Candidate<any JSONFormat>.all
    let generic = Candidate<any JSONFormat>(format: .json, reader: GenericJSONFormat())
    if let found = try candidates.first(where: { try $0.reader.recognizesEnvelope(of: lists) }) { return found }
    var votes: [ImportFormat: Int] = [:]
    for entry in lists.entries {
      let record = try entry.cursor.value()
      let choice = candidates.best { $0.confidence(inRecord: record, at: entry.path) }?.candidate ?? generic
      if choice.reader.quorum == .anyRecord { return choice }
      votes[choice.format, default: 0] += 1
    }
    let voted = candidates.filter { votes[$0.format] != nil }
    let specific = voted.filter { $0.format != generic.format }
    if specific.count == 1, specific[0].reader.quorum == .anyRecordUnlessContested { return specific[0] }
    return voted.max { votes[$0.format, default: 0] < votes[$1.format, default: 0] } ?? generic
  }
}

extension TextSample {
  fileprivate var isOrgMode: Bool {
    fileName.hasSuffix(".org")
      || lines.contains { line in
        let isHeadline =
          line.hasPrefix("**") && [" TODO ", " DONE "].contains(where: line.drop { $0 == "*" }.hasPrefix)
        return isHeadline || line.uppercased().hasPrefix("#+TITLE:")
      }
  }
}
