import TransitApplication
import TransitDomain

/// Finds the records that the links of a file name. A link counts only within its record's scope.
struct LinkResolver {
  private struct Name: Hashable {
    let scope: String
    let text: String
  }

  private struct Target {
    /// The record's position in the file.
    let index: Int
    let project: String?
    let isAbandoned: Bool
  }

  private static let skipped: String = "links to unknown tasks"

  private let format: ImportFormat
  private var byID: [Name: [Target]] = [:]
  private var byTitle: [Name: [Target]] = [:]

  init(for records: [SourceRecord], statuses: [Status], format: ImportFormat) {
    self.format = format
    guard records.contains(where: { !$0.links.isEmpty }) else { return }
    var seen: Set<[String?]> = []
    for (index, record) in records.enumerated() {
      // Pages of an export may overlap, and a record that is repeated is imported only once.
      if record[.id] != nil, !seen.insert([record.scope, record[.project], record[.id], record[.name]]).inserted {
        continue
      }
      let target = Target(index: index, project: record[.project], isAbandoned: statuses[index] == .abandoned)
      for id in Set(([record[.id]].compactMap { $0 } + record.aliases).map(Self.plain)) {
        byID[Name(scope: record.scope, text: id), default: []].append(target)
      }
      byTitle[Name(scope: record.scope, text: Self.plain(record[.name] ?? "")), default: []].append(target)
    }
  }

  /// Returns the links of the record at a position. One that names no task is reported, and stays in the metadata.
  func links(of record: inout SourceRecord, at index: Int) -> [ImportBatch.Link] {
    var links: [ImportBatch.Link] = []
    for link in record.links {
      let isOneName = !targets(of: link.text, from: record).isEmpty
      for word in isOneName ? [link.text] : Self.words(in: link.text) {
        guard let other = best(among: targets(of: word, from: record), for: record) else {
          skip(word, of: link, in: &record)
          continue
        }
        // A task cannot wait for one of its own subtasks.
        if other == index, record.aliases.contains(word), record[.id] != word { continue }
        let isAfter = link.column.field == .after
        links.append(ImportBatch.Link(later: isAfter ? index : other, earlier: isAfter ? other : index))
      }
    }
    return links
  }

  private func targets(of word: String, from record: SourceRecord) -> [Target] {
    func find(_ text: some StringProtocol, in table: [Name: [Target]]) -> [Target]? {
      table[Name(scope: record.scope, text: Self.plain(String(text)))]
    }
    if let found = find(word, in: byID) ?? find(word, in: byTitle) { return found }
    guard !word.contains(where: { ",;\n".contains($0) }) || word.hasSuffix(")") && Self.words(in: word).count == 1
    else { return [] }
    // An id may be followed by the task's name in brackets.
    let id = word.split(separator: " (").first ?? ""
    let number = format == .backlog ? BacklogFolder.number(String(id)) : nil
    return find(id, in: byID) ?? number.flatMap { find($0, in: byID) } ?? []
  }

  /// If several records have the id, the one in the same project wins, and then the one that is not abandoned.
  private func best(among targets: [Target], for record: SourceRecord) -> Int? {
    let near = targets.filter { $0.project == record[.project] }
    let candidates = near.isEmpty ? targets : near
    let narrowed = candidates.count > 1 ? candidates.filter { !$0.isAbandoned } : candidates
    return narrowed.count == 1 ? narrowed[0].index : nil
  }

  private func skip(_ word: String, of link: SourceRecord.Link, in record: inout SourceRecord) {
    let reason = targets(of: word, from: record).isEmpty ? "no task in the file" : "several tasks"
    // The summary counts them all, so a few examples are enough.
    if record.log.leftOut[Self.skipped, default: 0] < 10 {
      record.log.note("Skipped a link of \((record[.name] ?? "").quoted): \(word.trimmed.quoted) names \(reason).")
    }
    record.log.leaveOut(Self.skipped)
    record.keep(link.lead + word, under: link.column)
  }

  /// Splits a list at each comma, semicolon or line break that is not in brackets.
  private static func words(in text: String) -> [String] {
    let isArray = text.hasPrefix("[") && text.hasSuffix("]")
    var depth = 0
    let parts = (isArray ? text.dropFirst().dropLast().filter { $0 != "\"" } : text).split { character in
      depth = max(0, depth + (character == "(" ? 1 : character == ")" ? -1 : 0))
      return depth == 0 && (character == "," || character == ";" || character.isNewline)
    }
    return parts.map(\.trimmed).filter { !$0.isEmpty }
  }

  /// The form in which ids and names are compared. A spreadsheet may have turned the id `7` into `7.0`.
  private static func plain(_ text: String) -> String {
    let word = text.trimmed.lowercased().drop { $0 == "#" }
    guard word.first?.isNumber == true, Int(word) == nil, !word.contains(",") else { return String(word) }
    return Vocabularies.wholeNumber(String(word)).map(String.init) ?? String(word)
  }
}
