import TerminalKit
import TransitPresentation

extension FormView {
  /// A group of lines in the form: a row, a key with its value, or a message.
  private struct Block {
    let row: Int?
    var message: [Line] = []
    let height: Int
    /// The number of blank lines above the block.
    var gap: Int = 0
  }

  /// The buttons in the frame. They name the same keys as the footer does.
  private func buttons(in context: Context) -> [(String, Action)] {
    var buttons: [(String, Action)] = [(content.submitTitle, control.takesEnter ? .save : .submit)]
    if content.canQueue, context.hasAgents { buttons.append(("Save & queue", .saveAndQueue)) }
    if content.hasHiddenRows { buttons.append(("More", .moreFields)) }
    return buttons + [("Cancel", .cancel)]
  }

  /// The width that a control's text is drawn at.
  func controlWidth(on screen: Rect) -> Int {
    let area = PanelFrame(screen: screen, width: content.width, contentHeight: 0).content
    return area.width - Self.labelWidth(in: area) - 2
  }

  func draw(on canvas: inout Canvas, in context: Context) {
    let rows = content.rows
    var blocks = blocks(of: rows, in: context)
    // If the form is too tall, the gaps are removed first. It scrolls only if it still does not fit.
    let room = PanelFrame(screen: context.screen, width: content.width, contentHeight: context.screen.height).content
      .height
    if blocks.reduce(0, { $0 + $1.gap + $1.height }) > room {
      for index in blocks.indices { blocks[index].gap = 0 }
    }
    var tops = [0]
    for block in blocks { tops.append(tops[tops.count - 1] + block.gap + block.height) }
    let total = tops[blocks.count]
    let frame = canvas.panel(title: content.title, width: content.width, contentHeight: total)
    let area = frame.content

    // The form scrolls to show the whole focused block, and the message below it if there is one.
    let focusedRow = rows[focus].place == .value ? focus - 1 : focus
    let first = blocks.firstIndex { $0.row == focusedRow } ?? 0
    let hasMessage = blocks.indices.contains(first + 1) && blocks[first + 1].row == nil
    let wanted = tops[first] + blocks[first].gap..<tops[first + (hasMessage ? 2 : 1)]
    let scroll = 0.scrolled(toShow: wanted, height: area.height, total: total)

    for (block, top) in zip(blocks, tops) {
      let place = area.rows(top + block.gap - scroll, count: block.height)
      if let index = block.row, place.height > 0 { draw(index, of: rows, in: place, on: &canvas) }
      canvas.grid.draw(block.message, in: place.inset(left: Self.labelWidth(in: area)))
    }
    canvas.scrollBar(first: scroll, total: total, in: area, at: frame.outline.right - 1)
    canvas.buttons(buttons(in: context), at: frame.buttons)
    let focused = area.rows(wanted.lowerBound - scroll).inset(left: Self.labelWidth(in: area))
    if let dropdown = control.drawDropdown(below: focused, on: &canvas) { canvas.mark(dropdown, as: .row(focus)) }
  }

  private static func labelWidth(in area: Rect) -> Int {
    if area.width >= 44 { return 13 }
    return area.width >= 36 ? 12 : 8
  }

  private func blocks(of rows: [FormRow<Content>], in context: Context) -> [Block] {
    func message(_ text: String, _ style: Style) -> Block {
      let lines = context.palette.paragraph(text, style, width: controlWidth(on: context.screen) + 2)
      return Block(row: nil, message: lines, height: lines.count)
    }
    var blocks: [Block] = []
    for (index, row) in rows.enumerated() {
      if row.place != .value {
        let isSpaced =
          context.screen.height >= 24 && index > 0 && rows[index - 1].place != .value && row.place != .close
        blocks.append(Block(row: index, height: row.control(content).height(on: context.screen), gap: isSpaced ? 1 : 0))
      }
      // An error that belongs to no row is shown below the focused one.
      if let problem, (problem.row ?? focus) == index {
        blocks.append(message("✗ " + problem.text, context.palette.danger))
      }
    }
    if control.isMultiline, !control.takesEnter {
      blocks.append(message("Alt-Enter adds a line.", context.palette.secondary))
    }
    if let values = content.hiddenValues { blocks.append(message(values, context.palette.secondary)) }
    if isSaving, let note = content.savingNote ?? (context.isStoreSlow ? "Saving…" : nil) {
      blocks.append(message(note, context.palette.secondary))
    }
    return blocks
  }

  private func draw(_ index: Int, of rows: [FormRow<Content>], in area: Rect, on canvas: inout Canvas) {
    func drawControl(_ index: Int, in area: Rect) {
      canvas.mark(area, as: .row(index))
      let look = ControlLook(hasFocus: focus == index, hasError: problem?.row == index)
      rows[index].control(content).draw(in: area, look: look, on: &canvas)
    }
    let indent = Self.labelWidth(in: area)
    let isPair = rows[index].place == .key
    let hasFocus = focus == index || (isPair && focus == index + 1)
    let style = hasFocus ? canvas.palette.accent.bold : canvas.palette.secondary
    canvas.grid.draw(Line(rows[index].label.truncated(to: indent - 1), style), in: area)
    canvas.mark(area, as: .row(index))
    let rest = area.inset(left: indent)
    guard isPair else { return drawControl(index, in: rest) }
    let split = rest.width * 2 / 5
    drawControl(index, in: rest.inset(right: rest.width - split + 1))
    drawControl(index + 1, in: rest.inset(left: split))
  }
}
