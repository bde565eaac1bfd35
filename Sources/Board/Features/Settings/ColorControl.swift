import TerminalKit
import TransitDomain
import TransitPresentation

/// A row of colour swatches above a text field. The arrow keys pick a swatch, and typing replaces a complete colour.
struct ColorControl: FormControl {
  private(set) var text: TextControl

  init(_ color: ProjectColor) { text = TextControl(color.text, placeholder: "#RRGGBB") }

  var value: String { text.value }
  var isChoice: Bool { true }

  private var color: ProjectColor? { try? ProjectColor(reading: value) }

  func height(on screen: Rect) -> Int { 2 }

  mutating func type(_ typed: Typed, width: Int) -> Bool {
    let place = color.flatMap(ProjectColor.palette.firstIndex)
    switch typed {
    case .key(.left), .key(.up): choose((place ?? 0) - 1)
    case .key(.right), .key(.down): choose((place ?? -1) + 1)
    case .key(.character(let character)) where color != nil: text.replace(with: String(character))
    case .key: return text.type(typed, width: width)
    case .paste:
      text.replace(with: "")
      return text.type(typed, width: width)
    }
    return true
  }

  mutating func choose(_ option: Int) {
    text.replace(with: ProjectColor.palette[0.cycled(by: option, count: ProjectColor.palette.count)].text)
  }

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas) {
    drawSwatches(in: look.drawRail(in: area.rows(0), on: &canvas), on: &canvas)
    text.draw(in: area.rows(1), look: look, on: &canvas)
  }

  private func drawSwatches(in area: Rect, on canvas: inout Canvas) {
    var swatches = ProjectColor.palette
    if let color, !swatches.contains(color) { swatches.append(color) }
    let step = min(4, max(1, area.width / (ProjectColor.palette.count + 1)))
    for (option, swatch) in swatches.enumerated() {
      let cell = Rect(x: area.x + option * step, y: area.y, width: step == 4 ? 3 : step, height: area.height)
      let style = canvas.palette.badge(swatch.rgb)
      canvas.grid.fill(cell, style: style)
      if swatch == color { canvas.grid.drawCentered([Line("✓", style)], in: cell) }
      if option < ProjectColor.palette.count { canvas.mark(cell, as: .option(option)) }
    }
  }
}
