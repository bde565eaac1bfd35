import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

// What the diff does differently while it shows a task's spec.
extension DiffScreen {
  private static let editSpec: Action = Action("edit-spec", "edit the spec in your editor", "e")
  private static let dropStep: Action = Action("drop-step", "drop the step from the spec", .delete)

  static var specKeys: [Binding<DiffScreen>] {
    [
      Binding(editSpec) { screen, _ in screen.openSpec.map { [.effect(.openEditor($0.text))] } ?? [] }.hinted("edit")
        .unavailable("You can edit a spec only while it waits for your review.") { screen, _ in screen.openSpec == nil
        },
      Binding(dropStep) { screen, _ in
        guard let spec = screen.openSpec, let step = screen.selectedStep else { return [] }
        return screen.save("dropping a step") { spec.dropping([step.id]) }
      }.hinted("drop").unavailable("Go to a step of a spec that waits for your review.") { screen, _ in
        screen.selectedStep == nil
      },
    ]
  }

  /// The spec on the screen, if it is the one that waits for a verdict.
  private var openSpec: Spec? {
    seen.status == .readyForImplementation && changes?.spec == seen.planning.latest ? changes?.spec : nil
  }

  private var selectedStep: Spec.Step? {
    guard let diff, let line = diff.lines.dropFirst(cursor).first, line.isCode, line.kind != .removed,
      diff.files[line.file].path == "steps"
    else { return nil }
    return openSpec?.steps.dropFirst(line.number - 1).first
  }

  func saveEdited(_ text: String) -> [Directive] {
    guard let spec = openSpec else { return [] }
    return save("the spec of \(seen.fullLabel):\n\(text)") { try spec.edited(to: text) }
  }

  /// Returns the rendered rows of a line of the whole spec, or nil for any other line.
  func specRows(at index: Int, width: Int, palette: Palette) -> [Line]? {
    guard changes?.scope == .spec, let line = diff?.lines[index], line.isCode else { return nil }
    return line.file == 0 ? page[line.number] : palette.paragraph(line.text, width: min(width, Self.specWidth))
  }

  private func save(_ description: String, _ revised: @escaping @Sendable () throws -> Spec) -> [Directive] {
    let request = Request.write(description) { [seen] workspace in
      let outcomes = try workspace.tasks.revise(specOf: seen, to: revised(), by: workspace.actor())
      return [.tasksWritten(outcomes, .edit), .tell(Self.message { screen, _ in [screen.load()] })]
    }
    return [.request(request)]
  }
}
