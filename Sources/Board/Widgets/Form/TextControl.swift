import TerminalKit
import TransitPresentation

/// A text field in a form.
struct TextControl: FormControl {
  private var field: TextField
  let placeholder: String
  private(set) var takesEnter: Bool
  /// Whether the text is a suggestion, which typing replaces.
  var isSelected: Bool = false

  init(_ text: String = "", multiline: Bool = false, placeholder: String = "") {
    field = TextField(text, multiline: multiline)
    self.placeholder = placeholder
    takesEnter = multiline
  }

  /// Returns a multi-line field in which Enter saves the form, and Alt-Enter inserts a line break.
  static func note(_ text: String = "", placeholder: String = "") -> TextControl {
    var control = TextControl(text, multiline: true, placeholder: placeholder)
    control.takesEnter = false
    return control
  }

  var value: String { field.text }
  var isMultiline: Bool { field.isMultiline }

  /// Returns the text, or nil if it is still `original`.
  func changed(from original: String?) -> String? { value == original ?? "" ? nil : value }

  mutating func replace(with text: String) { field = TextField(text, multiline: isMultiline) }

  func height(on screen: Rect) -> Int {
    guard isMultiline else { return 1 }
    if screen.height >= 32 { return 6 }
    return screen.height >= 18 ? 3 : 2
  }

  mutating func type(_ typed: Typed, width: Int) -> Bool {
    if isSelected {
      switch typed {
      case .paste, .key(.character), .key(.backspace), .key(.delete): replace(with: "")
      case .key(.enter), .key(.escape): return false
      case .key: break
      }
      isSelected = false
    }
    switch typed {
    case .key(.enter) where !takesEnter: return false
    case .key(.alt(.enter)) where isMultiline: return field.receive(.enter)
    case .key(let key): return field.receive(key, width: width)
    case .paste(let text):
      field.insert(text)
      return true
    }
  }

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas) {
    let inside = look.drawRail(in: area, on: &canvas)
    canvas.grid.fill(area.inset(left: 1), style: canvas.palette.field)
    if value.isEmpty { canvas.grid.draw(Line(placeholder, canvas.palette.secondary), in: inside) }
    field.draw(
      on: &canvas.grid, in: inside, style: isSelected && look.hasFocus ? canvas.palette.selection : canvas.palette.text,
      focused: look.hasFocus)
  }
}
