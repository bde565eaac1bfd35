import TerminalKit
import TransitDomain

/// What a form holds: its controls, by name, and what their values come to.
protocol FormContent: Sendable {
  var title: String { get }
  var rows: [FormRow<Self>] { get }
  /// What the form says while it is being saved, if that is known to take a while.
  var savingNote: String? { get }
  /// Whether a change to it is worth a question before it is discarded.
  var confirmsDiscard: Bool { get }

  /// Runs after each edit and when the store changes, to keep the rows and their choices current.
  mutating func refresh(in context: Context)

  /// The write that saves it, or nil if there is nothing to save.
  func submit(in context: Context) throws(TransitError) -> Request?

  /// A question that gets past an error of the write, if there is one.
  func question(about error: TransitError, in context: Context) -> (any View)?
}

extension FormContent {
  var savingNote: String? { nil }
  var confirmsDiscard: Bool { true }

  mutating func refresh(in context: Context) {}
  func question(about error: TransitError, in context: Context) -> (any View)? { nil }
}

/// One control of a form, with its label.
struct FormRow<Content> {
  /// A close row has no gap above it. A key and its value share a line.
  enum Place { case line, close, key, value }

  let label: String
  /// The errors that stand beside it.
  let field: TransitError.Field?
  let place: Place
  /// Takes the row away, if it is one that can go.
  let remove: ((inout Content) -> Void)?
  let control: (Content) -> any FormControl
  let change: (inout Content, (inout any FormControl) -> Void) -> Void

  init<Control: FormControl>(
    _ label: String, _ path: WritableKeyPath<Content, Control>, field: TransitError.Field? = nil, place: Place = .line,
    remove: ((inout Content) -> Void)? = nil
  ) {
    self.label = label
    self.field = field
    self.place = place
    self.remove = remove
    control = { $0[keyPath: path] }
    change = { content, body in
      var control: any FormControl = content[keyPath: path]
      body(&control)
      if let changed = control as? Control { content[keyPath: path] = changed }
    }
  }
}

/// Something in a form that takes the focus.
protocol FormControl: Sendable {
  /// Differs when the person has changed it.
  var value: String { get }
  /// Whether the arrow keys choose in it.
  var isChoice: Bool { get }
  var isMultiline: Bool { get }
  /// Whether Enter breaks the line in it, and so does not save.
  var takesEnter: Bool { get }
  /// Whether the up and down keys offer names in it.
  var offersNames: Bool { get }

  func height(on screen: Rect) -> Int

  /// Tells whether it was for this control.
  mutating func type(_ typed: Typed, width: Int) -> Bool

  /// Takes a click on one of its options.
  mutating func choose(_ option: Int)

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas)
}

extension FormControl {
  var isChoice: Bool { false }
  var isMultiline: Bool { false }
  var takesEnter: Bool { false }
  var offersNames: Bool { false }

  func height(on screen: Rect) -> Int { 1 }
  mutating func choose(_ option: Int) {}
}

struct ControlLook {
  let hasFocus: Bool
  let hasError: Bool

  /// Draws the bar that marks the focus, and returns the area beside it.
  func drawRail(in area: Rect, on canvas: inout Canvas) -> Rect {
    var style = hasFocus ? canvas.palette.accent : canvas.palette.faint
    if hasError { style = canvas.palette.danger }
    canvas.grid.fill(
      Rect(x: area.x, y: area.y, width: 1, height: area.height), with: hasFocus ? "┃" : "│", style: style)
    return area.inset(left: 2)
  }
}
