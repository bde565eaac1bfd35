import TerminalKit
import TestSupport
import TransitCore
import TransitServices
import TransitTUI

/// The board's state on real services, without a terminal.
struct BoardDriver {
  let box: Sandbox
  var state: AppState

  init(_ box: Sandbox, width: Int = 120, height: Int = 40) {
    self.box = box
    state = AppState(
      screen: Rect(width: width, height: height), now: box.workspace.store.now(), zone: .utc, depth: .indexed)
    send(.storeChanged)
  }

  var screen: String { state.draw().grid.lines.joined(separator: "\n") }

  mutating func send(_ event: Event) {
    for effect in state.update(event) {
      for result in box.workspace.events(for: effect, zone: .utc) { send(result) }
    }
  }

  mutating func press(_ keys: [Key]) {
    for key in keys { send(.key(key)) }
  }
}
