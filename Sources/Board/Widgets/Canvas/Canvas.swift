import TerminalKit
import TransitPresentation

/// One frame: the cells, and what the mouse would hit where.
struct Canvas {
  var grid: Grid
  let palette: Palette
  /// The selected rows of the view that is being drawn.
  var selectionBars: [Rect] = []
  private let keymap: Keymap
  private var regions: [(area: Rect, target: Target)] = []

  init(screen: Rect, palette: Palette, keymap: Keymap) {
    grid = Grid(width: screen.width, height: screen.height, style: palette.base)
    self.palette = palette
    self.keymap = keymap
  }

  /// Returns everything under a point, topmost first.
  func targets(at point: Point) -> [Target] {
    regions.reversed().filter { $0.area.contains(point) }.map(\.target)
  }

  /// Returns where a target was first drawn.
  func area(of target: Target) -> Rect? { regions.first { $0.target == target }?.area }

  mutating func mark(_ area: Rect, as target: Target) { regions.append((area, target)) }

  @discardableResult
  mutating func button(_ line: Line, _ action: Action, in area: Rect) -> Rect {
    let drawn = grid.draw(line, in: area)
    mark(drawn, as: .action(action))
    return drawn
  }

  /// Returns a button's label: the action's key, followed by `words`.
  func label(_ words: String, for action: Action) -> Line {
    Line(keymap.name(of: keymap.keys(for: action).isEmpty ? .palette : action), palette.accent.bold)
      + Line(" " + words, palette.text)
  }

  /// Draws buttons from the left edge of `area`. Those that do not fit are left out.
  mutating func buttons(_ items: [(String, Action)], at area: Rect) {
    var rest = area
    for (words, action) in items {
      let line = Line(" ") + label(words, for: action) + Line(" ")
      if line.width <= rest.width { rest = rest.inset(left: button(line, action, in: rest).width + 1) }
    }
  }

  /// Dims everything drawn so far, and draws an empty panel on top. Returns the panel's frame.
  mutating func panel(title: String, width: Int, contentHeight: Int) -> PanelFrame {
    let frame = PanelFrame(screen: grid.bounds, width: width, contentHeight: contentHeight)
    grid.restyle(grid.bounds) { [palette] _ in palette.backdrop }
    grid.cursor = nil
    if palette.isBackdropStrong { grid.fill(frame.margin, style: palette.base) }
    popover(title: title, in: frame.outline)
    return frame
  }

  /// Clears an area for a panel. From then on, only that area can be clicked.
  mutating func cover(_ area: Rect) {
    regions = [(area, .panel)]
    grid.fill(area, style: palette.base)
  }

  /// Draws an empty panel that leaves the rest of the screen as it is.
  mutating func popover(title: String, in outline: Rect) {
    cover(outline)
    grid.fill(outline, style: palette.surface)
    grid.box(outline, .rounded, style: palette.accent)
    let top = outline.inset(x: 2)
    grid.draw(Line(" \(title.truncated(to: top.width - 2)) ", palette.text.bold), in: top)
  }

  /// Draws the title bar of a full screen, with a back chevron, and returns the centred area below it.
  mutating func screen(title: String, detail: String = "", width: Int = 96) -> Rect {
    let bar = grid.bounds.inset(x: 1)
    let back = button(Line("‹ ", palette.accent.bold) + Line(title, palette.text.bold), .back, in: bar)
    grid.drawRight(
      Line(detail, palette.secondary).truncated(to: bar.width - back.width - 2), in: bar.inset(left: back.width + 2))
    grid.fill(grid.bounds.rows(1), with: "─", style: palette.faint)
    return Self.body(of: grid.bounds, width: width)
  }

  static func body(of screen: Rect, width: Int = 96) -> Rect {
    let area = screen.inset(left: 1, top: screen.height >= 20 ? 3 : 2, right: 2, bottom: screen.height >= 20 ? 2 : 1)
    return area.centered(width: width, height: area.height)
  }

  /// Draws the part of `lines` that starts at `scroll`, with a scroll bar in the column `barAt`.
  mutating func document(_ lines: [Line], scroll: Int, in area: Rect, barAt: Int) {
    let first = scroll.clamped(below: lines.count - area.height + 1)
    grid.draw(lines.dropFirst(first), in: area)
    scrollBar(first: first, total: lines.count, in: area, at: barAt)
  }

  mutating func scrollBar(first: Int, total: Int, in area: Rect, at x: Int) {
    guard total > area.height, area.height > 0 else { return }
    let length = max(1, area.height * area.height / total)
    let start = (area.height - length) * first / (total - area.height)
    grid.fill(Rect(x: x, y: area.y + start, width: 1, height: length), with: "┃", style: palette.accent)
  }

}
