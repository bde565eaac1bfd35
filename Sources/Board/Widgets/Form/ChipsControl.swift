import TerminalKit
import TransitDomain
import TransitPresentation

/// Shows options side by side. If they do not all fit, it shows those around the chosen one.
struct ChipsControl<Option: Equatable & Sendable>: FormControl {
  private let options: [Option]
  private let tint: @Sendable (Option, Palette) -> Style
  private var picker: Picker

  init(
    _ options: [Option], chosen: Option, label: (Option) -> String,
    tint: @escaping @Sendable (Option, Palette) -> Style = { _, palette in palette.accent }
  ) {
    self.options = options
    self.tint = tint
    picker = Picker(options.map(label), index: options.firstIndex(of: chosen) ?? 0)
  }

  var chosen: Option { options[picker.index] }
  var value: String { String(picker.index) }
  var isChoice: Bool { true }

  /// Returns the chosen option, or nil if it is still `original`.
  func changed(from original: Option) -> Option? { chosen == original ? nil : chosen }

  mutating func type(_ typed: Typed, width: Int) -> Bool {
    guard case .key(let key) = typed else { return false }
    return picker.receive(key)
  }

  mutating func choose(_ option: Int) { picker.select(option) }

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas) {
    let palette = canvas.palette
    var rest = look.drawRail(in: area, on: &canvas)
    let window = window(fitting: rest.width)
    if window.lowerBound > 0 {
      rest = rest.inset(left: canvas.grid.draw(Line("‹ ", palette.secondary), in: rest).width)
    }
    for index in window {
      let style = index == picker.index ? tint(options[index], palette).adding([.reverse, .bold]) : palette.secondary
      let drawn = canvas.grid.draw(Line(" \(picker.labels[index]) ", style), in: rest)
      canvas.mark(drawn, as: .option(index))
      rest = rest.inset(left: drawn.width)
    }
    if window.upperBound < options.count { canvas.grid.draw(Line(" ›", palette.secondary), in: rest) }
  }

  private func window(fitting width: Int) -> Range<Int> {
    for count in (1...options.count).reversed() {
      let window = picker.window(of: count)
      let arrows = count == options.count ? 0 : 4
      if picker.labels[window].reduce(arrows, { $0 + $1.displayWidth + 2 }) <= width { return window }
    }
    return picker.window(of: 1)
  }
}

extension ChipsControl<TaskType> {
  init(type: TaskType) { self.init(TaskType.allCases, chosen: type, label: \.shortName) }
}

extension ChipsControl {
  /// Makes a control for several tasks. If their values differ, it starts on an extra option that changes none of them.
  init<Value>(
    among values: [Value], shared: Value?, label: (Value) -> String,
    tint: @escaping @Sendable (Option, Palette) -> Style = { _, palette in palette.accent }
  ) where Option == Value? {
    self.init(
      (shared == nil ? [nil] : []) + values, chosen: shared, label: { $0.map(label) ?? "(various)" }, tint: tint)
  }
}
