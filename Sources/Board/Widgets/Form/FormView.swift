import TerminalKit
import TransitDomain

/// Shows any `FormContent` as a dialog, and handles the focus, errors and saving.
struct FormView<Content: FormContent>: View {
  struct Problem {
    let text: String
    /// The row that the error belongs to, if any.
    let row: Int?
  }

  private(set) var content: Content
  private(set) var focus: Int = 0
  private(set) var problem: Problem?
  private(set) var isSaving: Bool = false
  private var untouched: [String]

  init(_ content: Content) {
    self.content = content
    untouched = Self.values(of: content)
  }

  var presentation: Presentation { .dialog }
  var keys: KeyTable<Self> { Self.table }

  private var row: FormRow<Content> { content.rows[focus] }
  var control: any FormControl { row.control(content) }
  private var longTextRow: Int? { content.rows.firstIndex { $0.control(content).isMultiline } }

  static var table: KeyTable<Self> {
    let bindings: [Binding<Self>] = [
      Binding(.submit) { $0.submit(in: $1) }.hinted { form, _ in
        form.control.takesEnter ? nil : form.content.submitTitle.lowercased()
      },
      Binding(.save) { $0.submit(in: $1) }.hinted { form, _ in
        form.control.takesEnter ? form.content.submitTitle.lowercased() : nil
      },
      Binding([(.nextField, 1), (.previousField, -1)], "next or previous field") { form, step, _ in
        form.focus = form.focus.cycled(by: step, count: form.content.rows.count)
        return []
      }.hinted("field") { form, _ in form.content.rows.count > 1 }.hintingFirstActionOnly(),
      Binding(.saveAndQueue) { $0.submit(queueing: true, in: $1) }.aboutAgents().hinted("save & queue") { _, context in
        context.hasAgents
      }
      .unavailable("Only a new task can be queued here.") { form, _ in !form.content.canQueue },
      Binding(.moreFields) { form, _ in form.showHiddenRows() }.hinted("more")
        .unavailable("All the fields are shown.") { form, _ in !form.content.hasHiddenRows },
      Binding(fieldKeys: ["←", "→"], "choose; typing also jumps")
        .hinted("choose") { form, _ in form.control.isChoice && !form.control.isList },
      Binding(fieldKeys: ["↓", "↑"], "go through a field's list")
        .hinted { form, _ in
          if form.control.isList { return "choose" }
          return form.control.offersNames ? "offers" : nil
        },
      Binding(fieldKeys: ["M-enter"], "add a line to a note"),
      Binding(.externalEditor) { form, _ in
        form.longTextRow.map { [.effect(.openEditor(form.content.rows[$0].control(form.content).value))] } ?? []
      }.hinted("editor") { form, _ in form.control.isMultiline }
        .unavailable("This form has no long text.") { form, _ in form.longTextRow == nil },
      Binding(.removePair) { form, _ in form.removeRow() }.hinted("remove")
        .unavailable("Go to a metadata row to remove it.") { form, _ in form.row.remove == nil },
      Binding(.cancel) { form, _ in form.cancel() }.hinted("cancel"),
      Binding(fieldKeys: ["C-a", "C-e"], "start or end of the line"),
      Binding(fieldKeys: ["M-b", "M-f"], "go a word back or forward"),
      Binding(fieldKeys: ["C-w", "C-u", "C-k", "C-y"], "cut word, start, end; paste"),
    ]
    return KeyTable(.form, takesText: true, bindings)
  }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? {
    guard !isSaving else { return nil }
    let width = controlWidth(on: context.screen)
    var isTaken = false
    row.change(&content) { isTaken = $0.type(typed, width: width) }
    guard isTaken else { return nil }
    edited(in: context)
    return []
  }

  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]? {
    guard kind == .press, let clicked = targets.row, !isSaving else { return nil }
    focus = clicked
    guard let option = targets.option else { return [] }
    row.change(&content) { $0.choose(option) }
    edited(in: context)
    return []
  }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .dataChanged: content.refresh(in: context)
    case .editorClosed(.success(let text)): setLongText(text, in: context)
    case .editorClosed(.failure(let error)): return fail(error, in: context)
    default: break
    }
    return []
  }

  /// Starts a write. The form closes if it succeeds, and shows the error if it fails.
  mutating func save(_ write: Request) -> [Directive] {
    var request = write.then([.close])
    request.onFailure = { error in Self.message { $0.fail(error, in: $1) } }
    isSaving = true
    return [.request(request)]
  }

  /// The text that the user has typed and not saved, under the form's title.
  var unsavedText: String? {
    let controls = content.rows.map { $0.control(content) }
    let typed = controls.filter { !$0.isChoice && !untouched.contains($0.value) }.map(\.value)
    return isSaving || typed.allSatisfy(\.isEmpty) ? nil : ([content.title + ":"] + typed).joined(separator: "\n")
  }

  private static func values(of content: Content) -> [String] { content.rows.map { $0.control(content).value } }

  private mutating func showHiddenRows() -> [Directive] {
    focus = content.rows.count
    content.showHiddenRows()
    untouched += Self.values(of: content).dropFirst(focus)
    return []
  }

  private mutating func submit(queueing: Bool = false, in context: Context) -> [Directive] {
    guard !isSaving else { return [] }
    // A copy is queued, so that a plain save after a refusal does not queue the task.
    var content = content
    if queueing { content.queueOnSave() }
    do {
      guard let request = try content.submit(in: context) else { return [.close] }
      return save(request)
    } catch {
      return fail(error, in: context)
    }
  }

  /// Closes the form, and asks first if it has changes. A form that is being saved closes at once: its write continues,
  /// and the app shows any failure.
  private func cancel() -> [Directive] {
    guard !isSaving, content.confirmsDiscard, Self.values(of: content) != untouched else { return [.close] }
    return [.open(DiscardQuestion(onDiscard: Self.message { _, _ in [.close] }))]
  }

  /// Shows an error beside its field, and moves the focus there.
  private mutating func fail(_ error: TransitError, in context: Context) -> [Directive] {
    isSaving = false
    if let question = content.question(about: error, in: context) { return [.open(question)] }
    let candidates = [focus] + content.rows.indices
    let place = error.field.flatMap { field in candidates.first { content.rows[$0].field == field } }
    problem = Problem(text: context.explain(error), row: place)
    focus = place ?? focus
    return []
  }

  private mutating func edited(in context: Context) {
    if problem?.row == focus || row.place == .value { problem = nil }
    content.refresh(in: context)
  }

  private mutating func removeRow() -> [Directive] {
    let removed = row
    if removed.place == .value { focus -= 1 }
    removed.remove?(&content)
    problem = nil
    return []
  }

  private mutating func setLongText(_ text: String, in context: Context) {
    guard let index = longTextRow else { return }
    focus = index
    row.change(&content) { control in
      guard var field = control as? TextControl else { return }
      field.replace(with: text)
      control = field
    }
    edited(in: context)
  }
}

extension Action {
  static let save: Action = Action("save", "save from any field", .control("s"))
  static let cancel: Action = Action("cancel", "cancel", .escape)
  static let saveAndQueue: Action = Action("save-and-queue", "save and queue the new task", .control("q"))
  static let moreFields: Action = Action("more-fields", "show the other fields", .control("o"))
  static let submit: Action = Action("submit", "save; new line in long text", .enter)
  fileprivate static let nextField: Action = Action("next-field", "go to the next field", .tab)
  fileprivate static let previousField: Action = Action("previous-field", "go to the previous field", .backTab)
  fileprivate static let removePair: Action = Action("remove-pair", "remove a metadata pair", .control("x"))
  fileprivate static let externalEditor: Action = Action(
    "external-editor", "write in $VISUAL or $EDITOR", .control("g"))
}
