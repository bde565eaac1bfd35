import TerminalKit

/// Which keys each action has. Dispatch, the hints, the help and the key reference all read it.
struct Keymap: Equatable, Sendable {
  /// The keys that the user has chosen, by action name.
  private var chosen: [String: [Key]] = [:]
  /// The default keys that each action has lost, because the user gave them to another action.
  private var taken: [String: Set<Key>] = [:]

  init() {}

  /// Gives actions the keys that the user chose. Any other action in the same section loses such a key.
  init(_ chosen: [String: [Key]], among sections: [KeySection]) {
    self.chosen = chosen
    for actions in sections.map(\.actions) {
      let given = actions.flatMap { chosen[$0.name] ?? [] }
      for action in actions { taken[action.name, default: []].formUnion(given) }
    }
  }

  func keys(for action: Action) -> [Key] {
    chosen[action.name] ?? action.defaultKeys.filter { taken[action.name]?.contains($0) != true }
  }

  func action(for key: Key, in section: KeySection) -> Action? { section.actions.first { keys(for: $0).contains(key) } }

  /// Returns the name of an action's first key, as it is shown on screen.
  func name(of action: Action) -> String { keys(for: action).first?.name ?? "" }

  /// Returns all keys of a row for the help: the first key of each action, then the second, and so on.
  func spelling(of row: KeyRow) -> String {
    if let range = range(of: row) { return range }
    let lists = row.actions.map(keys(for:))
    let ranks = 0..<(lists.map(\.count).max() ?? 0)
    let names = ranks.flatMap { rank in lists.compactMap { $0.dropFirst(rank).first?.name } }
    // An action without a key is found in the palette.
    if names.isEmpty, row.fieldKeys.isEmpty, row.actions.allSatisfy(\.defaultKeys.isEmpty) { return name(of: .palette) }
    return (row.fieldKeys + names).joined(separator: " ")
  }

  /// Returns the keys of a row for the footer, with only the first key of each action.
  func shortSpelling(of row: KeyRow) -> String {
    let actions = row.hintsFirstActionOnly ? Array(row.actions.prefix(1)) : row.actions
    return range(of: row) ?? (row.fieldKeys + actions.compactMap { keys(for: $0).first?.name }).joined(separator: "/")
  }

  /// Returns a range such as `1-5` if the row's keys count up from 1, and nil otherwise.
  private func range(of row: KeyRow) -> String? {
    let names = row.actions.flatMap(keys(for:)).map(\.name)
    return names.count > 2 && names == (1...names.count).map(String.init) ? "1-\(names.count)" : nil
  }
}
