extension Keymap {
  /// The table of keys as a Markdown page.
  package static func reference() -> String {
    let sections = Context.allCases.flatMap { context in
      ["", "## \(context.rawValue)", "", "| Keys | Action |", "|---|---|"]
        + bindings(in: context).map { "| `\($0.keys)` | \($0.meaning) |" }
    }
    return (["# Keys", "", "`C-x` is Control and x, `M-x` is Alt and x, and `S-tab` is Shift and Tab."] + sections)
      .joined(separator: "\n") + "\n"
  }
}
