import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// Key tables and the keymap.
struct KeyTableTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch", description: "First words", metadata: ["git.branch": "old"])
  }

  @Test func anUnavailableActionSaysWhyAndHasNoHint() throws {
    var board = BoardDriver(box)
    for (action, key, reason) in [
      ("undo", "u", "Nothing to undo."), ("next-handoff", "!", "Nothing needs you."),
      ("sync", "r", "No remote is set. Set one in Settings (,)."),
    ] {
      board.perform(action)
      #expect(board.footer.hasPrefix(" › " + reason))
      #expect(!board.footer.contains(" \(key) "))
    }
    #expect(board.effects.isEmpty)
  }

  @Test func aKeymapIsAValueThatTakesKeysFromTheirOwners() {
    let keymap = Keymap(["add": ["c", "N"]], among: KeySection.all)
    #expect(keymap.action(for: "c", in: BoardView.columnKeys.section) == .add)
    #expect(keymap.action(for: "n", in: BoardView.columnKeys.section) == nil)
    #expect(keymap.keys(for: .comment).isEmpty)
    #expect(keymap.action(for: "c", in: FilterPanel.table.section)?.name == "clear-ticks")
  }

  @Test func noKeyHasTwoActionsInOneView() {
    for section in KeySection.all {
      let keys = (section.actions + (section.scope == .global ? [] : GlobalKeys.table.section.actions)).flatMap(
        \.defaultKeys)
      #expect(keys.count == Set(keys).count, "\(section.title)")
    }
  }
}
