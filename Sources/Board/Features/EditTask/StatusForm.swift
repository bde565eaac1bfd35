import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The form that sets the status of one or more tasks, with an optional note.
struct StatusForm: FormContent {
  private let tasks: [TaskSummary]
  private var status: StatusControl
  private var note: TextControl = TextControl(placeholder: "optional")

  init(_ tasks: [TaskSummary]) {
    self.tasks = tasks
    status = StatusControl(tasks.first?.status ?? .idea)
  }

  var title: String { "Status of \(tasks.label)" }
  var rows: [FormRow<Self>] { [FormRow("Status", \.status), FormRow("Note", \.note, field: .comment)] }
  var confirmsDiscard: Bool { !note.value.isBlank }

  func submit(in context: Context) -> Request? {
    guard let text = note.value.unlessBlank else { return .move(tasks) { _ in status.chosen } }
    let updates = tasks.map { TaskUpdate.move($0, to: status.chosen, comment: text) }
    return .update(updates, describedAs: "the move of \(tasks.label) to \(status.chosen.title):\n\(text)")
  }
}

/// Lists the statuses, one on each line. Typing a digit or the start of a name picks one.
private struct StatusControl: FormControl {
  private var picker: Picker

  init(_ status: Status) {
    picker = Picker(Status.allCases.map(\.title), index: Status.allCases.firstIndex(of: status) ?? 0)
  }

  var chosen: Status { Status.allCases[picker.index] }
  var value: String { chosen.rawValue }
  var isChoice: Bool { true }
  var isList: Bool { true }

  func height(on screen: Rect) -> Int { min(Status.allCases.count, max(1, screen.height - 6)) }

  mutating func type(_ typed: Typed, width: Int) -> Bool {
    guard case .key(let key) = typed else { return false }
    if key == "j" || key == "k" { return picker.receive(key == "j" ? .down : .up) }
    guard case .character(let character) = key, let digit = character.wholeNumberValue else {
      return picker.receive(key)
    }
    if (1...Status.allCases.count).contains(digit) { choose(digit - 1) }
    return true
  }

  mutating func choose(_ option: Int) { picker.select(option) }

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas) {
    let palette = canvas.palette
    let inside = look.drawRail(in: area, on: &canvas)
    for (row, index) in picker.window(of: inside.height).enumerated() {
      let status = Status.allCases[index]
      let isChosen = index == picker.index
      let line = Line(isChosen ? "▸ " : "  ", palette.accent.bold) + Line("\(index + 1) ", palette.accent)
      canvas.grid.draw(
        line + Line(status.title, isChosen ? palette.status(status).bold : palette.status(status)), in: inside.rows(row)
      )
      canvas.mark(inside.rows(row), as: .option(index))
      if isChosen { canvas.selectionBars.append(inside.rows(row)) }
    }
  }
}
