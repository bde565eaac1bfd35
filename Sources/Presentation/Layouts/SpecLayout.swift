import TerminalKit
import TransitDomain

/// Lays out a task's spec and its steps for the detail of the task.
struct SpecLayout {
  let task: TaskSummary
  let look: TaskLayout.Look

  private var palette: Palette { look.palette }

  /// A spec is open while it is being planned, and folded after that.
  var rows: [Line] {
    guard let spec = task.spec else { return [] }
    let isOpen = task.isInPlanningColumns || look.isUnfolded || look.isPlain
    let parent = task.prerequisites.parent.map { "Spec of " + $0.typedID }
    let title =
      spec == task.planning.approved ? "Approved spec" : spec == task.planning.latest ? "Spec" : parent ?? "Spec"
    let folded = palette.paragraph(
      "\(title), \(spec.text.lines.count.counting("line")) (\(look.unfoldKey) to show)", palette.secondary,
      width: look.width)
    let parts = [isOpen ? Self.document(spec.text, titled: title, look: look) : folded, steps(of: spec)]
    return Array(parts.filter { !$0.isEmpty }.joined(separator: [Line()]))
  }

  /// Returns a text under a heading, with its end folded if it is long.
  static func document(_ text: String, titled title: String, look: TaskLayout.Look) -> [Line] {
    let palette = look.palette
    let all = text.utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
    let lines = all.prefix(look.isUnfolded || look.isPlain ? .max : look.specRows).map {
      String(decoding: $0, as: UTF8.self)
    }
    let body =
      look.isPlain
      ? palette.paragraph(text, width: look.width)
      : MarkdownLayout.rowsByLine(of: lines, palette: palette, width: look.width).flatMap { $0 }
    let rest = all.count - lines.count
    let note = rest > 0 ? [Line("\(rest.counting("more line")) (\(look.unfoldKey) to show)", palette.warning)] : []
    return [palette.heading(title, width: look.width)] + body + note
  }

  private func steps(of spec: Spec) -> [Line] {
    guard !spec.steps.isEmpty, task.planning.stepOf == nil else { return [] }
    guard !task.stepIDs.isEmpty else {
      let lines = spec.stepLines(in: look.projects, own: task.projectID)
      return [palette.heading("Steps", width: look.width)] + lines.flatMap { palette.paragraph($0, width: look.width) }
    }
    let rows = zip(task.prerequisites.steps, task.planning.approved?.steps ?? []).map { link, step in
      let mark =
        link.state == .met
        ? Line("✓ ", palette.success) : link.isDeadEnd ? Line("✗ ", palette.danger) : Line("☐ ", palette.text)
      return
        (mark + Line((link.state == .met ? link.typedID : link.text) + "  ", palette.secondary)
        + Line(step.name, palette.text)).truncated(to: look.width)
    }
    return [palette.heading("Steps  " + task.stepProgress.text, width: look.width)] + rows
  }
}
