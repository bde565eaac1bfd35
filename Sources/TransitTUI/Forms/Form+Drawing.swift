import TerminalKit
import TransitCore
import TransitPresentation

extension Form {
  private static let width: Int = 78

  /// A stretch of rows: a field, a key with its value, or a message.
  private struct Block {
    let field: Int?
    var message: [Line] = []
    let height: Int
    /// Blank rows before it.
    var gap: Int = 0
  }

  /// The width that a field's text is drawn at.
  func controlWidth(on screen: Rect) -> Int {
    let content = PanelFrame(screen: screen, width: Self.width, contentHeight: 0).content
    return content.width - Self.labelWidth(in: content) - 2
  }

  func draw(on canvas: inout Canvas) {
    let screen = canvas.grid.bounds
    let blocks = blocks(on: screen, palette: canvas.palette)
    let tops = blocks.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.gap + $1.height) }
    let total = tops[blocks.count]
    let frame = canvas.panel(title: title, width: Self.width, contentHeight: total)
    let area = frame.content
    let row = fields[focus].kind == .value ? focus - 1 : focus
    let current = blocks.firstIndex { $0.field == row } ?? 0
    let last = blocks.indices.contains(current + 1) && blocks[current + 1].field == nil ? current + 1 : current
    let scroll = 0.scrolled(
      toShow: tops[current] + blocks[current].gap..<tops[last + 1], height: area.height, total: total)
    for (block, top) in zip(blocks, tops) {
      let place = area.rows(top + block.gap - scroll, count: block.height)
      if let index = block.field { drawField(index, in: place, on: &canvas) }
      canvas.grid.draw(block.message, in: place.inset(left: Self.labelWidth(in: area)))
    }
    canvas.scrollBar(first: scroll, total: total, in: area, at: frame.outline.right - 1)
    canvas.buttons([("Save", .save), ("Cancel", .cancel)], in: .form, at: frame.buttons)
  }

  private static func labelWidth(in content: Rect) -> Int { content.width >= 44 ? 13 : content.width >= 36 ? 12 : 8 }

  private func blocks(on screen: Rect, palette: Palette) -> [Block] {
    let isRoomy = screen.height >= 24
    func message(_ text: String, _ style: Style) -> Block {
      let lines = palette.paragraph(text, style, width: controlWidth(on: screen) + 2)
      return Block(field: nil, message: lines, height: lines.count)
    }
    var blocks: [Block] = []
    for (index, field) in fields.enumerated() {
      var height = 1
      if field.isMultiline { height = screen.height >= 32 ? 6 : screen.height >= 18 ? 3 : 2 }
      if field.kind == .project { height = min(projects.count, screen.height >= 30 ? 5 : screen.height >= 18 ? 3 : 1) }
      if field.kind == .color { height = 2 }
      let isSpaced = isRoomy && index > 0 && fields[index - 1].kind != .value
      if field.kind != .value { blocks.append(Block(field: index, height: height, gap: isSpaced ? 1 : 0)) }
      // An error that belongs to no field stands where the person is looking.
      if let error, error.field ?? focus == index { blocks.append(message("✗ " + error.text, palette.danger)) }
    }
    return blocks + (isBusy ? [message("Checking the remote…", palette.secondary)] : [])
  }

  private func drawField(_ index: Int, in area: Rect, on canvas: inout Canvas) {
    guard area.height > 0 else { return }
    let (palette, field, indent) = (canvas.palette, fields[index], Self.labelWidth(in: area))
    let hasFocus = focus == index || (field.kind == .key && focus == index + 1)
    let label = index > 0 && fields[index - 1].kind == .value ? "" : field.label
    canvas.grid.draw(
      Line(label.truncated(to: indent - 1), hasFocus ? palette.accent.bold : palette.secondary), in: area)
    canvas.mark(area, as: .row(index))
    let control = area.inset(left: indent)
    switch field.kind {
    case .key:
      let split = control.width * 2 / 5
      drawText(index, in: control.inset(right: control.width - split + 1), on: &canvas)
      drawText(index + 1, in: control.inset(left: split), on: &canvas)
    case .color:
      drawSwatches(
        selected: try? ProjectColor(reading: field.text), in: rail(index, in: control.rows(0), on: &canvas), on: &canvas
      )
      drawText(index, in: control.rows(1), on: &canvas)
    case .project: drawProjects(in: rail(index, in: control, on: &canvas), on: &canvas)
    case .type, .status: drawChips(index, in: rail(index, in: control, on: &canvas), on: &canvas)
    default: drawText(index, in: control, on: &canvas)
    }
  }

  /// Draws the bar that marks the focus, and returns the area beside it.
  private func rail(_ index: Int, in area: Rect, on canvas: inout Canvas) -> Rect {
    let bar = Rect(x: area.x, y: area.y, width: 1, height: area.height)
    let style =
      error?.field == index ? canvas.palette.danger : focus == index ? canvas.palette.accent : canvas.palette.faint
    canvas.grid.fill(bar, with: focus == index ? "┃" : "│", style: style)
    return area.inset(left: 2)
  }

  private func drawText(_ index: Int, in area: Rect, on canvas: inout Canvas) {
    guard case .text(let field) = fields[index].control else { return }
    let inside = rail(index, in: area, on: &canvas)
    canvas.grid.fill(area.inset(left: 1), style: canvas.palette.field)
    if fields[index].kind == .value { canvas.mark(area, as: .row(index)) }
    if field.text.isEmpty { canvas.grid.draw(Line(fields[index].placeholder, canvas.palette.secondary), in: inside) }
    field.draw(on: &canvas.grid, in: inside, style: canvas.palette.text, focused: focus == index)
  }

  private func drawProjects(in area: Rect, on canvas: inout Canvas) {
    guard case .picker(let picker) = self[.project]?.control else { return }
    let (palette, window) = (canvas.palette, picker.window(of: area.height))
    for (row, option) in window.enumerated() {
      let (project, isChosen) = (projects[option], option == picker.index)
      let name = Line(project.name, isChosen ? palette.text.bold : palette.secondary)
      let more =
        (row == 0 && option > 0 ? "↑" : "")
        + (option == window.upperBound - 1 && option < projects.count - 1 ? "↓" : "")
      let line = Line(isChosen ? "▸ " : "  ", palette.accent.bold) + Line("● ", palette.project(project.color)) + name
      canvas.grid.draw(line.spread(Line(more, palette.secondary), over: area.width), in: area.rows(row))
      canvas.mark(area.rows(row), as: .option(option))
    }
  }

  /// The options side by side, as many as fit around the chosen one.
  private func drawChips(_ index: Int, in area: Rect, on canvas: inout Canvas) {
    guard case .picker(let picker) = fields[index].control else { return }
    let palette = canvas.palette
    let widths = picker.labels.map { $0.count + 2 }
    let window =
      (1...widths.count).reversed().lazy.map(picker.window).first {
        widths[$0].reduce($0.count == widths.count ? 0 : 4, +) <= area.width
      }
      ?? picker.window(of: 1)
    var rest = area
    if window.lowerBound > 0 {
      rest = rest.inset(left: canvas.grid.draw(Line("‹ ", palette.secondary), in: rest).width)
    }
    for option in window {
      let tint = fields[index].kind == .type ? palette.type(TaskType.allCases[option]) : palette.accent
      let chip = Line(
        " \(picker.labels[option]) ", option == picker.index ? tint.adding([.reverse, .bold]) : palette.secondary)
      let drawn = canvas.grid.draw(chip, in: rest)
      canvas.mark(drawn, as: .option(option))
      rest = rest.inset(left: drawn.width)
    }
    if window.upperBound < widths.count { canvas.grid.draw(Line(" ›", palette.secondary), in: rest) }
  }

  private func drawSwatches(selected: ProjectColor?, in area: Rect, on canvas: inout Canvas) {
    let colors = ProjectColor.palette + [selected].compactMap { $0 }.filter { !ProjectColor.palette.contains($0) }
    let step = min(4, max(1, area.width / (ProjectColor.palette.count + 1)))
    for (option, color) in colors.enumerated() {
      let cell = Rect(x: area.x + option * step, y: area.y, width: step == 4 ? 3 : step, height: area.height)
      canvas.grid.fill(cell, style: canvas.palette.badge(color.rgb))
      if color == selected { canvas.grid.drawCentered([Line("✓", canvas.palette.badge(color.rgb))], in: cell) }
      if option < ProjectColor.palette.count { canvas.mark(cell, as: .option(option)) }
    }
  }
}
