import TerminalKit

// Gives keys, pastes and clicks to the view in front.
extension App {
  mutating func receive(_ input: Input) {
    switch input {
    case .key(let key): press(key)
    case .paste(let text): ask(stack.front.id) { $0.type(.paste(text), in: $1) }
    case .mouse(let kind, let point): self.handleMouse(kind, at: draw().targets(at: point))
    case .focusGained, .background: break
    }
  }

  private mutating func press(_ key: Key) {
    footer.dismiss(at: context.now)
    if context.loadError != nil { reload(.refresh) }
    if ask(stack.front.id, { $0.type(.key(key), in: $1) }) { return }
    for case let candidate? in [key, layout.usKey(for: key)] {
      if let action = context.keymap.action(for: candidate, in: stack.front.view.keySection(in: context)) {
        return perform(action)
      }
    }
    if let action = context.keymap.action(for: key, in: GlobalKeys.table.section) {
      var owner = GlobalKeys()
      return apply(GlobalKeys.table.perform(action, on: &owner, in: context) ?? [], from: nil)
    }
    // A terminal sends Alt and a key as Esc and that key, so an unbound Alt key is replayed as those two. If the Esc
    // opens a question, the second key is dropped, so that it cannot answer a question that the user has not seen.
    guard case .alt(let second) = key else { return }
    let before = stack.front.id
    press(.escape)
    if stack.front.id <= before { typedAhead.insert(.key(second), at: 0) }
  }

  mutating func perform(_ action: Action) { ask(stack.front.id) { $0.perform(action, in: $1) } }

  private mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target]) {
    if kind == .press { footer.dismiss(at: context.now) }
    if ask(stack.front.id, { $0.handleMouse(kind, at: targets, in: $1) }) { return }
    switch kind {
    case .wheelUp, .wheelDown:
      for _ in 0..<2 { perform(kind == .wheelUp ? .up : .down) }
    case .press:
      if case .action(let action) = targets.first { return perform(action) }
      if stack.front.view.presentation != .screen, !targets.contains(.panel) { perform(.back) }
    case .drag, .release: break
    }
  }
}
