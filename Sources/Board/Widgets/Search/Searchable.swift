import TerminalKit
import TransitApplication
import TransitDomain

/// A view with a search line.
protocol Searchable: View {
  var search: SearchField { get set }

  /// Whether the view filters loaded tasks itself. It then needs `loadCommentMatches` whenever the store changes.
  static var filtersLoadedTasks: Bool { get }

  mutating func move(_ movement: Movement, in context: Context) -> [Directive]

  /// Runs when the query has changed, or when the user has finished typing it.
  mutating func searchChanged(in context: Context) -> [Directive]
}

extension Action {
  static let keepSearch: Action = Action("keep-search", "keep the search", .enter)
  static let clearSearch: Action = Action("clear-search", "clear the search", .escape)
  fileprivate static let nextMatch: Action = Action("next-match", "select the next match", .down)
  fileprivate static let previousMatch: Action = Action("previous-match", "select the previous match", .up)
  fileprivate static let complete: Action = Action("complete", "complete a key or a value", .tab)
  fileprivate static let completeBack: Action = Action("complete-back", "go to the previous completion", .backTab)
}

extension Searchable {
  static var filtersLoadedTasks: Bool { false }

  /// The keys while the field has the focus.
  static var searchKeys: KeyTable<Self> {
    let bindings: [Binding<Self>] = [
      Binding([(.nextMatch, 1), (.previousMatch, -1)], "select a match") { view, step, context in
        view.move(.steps(step), in: context)
      },
      Binding([(.complete, 1), (.completeBack, -1)], Action.complete.title) { view, step, context in
        view.search.complete(step: step)
        return view.readSearch(in: context)
      }.hinted("complete").hintingFirstActionOnly(),
      // A query with a mistake keeps the focus. Otherwise later keys would act on the results of an earlier query.
      Binding(.keepSearch) { view, context in
        view.search.wasSubmitted = true
        view.search.hasFocus = view.search.problem != nil
        return view.readSearch(in: context)
      }.hinted("keep") { view, _ in view.search.problem == nil },
      Binding(.clearSearch) { view, context in view.clearSearch(in: context) }.hinted("clear"),
    ]
    return KeyTable(.search, takesText: true, bindings)
  }

  /// Returns the filter panel's choices combined with the query.
  func filter(in context: Context) -> TaskFilter {
    var filter = context.filter
    filter.query = search.query
    return filter
  }

  /// Runs the search again if time has moved on. The app calls this on every open view that has a search.
  mutating func followTime(in context: Context) -> [Directive] {
    guard let expiry = search.expiry, expiry <= context.now else { return [] }
    search.read(in: context)
    return react(to: .dataChanged(.refresh), in: context)
  }

  mutating func startSearch(in context: Context) -> [Directive] {
    search.hasFocus = true
    return readSearch(in: context)
  }

  mutating func clearSearch(in context: Context) -> [Directive] {
    search = SearchField()
    return searchChanged(in: context)
  }

  mutating func typeInSearch(_ typed: Typed, in context: Context) -> [Directive]? {
    search.type(typed) ? readSearch(in: context) : nil
  }

  mutating func readSearch(in context: Context) -> [Directive] {
    search.read(in: context)
    let directives =
      searchChanged(in: context)
      + loadCommentMatches(search.query.commentPhrases.isEmpty ? .afterPause : .beforeNextKey)
    guard search.needsAllNames else { return directives }
    let request = Request(kind: .read("names")) { workspace in
      let names = try workspace.tasks.namesInUse()
      let message = Self.message { view, context in
        view.search.allNames = names
        return view.readSearch(in: context)
      }
      return [.tell(message)]
    }
    return directives + [.request(request)]
  }

  /// Looks for the query's words in comments, and applies the search again if the matches have changed.
  func loadCommentMatches(_ timing: Request.Timing) -> [Directive] {
    guard Self.filtersLoadedTasks, !search.query.reachingComments.commentPhrases.isEmpty else { return [] }
    let request = Request(kind: .read("comments"), timing: timing) { [query = search.query] workspace in
      let matches = try workspace.tasks.commentMatches(for: query)
      let message = Self.message { view, context in
        guard view.search.commentMatches != matches else { return [] }
        view.search.commentMatches = matches
        return view.search.query.commentPhrases.isEmpty ? [] : view.searchChanged(in: context)
      }
      return [.tell(message)]
    }
    return [.request(request)]
  }
}

extension Binding where Owner: Searchable {
  /// Clears the search if there is one, and otherwise closes the view.
  static func backOrClearSearch(_ action: Action) -> Binding {
    Binding(action) { view, context in view.search.isShown ? view.clearSearch(in: context) : [.close] }
      .hinted("back").asNavigation()
  }
}
