import TerminalKit

/// The keys that work in every view.
struct GlobalKeys {
  static let table: KeyTable<GlobalKeys> = KeyTable(
    .global,
    [
      Binding(Action("redraw", "redraw the screen", .control("l"))) { _, _ in [.effect(.redraw)] },
      Binding(Action("suspend", "suspend", .control("z"))) { _, _ in [.effect(.suspend)] },
      Binding(Action("quit-at-once", "quit at once", .control("c"))) { _, _ in [.quit] },
    ])
}
