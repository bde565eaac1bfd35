/// A query, read. The board, the commands and the intents all find tasks through it.
package struct Query: Equatable, Sendable {
  /// It holds if any of its conditions does, or when negated, if none does.
  struct Term: Equatable {
    let source: String
    let isNegated: Bool
    let conditions: [QueryCondition]
  }

  package static let characterLimit: Int = 1000

  /// Text comes last, as it costs the most.
  private(set) var terms: [Term] = []
  private var zone: Zone = .utc

  package init() {}

  /// Checks all but the names that only tasks can tell of, which `checkNames` does.
  package init(_ text: String, when: When, projects: [Project]) throws(TransitError) {
    guard text.utf8.count <= 16 * Self.characterLimit, text.count <= Self.characterLimit else {
      throw .badInput(.tooLong("query", limit: .name, field: nil))
    }
    zone = when.zone
    var texts: [Term] = []
    for word in QueryWord.split(text) {
      let source = String(word.source)
      guard let key = try QueryKey(of: word) else {
        let phrase = SearchText(word.text)
        if !phrase.isEmpty {
          texts.append(Term(source: source, isNegated: word.isNegated, conditions: [.text(phrase)]))
        }
        continue
      }
      do throws(TransitError) {
        let conditions = try word.values.map { value throws(TransitError) in
          try key.condition(for: value, when: when, projects: projects)
        }
        terms.append(Term(source: source, isNegated: word.isNegated, conditions: conditions))
      } catch {
        throw .inQuery(term: source, error)
      }
    }
    terms += texts
  }

  package static func == (left: Query, right: Query) -> Bool { left.terms == right.terms }

  package var isEmpty: Bool { terms.isEmpty }

  /// Whether it names a milestone, a label or the like, and so has something for `checkNames`.
  package var usesNames: Bool { terms.contains { $0.conditions.contains { $0.name != nil } } }

  /// Whether it asks for done or abandoned tasks in so many words.
  package var asksForFinished: Bool {
    terms.contains { term in
      term.isNegated ? term.conditions.contains(.state(.open)) : term.conditions.contains(where: \.needsFinishedTask)
    }
  }

  /// Whether no done or abandoned task can match.
  var excludesFinished: Bool {
    terms.contains { term in
      term.isNegated ? term.conditions.contains(.state(.finished)) : term.conditions.allSatisfy(\.needsOpenTask)
    }
  }

  /// The number of the task that a word names exactly, as `T-42` and `42` do.
  package var exactNumber: Int? { phrases.lazy.compactMap(\.exactNumber).first }

  /// The phrases that every match holds.
  var phrases: [SearchText] {
    terms.compactMap { term in
      guard !term.isNegated, case .text(let phrase) = term.conditions.first else { return nil }
      return phrase
    }
  }

  /// This query, for tasks of one milestone only.
  package func narrowed(toMilestone name: String) -> Query {
    var query = self
    let condition = QueryCondition.named(.milestone, name)
    query.terms.insert(
      Term(source: "milestone:" + QueryWord.spelling(of: name), isNegated: false, conditions: [condition]), at: 0)
    return query
  }

  /// A mistyped name would silently match nothing, or when negated, everything.
  package func checkNames(against names: NamesInUse) throws(TransitError) {
    for term in terms {
      for case (let kind, let name)? in term.conditions.map(\.name) {
        do { try names.check(name, as: kind) } catch { throw .inQuery(term: term.source, error) }
      }
    }
  }

  /// - Parameter text: The task's `searchableText`, where the caller keeps it.
  package func matches(_ task: TaskSummary, text: FoldedText? = nil) -> Bool {
    var text = text
    for term in terms {
      let holds = term.conditions.contains { $0.holds(for: task, text: &text, in: zone) }
      if holds == term.isNegated { return false }
    }
    return true
  }
}
