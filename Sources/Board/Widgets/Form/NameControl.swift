import TerminalKit
import TransitDomain
import TransitPresentation

/// A text field that suggests names already in use. The up and down keys go through those that match the text.
struct NameControl: FormControl {
  private(set) var text: TextControl
  private let names: [String]
  /// Whether the text is a comma-separated list. Suggestions then apply to its last item.
  private let hasItems: Bool
  /// The suggestions that the arrow keys are going through, and the index of the one in the field.
  private var browsing: (offers: [String], index: Int)?

  init(_ text: String, offering names: [String], isList: Bool = false, placeholder: String) {
    self.text = TextControl(text, placeholder: placeholder)
    self.names = names
    hasItems = isList
  }

  var value: String { text.value }
  var offersNames: Bool { !offers.isEmpty }

  private var lastItem: Substring {
    hasItems ? value.split(separator: ",", omittingEmptySubsequences: false).last ?? "" : value[...]
  }

  private var offers: [String] {
    if let browsing { return browsing.offers }
    let start = FoldedText(lastItem.trimmed).text
    let given = Labels.split(String(value.dropLast(lastItem.count))).map(FoldedText.init)
    return names.filter { FoldedText($0).text.hasPrefix(start) && !given.contains(FoldedText($0)) }
  }

  mutating func type(_ typed: Typed, width: Int) -> Bool {
    switch typed {
    case .key(.down): choose((browsing?.index ?? -1) + 1)
    case .key(.up): choose((browsing?.index ?? 0) - 1)
    case .key, .paste:
      guard text.type(typed, width: width) else { return false }
      browsing = nil
    }
    return true
  }

  mutating func choose(_ option: Int) {
    let offers = offers
    guard !offers.isEmpty else { return }
    let index = 0.cycled(by: option, count: offers.count)
    let before = value.dropLast(lastItem.count)
    text.replace(with: before + (before.isEmpty ? "" : " ") + offers[index])
    browsing = (offers, index)
  }

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas) {
    text.draw(in: area, look: look, on: &canvas)
    guard look.hasFocus else { return }
    var rest = area.inset(left: max(area.width * 2 / 5, max(value.displayWidth, text.placeholder.count) + 5))
    for (index, name) in offers.enumerated().dropFirst(max(0, (browsing?.index ?? 0) - 1)) {
      guard name.displayWidth <= rest.width else { break }
      let style = index == browsing?.index ? canvas.palette.accent.bold : canvas.palette.secondary
      let drawn = canvas.grid.draw(Line(name, style), in: rest)
      canvas.mark(drawn, as: .option(index))
      rest = rest.inset(left: drawn.width + 2)
    }
  }
}
