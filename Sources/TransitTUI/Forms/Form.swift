import TerminalKit
import TransitCore
import TransitPresentation

/// Fields to fill in, with the focus and the last error. What the values mean is up to its purpose.
struct Form {
  enum Purpose {
    case addTask(metadata: [String: String])
    case editTask(base: TaskRecord)
    case comment(task: UUID)
    case project(Project?, thenAddsTask: Bool)
    case remote
  }

  struct Field {
    enum Kind: Equatable {
      case name, description, project, type, status, color, repository, comment, remote, key, value
    }

    enum Control: Equatable {
      case text(TextField)
      case picker(Picker)
    }

    let kind: Kind
    let label: String
    var control: Control
    var placeholder: String = ""

    var text: String { if case .text(let field) = control { field.text } else { "" } }
    var choice: Int { if case .picker(let picker) = control { picker.index } else { 0 } }
    var isMultiline: Bool { if case .text(let field) = control { field.isMultiline } else { false } }

    static func text(
      _ kind: Kind, _ label: String, _ text: String = "", multiline: Bool = false, placeholder: String = ""
    ) -> Field {
      Field(kind: kind, label: label, control: .text(TextField(text, multiline: multiline)), placeholder: placeholder)
    }

    static func picker(_ kind: Kind, _ label: String, _ labels: [String], index: Int?) -> Field {
      Field(kind: kind, label: label, control: .picker(Picker(labels, index: index ?? 0)))
    }

    static func pair(_ key: String = "", _ value: String = "") -> [Field] {
      [.text(.key, "Metadata", key, placeholder: "key"), .text(.value, "", value, placeholder: "value")]
    }
  }

  var purpose: Purpose
  let title: String
  var fields: [Field]
  /// What the project picker offers.
  var projects: [Project] = []
  private(set) var focus: Int = 0
  /// The message, and the field that it stands beside, if any.
  private(set) var error: (text: String, field: Int?)?
  /// Whether a save is still running in the background.
  var isBusy: Bool = false
  private var untouched: [String] = []

  init(_ purpose: Purpose, title: String, fields: [Field], projects: [Project] = []) {
    self.purpose = purpose
    self.title = title
    self.fields = fields
    self.projects = projects
    untouched = values
  }

  subscript(kind: Field.Kind) -> Field? { fields.first { $0.kind == kind } }

  var isChanged: Bool { values != untouched }
  var project: Project? { self[.project].flatMap { projects.indices.contains($0.choice) ? projects[$0.choice] : nil } }

  /// Whether a key does something in the field that has the focus.
  func uses(_ action: Action) -> Bool {
    let field = fields[focus]
    return switch action {
    case .confirm: !field.isMultiline
    case .save: field.isMultiline
    case .next: fields.count > 1
    case .left: [.project, .type, .status, .color].contains(field.kind)
    case .externalEditor: field.isMultiline
    case .remove: (field.kind == .key || field.kind == .value) && focus < fields.count - 2
    default: true
    }
  }

  /// Gives a key to the field that has the focus, and tells whether it took it.
  mutating func handle(_ key: Key, width: Int) -> Bool {
    guard !isBusy else { return false }
    if fields[focus].kind == .color, handleColor(key) { return true }
    switch fields[focus].control {
    case .text(var field):
      guard field.handle(key, width: width) else { return false }
      set(.text(field))
    case .picker(var picker):
      guard picker.handle(key) else { return false }
      set(.picker(picker))
    }
    return true
  }

  mutating func paste(_ text: String) {
    guard !isBusy, case .text(var field) = fields[focus].control else { return }
    if fields[focus].kind == .color { field = TextField() }
    field.insert(text)
    set(.text(field))
  }

  mutating func moveFocus(by step: Int) { focus = (focus + step + fields.count) % fields.count }

  mutating func click(field index: Int, option: Int?) {
    focus = index.clamped(below: fields.count)
    guard let option else { return }
    if case .picker(let picker) = fields[focus].control { set(.picker(Picker(picker.labels, index: option))) }
    if fields[focus].kind == .color { pickColor(option) }
  }

  mutating func removePair() {
    guard uses(.remove) else { return }
    if fields[focus].kind == .value { focus -= 1 }
    fields.removeSubrange(focus...focus + 1)
    error = nil
  }

  /// Replaces the text of the multi-line field, and focuses it.
  mutating func setLongText(_ text: String) {
    guard let index = fields.firstIndex(where: \.isMultiline) else { return }
    focus = index
    set(.text(TextField(text, multiline: true)))
  }

  /// Shows an error beside its field, and moves the focus there.
  mutating func fail(_ failure: TransitError) {
    let kinds: [TransitError.Field: Field.Kind] = [
      .name: .name, .description: .description, .color: .color, .repository: .repository, .comment: .comment,
      .project: .project, .remote: .remote, .metadata: fields[focus].kind == .value ? .value : .key,
    ]
    let kind = failure.field.flatMap { kinds[$0] }
    let index = fields[focus].kind == kind ? focus : fields.firstIndex { $0.kind == kind }
    (error, focus, isBusy) = ((failure.shellHint, index), index ?? focus, false)
  }

  private var values: [String] {
    fields.map { field in
      if case .picker = field.control {
        field.kind == .project ? project?.id.text ?? "" : "\(field.choice)"
      } else {
        field.text
      }
    }
  }

  private mutating func set(_ control: Field.Control) {
    fields[focus].control = control
    if error?.field == focus || fields[focus].kind == .value { error = nil }
    // An empty pair always waits at the end.
    if fields.last?.kind == .value, fields.suffix(2).contains(where: { !$0.text.isEmpty }) { fields += Field.pair() }
  }

  /// The arrows walk the palette, and typing over a whole colour starts a new one.
  private mutating func handleColor(_ key: Key) -> Bool {
    let current = try? ProjectColor(reading: fields[focus].text)
    let place = current.flatMap(ProjectColor.palette.firstIndex)
    switch key {
    case .left, .up: pickColor((place ?? 0) + ProjectColor.palette.count - 1)
    case .right, .down: pickColor((place ?? -1) + 1)
    case .character(let character) where current != nil: set(.text(TextField(String(character))))
    default: return false
    }
    return true
  }

  private mutating func pickColor(_ index: Int) {
    set(.text(TextField(ProjectColor.palette[index % ProjectColor.palette.count].text)))
  }
}
