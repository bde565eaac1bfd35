import TransitApplication
import TransitDomain

/// The row of a form that lists the tasks that a task comes after.
struct AfterControl: Sendable {
  private let original: [Prerequisites.Link]
  private var text: TextControl

  /// - Parameter adding: Tasks to fill in, which the task does not come after yet.
  init(_ links: [Prerequisites.Link], adding: [TaskReference] = []) {
    original = links
    let names = links.map(\.typedID) + adding.map(\.text)
    text = TextControl(names.joined(separator: ", "), placeholder: "tasks to finish first")
  }

  func rows<Content>(at path: WritableKeyPath<Content, AfterControl>) -> [FormRow<Content>] {
    [FormRow("After", path.appending(path: \.text), place: .close)]
  }

  /// Returns only what the user has changed, so that a link which someone else has added meanwhile stays.
  func edit() throws(TransitError) -> LinkEdit {
    let typed = try LinkEdit(reading: [text.value]).added
    let shown = try original.map { link throws(TransitError) in try TaskReference(reading: link.typedID) }
    let removed = zip(original, shown).filter { !typed.contains($1) }.map { TaskReference.id($0.0.id) }
    return LinkEdit(adding: typed.filter { !shown.contains($0) }, removing: removed)
  }
}
