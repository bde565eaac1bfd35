import TerminalKit
import TransitDomain
import TransitPresentation

extension App {
  private static let minimumSize: Rect = Rect(width: 24, height: 8)

  func draw() -> Canvas {
    let screen = context.screen
    var canvas = Canvas(screen: screen, palette: context.palette, keymap: context.keymap)
    guard screen.width >= Self.minimumSize.width, screen.height >= Self.minimumSize.height else {
      canvas.grid.drawCentered(context.palette.paragraph("Transit needs more room", width: screen.width), in: screen)
      return canvas
    }
    for view in stack.visible {
      view.draw(on: &canvas, in: context)
      canvas.paintSelectionBars()
    }
    if context.hasLoaded || context.loadError != nil || context.isStoreSlow {
      footer.draw(for: stack.front.view, waiting: waitingNote, on: &canvas, in: context)
    }
    return canvas
  }

  private var waitingNote: String? {
    guard context.isStoreSlow else { return nil }
    let count = requests.writes.count
    let what = requests.lockHolder.map { "\($0), which holds the store" } ?? "the store"
    return count == 0 ? "Waiting for \(what)" : "Waiting to save \(count.counting("change")): for \(what)"
  }
}
