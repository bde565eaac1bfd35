/// Returns the key reference, `docs/keys.md`.
package func keyReference() -> String { KeyReference(sections: KeySection.all).lines.joined(separator: "\n") + "\n" }

/// Lists the keys that several screens share once, and then what each screen adds or changes.
private struct KeyReference {
  /// A row as the page shows it. Two screens share a row if all of it is the same.
  private struct Entry: Hashable {
    let keys: String
    let meaning: String
    let names: [String]
  }

  private static let introduction: [String] = [
    "# Keys", "",
    "Press `?` on the board to see the keys of the screen that you are on. `C-x` means Ctrl and x, `M-x` means Alt and x,",
    "and `S-tab` means Shift and Tab. To change a key, use the action's name in [`config.yml`](settings.md).",
    "", "## Shared keys", "",
    "These keys mean the same on several screens. Each screen's section says which of them work there.",
  ]

  let sections: [KeySection]
  let keymap: Keymap = Keymap()

  var lines: [String] {
    let shared = sharedEntries
    return Self.introduction + table(of: shared) + sections.flatMap { lines(for: $0, sharing: shared) }
  }

  /// For each set of actions that several screens have, the row that most of them show.
  private var sharedEntries: [Entry] {
    let all = sections.flatMap(\.rows).map(entry)
    let counts = Dictionary(all.map { ($0, 1) }, uniquingKeysWith: +)
    var seen: Set<[String]> = []
    return all.filter { seen.insert($0.names).inserted }.compactMap { first in
      let variants = all.filter { $0.names == first.names && counts[$0, default: 0] > 1 }
      return variants.max { counts[$0, default: 0] < counts[$1, default: 0] }
    }
  }

  private func lines(for section: KeySection, sharing shared: [Entry]) -> [String] {
    let entries = section.rows.map(entry)
    let keys = section.rows.filter { shared.contains(entry(for: $0)) }.map { "`\(firstKeys(of: $0))`" }
    let sentence = keys.isEmpty ? [] : ["", "Shared keys: \(keys.joined(separator: ", "))."]
    return ["", "## \(section.title)"] + sentence + table(of: entries.filter { !shared.contains($0) })
  }

  /// The first key of each action, which is enough to find the row among the shared keys.
  private func firstKeys(of row: KeyRow) -> String {
    if row.actions.allSatisfy(\.defaultKeys.isEmpty) { return ":" + row.actions.map(\.name).joined(separator: " ") }
    return row.actions.count > 2 ? keymap.spelling(of: row) : row.actions.map(keymap.name(of:)).joined(separator: " ")
  }

  private func table(of entries: [Entry]) -> [String] {
    let rows = entries.map { entry in
      "| `\(entry.keys)` | \(entry.meaning) | \(entry.names.map { "`\($0)`" }.joined(separator: " ")) |"
    }
    return rows.isEmpty ? [] : ["", "| Keys | Action | Names |", "|---|---|---|"] + rows
  }

  private func entry(for row: KeyRow) -> Entry {
    Entry(keys: keymap.spelling(of: row), meaning: row.meaning, names: row.actions.map(\.name))
  }
}
