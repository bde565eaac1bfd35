/// The possible completions for the last word of a partly typed query.
package struct QueryCompletion: Equatable, Sendable {
  /// The query without the key or value that is being typed.
  package let stem: String
  /// What could follow the stem, spelled as it must be typed.
  package let candidates: [String]
  /// Whether a key is being typed, and not a value.
  package let isKey: Bool

  package init(of query: String, projects: [Project], names: @autoclosure () -> NamesInUse) {
    let last = QueryWord.split(query).last.flatMap { $0.source.endIndex == query.endIndex ? $0 : nil }
    guard let last, let key = last.key.flatMap(QueryKey.init(rawValue:)) else {
      let typed = last?.source.dropFirst(last?.source.first == "-" ? 1 : 0) ?? ""
      stem = String(query.dropLast(typed.count))
      candidates = Self.starting(with: String(typed), among: QueryKey.allCases.map { $0.rawValue + ":" })
      isKey = true
      return
    }
    stem = String(query.dropLast(last.rawValues.last?.count ?? 0))
    let choices = key.choices(projects: projects, names: names())
    candidates = Self.starting(with: last.values.last ?? "", among: choices).map(QueryWord.spelling)
    isKey = false
  }

  private static func starting(with typed: String, among choices: [String]) -> [String] {
    let start = FoldedText(typed).text
    return choices.filter { FoldedText($0).text.hasPrefix(start) }
  }
}
