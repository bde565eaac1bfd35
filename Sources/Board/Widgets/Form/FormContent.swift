import TerminalKit
import TransitDomain
import TransitPresentation

/// The part of a form that is specific to it: its controls, and the write that saves their values.
protocol FormContent: Sendable {
  var title: String { get }
  var rows: [FormRow<Self>] { get }
  /// The word on the button that submits the form.
  var submitTitle: String { get }
  /// The width of the form's frame, where the screen has room for it.
  var width: Int { get }
  /// Whether `showHiddenRows` would add rows to the end of the form.
  var hasHiddenRows: Bool { get }
  /// Describes the values that the hidden rows already hold, if there are any.
  var hiddenValues: String? { get }
  /// Whether the form makes a task that can be queued as it is saved.
  var canQueue: Bool { get }
  /// The note to show while the form is being saved, if saving is known to be slow.
  var savingNote: String? { get }
  /// Whether to ask before changes to the form are discarded.
  var confirmsDiscard: Bool { get }

  /// Runs after each edit and when the store changes, to keep the rows and their choices current.
  mutating func refresh(in context: Context)
  mutating func showHiddenRows()
  /// Makes `submit` queue the task too.
  mutating func queueOnSave()

  /// Returns the write that saves the form, or nil if there is nothing to save.
  func submit(in context: Context) throws(TransitError) -> Request?

  /// Returns a dialog that lets the user resolve an error from saving, if there is one for this error.
  func question(about error: TransitError, in context: Context) -> (any View)?
}

extension FormContent {
  var submitTitle: String { "Save" }
  var width: Int { 78 }
  var hasHiddenRows: Bool { false }
  var hiddenValues: String? { nil }
  var canQueue: Bool { false }
  var savingNote: String? { nil }
  var confirmsDiscard: Bool { true }

  mutating func refresh(in context: Context) {}
  mutating func showHiddenRows() {}
  mutating func queueOnSave() {}
  func question(about error: TransitError, in context: Context) -> (any View)? { nil }
}

/// One control of a form, with its label.
struct FormRow<Content> {
  /// How a row is placed. A `close` row has no gap above it, and a `key` shares its line with the next `value`.
  enum Place { case line, close, key, value }

  let label: String
  /// Errors about this field are shown next to this row.
  let field: TransitError.Field?
  let place: Place
  /// Removes the row from the form. It is nil if the row cannot be removed.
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
  /// The control's value as text. The form compares it with the initial one to detect a change.
  var value: String { get }
  /// Whether the arrow keys choose among options.
  var isChoice: Bool { get }
  /// Whether the options stand below each other, so that the up and down keys are the ones to suggest.
  var isList: Bool { get }
  var isMultiline: Bool { get }
  /// Whether the control uses Enter itself, so that Enter does not save the form.
  var takesEnter: Bool { get }
  /// Whether the up and down keys go through suggested names.
  var offersNames: Bool { get }

  func height(on screen: Rect) -> Int

  /// Applies a key or a paste. Returns false if the control does not use it.
  mutating func type(_ typed: Typed, width: Int) -> Bool

  /// Handles a click on one of the control's options.
  mutating func choose(_ option: Int)

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas)
  /// Draws the control's open list over the rows below `area`, and returns its frame. Returns nil if it has none.
  func drawDropdown(below area: Rect, on canvas: inout Canvas) -> Rect?
}

extension FormControl {
  var isChoice: Bool { false }
  var isList: Bool { false }
  var isMultiline: Bool { false }
  var takesEnter: Bool { false }
  var offersNames: Bool { false }

  func height(on screen: Rect) -> Int { 1 }
  mutating func choose(_ option: Int) {}
  func drawDropdown(below area: Rect, on canvas: inout Canvas) -> Rect? { nil }
}

/// The state that a form passes to a control for drawing.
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
