/// A parsed search query, such as `retry priority:urgent,high -label:ui`. The board, the commands and the intents all
/// use it to find tasks.
///
/// A query is a list of terms, and a task must match all of them. A term is either text to search for, or a `QueryKey`
/// with comma-separated alternatives. A leading dash negates it. Projects and times are resolved during parsing, so
/// matching needs only the task.
package struct Query: Equatable, Sendable {
  /// One term of a query. It matches if any of its conditions does or, when negated, if none does.
  struct Term: Equatable {
    let source: String
    let isNegated: Bool
    let conditions: [QueryCondition]
  }

  package static let characterLimit: Int = 1000

  /// The terms, with text searches last because they are the slowest.
  private(set) var terms: [Term] = []
  private var zone: Zone = .utc
  /// The tasks that have the query's phrases in their comments. Until it is set, `comment:` matches no task.
  package var commentMatches: CommentMatches = CommentMatches()

  package init() {}

  /// Parses a query, and throws if a term is invalid. Names such as labels are checked separately, by `checkNames`.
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

  /// Whether the query explicitly asks for done or abandoned tasks.
  package var asksForFinished: Bool {
    terms.contains { term in
      term.isNegated ? term.conditions.contains(.state(.open)) : term.conditions.contains(where: \.needsFinishedTask)
    }
  }

  /// Only such a query finds deleted tasks.
  package var asksForDeleted: Bool { terms.contains { !$0.isNegated && $0.conditions.contains(.state(.deleted)) } }

  /// Whether no done or abandoned task can match.
  var excludesFinished: Bool {
    terms.contains { term in
      term.isNegated ? term.conditions.contains(.state(.finished)) : term.conditions.allSatisfy(\.needsOpenTask)
    }
  }

  /// The number of the task that a word names exactly, as `T-42` and `42` do.
  package var exactNumber: Int? { phrases.lazy.compactMap(\.exactNumber).first }

  /// The phrases that every matching task must contain.
  var phrases: [SearchText] {
    terms.compactMap { term in
      guard !term.isNegated, case .text(let phrase) = term.conditions.first else { return nil }
      return phrase
    }
  }

  /// The phrases that its `comment:` terms look for.
  package var commentPhrases: [FoldedText] {
    terms.flatMap(\.conditions).compactMap { condition in
      guard case .comment(let phrase) = condition else { return nil }
      return phrase
    }
  }

  /// This query, with each word that a task must contain also looked for in its comments.
  package var reachingComments: Query {
    var query = self
    query.terms = terms.map { term in
      guard !term.isNegated, case .text(let phrase) = term.conditions.first else { return term }
      return Term(source: term.source, isNegated: false, conditions: [.comment(phrase.folded), .text(phrase)])
    }
    return query
  }

  /// This query, for tasks of one milestone only.
  package func narrowed(toMilestone name: String) -> Query {
    var query = self
    let condition = QueryCondition.named(.milestone, name)
    query.terms.insert(
      Term(source: "milestone:" + QueryWord.spelling(of: name), isNegated: false, conditions: [condition]), at: 0)
    return query
  }

  /// Throws if the query has a name that `NamesInUse` refuses. A mistyped name would otherwise silently match nothing
  /// or, when negated, everything.
  package func checkNames(against names: NamesInUse) throws(TransitError) {
    for term in terms {
      for case (let kind, let name)? in term.conditions.map(\.name) {
        do { try names.check(name, as: kind) } catch { throw .inQuery(term: term.source, error) }
      }
    }
  }

  /// Returns whether the task matches every term.
  /// - Parameter text: The task's `searchableText`, if the caller has cached it.
  package func matches(_ task: TaskSummary, text: FoldedText? = nil) -> Bool {
    var text = text
    for term in terms {
      let holds = term.conditions.contains { $0.holds(for: task, text: &text, comments: commentMatches, in: zone) }
      if holds == term.isNegated { return false }
    }
    return true
  }
}
