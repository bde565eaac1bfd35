import TerminalKit
import TransitCore
import TransitPresentation

extension AppState {
  package func draw() -> Canvas {
    var canvas = Canvas(screen: screen, palette: palette)
    guard screen.width >= Self.minimumSize.width, screen.height >= Self.minimumSize.height else {
      canvas.grid.drawCentered(palette.paragraph("Transit needs more room", width: screen.width), in: screen)
      return canvas
    }
    let ground = layers.lastIndex(where: \.fillsScreen)
    if ground == nil, quickAdd == nil || fault != nil { drawBoard(on: &canvas) }
    for layer in layers[(ground ?? 0)...] {
      switch layer {
      case .filter(let panel): draw(panel, on: &canvas)
      case .detail(let panel): draw(panel, on: &canvas)
      case .form(let form): form.draw(on: &canvas)
      case .page(let page): draw(page, on: &canvas)
      case .settings(let view): draw(view, on: &canvas)
      case .completed(let view): draw(view, on: &canvas)
      case .report(let view): draw(view, on: &canvas)
      }
    }
    drawFooter(on: &canvas)
    return canvas
  }

  /// The bottom line: a message, or the keys that work now.
  private func drawFooter(on canvas: inout Canvas) {
    canvas.grid.fill(screen.lastRow, style: palette.base)
    var area = screen.lastRow.inset(x: 1)
    if let toast {
      let mark = toast.isError ? Line("✗ ", palette.danger.bold) : Line("› ", palette.accent.bold)
      let text = mark + Line(toast.text, toast.isError ? palette.danger : palette.text)
      area = area.inset(left: canvas.grid.draw(text.truncated(to: area.width), in: area).width + 3)
    }
    var hints = Keymap.bindings(in: context).compactMap { binding -> (line: Line, action: Action)? in
      guard let word = binding.hint, let action = binding.actions.first?.action, let hint = hint(word, for: action)
      else { return nil }
      let keys =
        binding.actions.first?.key == .escape || action == .next ? binding.actions[0].key.name : binding.hintKeys
      return (Line(keys, palette.accent.bold) + Line(" " + hint, palette.secondary), action)
    }
    // The way out and the way to help stand last, and are the last to go.
    while hints.reduce(-2, { $0 + $1.line.width + 2 }) > area.width, !hints.isEmpty {
      hints.remove(at: max(0, hints.count - (context == .board ? 3 : 2)))
    }
    for hint in hints {
      area = area.inset(left: canvas.button(hint.line, hint.action, in: area).width + 2)
    }
  }

  /// The word for an action as things stand, or nil if it would do nothing.
  private func hint(_ word: String, for action: Action) -> String? {
    switch (layers.last, action) {
    case (_, .undo): return history.canUndo ? word : nil
    case (nil, _): return context != .board || isUsefulOnBoard(action) ? word : nil
    case (.detail(let panel), .abandonOrRestore): return panel.task.summary.status == .abandoned ? "restore" : word
    case (.form(let form), _): return form.uses(action) ? word : nil
    case (.page(let page), .confirm): return page.leadsOn ? word : nil
    case (.page(let page), .down): return canScroll(page) ? word : nil
    case (.settings(let view), _): return settingsHint(word, for: action, in: view)
    case (.completed(let view), .confirm), (.completed(let view), .abandonOrRestore):
      return view.isSearching || view.task != nil ? word : nil
    default: return word
    }
  }
}
