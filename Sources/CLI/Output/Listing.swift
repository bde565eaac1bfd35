import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Tasks and projects in columns. A narrow terminal drops columns and cuts the last; a pipe gets every row whole.
struct Listing {
  private let width: Int?
  private let palette: Palette

  init(_ console: Console) {
    width = console.width
    palette = console.palette
  }

  /// The plan shows only on a terminal, so the columns that a script reads stay as they are.
  func lines(for tasks: [ListedTask], _ when: When) -> [Line] {
    let showsDue = width != nil && tasks.contains { $0.task.due(in: when.zone) != nil }
    let rows = tasks.map { row in
      let task = row.task
      let facts = [
        Line(task.fullLabel, palette.secondary), Line(task.status.rawValue, palette.status(task.status)),
        Line(task.type.rawValue, palette.type(task.type)), name(of: row.project),
      ]
      let mark = width == nil ? Line() : palette.mark(for: task.priority)
      return facts + (showsDue ? [palette.due(task, when)] : []) + [mark + Line(task.name, palette.text)]
    }
    guard showsDue else { return table(["ID", "STATUS", "TYPE", "PROJECT", "NAME"], rows, dropping: [2, 3, 1]) }
    return table(["ID", "STATUS", "TYPE", "PROJECT", "DUE", "NAME"], rows, dropping: [2, 3, 1, 4])
  }

  func lines(for items: [InboxItem], at now: Timestamp) -> [Line] {
    let rows = items.map { item in
      let task = item.listed.task
      let text = item.text.map { Line(": " + $0, palette.secondary) } ?? Line()
      return [
        Line(task.fullLabel, palette.secondary),
        Line(
          item.need.isStalled ? task.title(of: item.need, at: now).lowercased() : item.need.rawValue, palette.warning)
          + Line(item.need == .review && task.hasFailedCheck ? " ✗ check" : "", palette.danger),
        name(of: item.listed.project),
        Line(task.waitingSince.shortAge(at: now), palette.secondary), Line(task.name, palette.text) + text,
      ]
    }
    return table(["ID", "NEEDS", "PROJECT", "AGE", "NAME"], rows, dropping: [2, 3])
  }

  func lines(forHeld tasks: [ListedTask], at now: Timestamp) -> [Line] {
    let rows = tasks.map { row in
      let activity = row.task.work.claim?.activity.map { Line(": " + $0, palette.secondary) } ?? Line()
      return [
        Line(row.task.fullLabel, palette.secondary), palette.holder(of: row.task, at: now, width: 32),
        name(of: row.project), Line(row.task.name, palette.text) + activity,
      ]
    }
    return table(["ID", "AGENT", "PROJECT", "NAME"], rows, dropping: [2])
  }

  /// Numbers mean nothing without their titles, so a pipe gets those too.
  func lines(for projects: [CheckIn.ProjectCounts]) -> [Line] {
    // The last column counts abandoned tasks as well as done ones.
    let titles = Column.allCases.map { $0 == .finished ? "FINISHED" : $0.shortTitle.uppercased() } + ["PROJECT"]
    let rows = projects.map { row in
      Column.allCases.map { Line("\(row[$0])", row[$0] == 0 ? palette.faint : palette.text) } + [name(of: row.project)]
    }
    return table(titles, (width == nil ? [titles.map { Line($0) }] : []) + rows, dropping: [])
  }

  func lines(for milestones: [MilestoneProgress]) -> [Line] {
    let rows = milestones.map { row in
      let progress = width == nil ? Line(row.progress.text) : palette.bar(row.progress, width: 12)
      return [name(of: row.project), progress, Line(row.milestone.name, palette.text)]
    }
    return table(["PROJECT", "DONE", "MILESTONE"], rows, dropping: [0])
  }

  func lines(for projects: [ProjectService.Row]) -> [Line] {
    let all = projects.map(\.project)
    let rows = projects.map { row in
      let id = all.named(row.project.name).count > 1 ? "(\(row.project.id.text)) " : ""
      let description = id + (row.project.isArchived ? "(archived) " : "") + row.project.description
      return [
        name(of: row.project), Line("\(row.activeTaskCount)", palette.text), Line(description, palette.secondary),
      ]
    }
    return table(["PROJECT", "OPEN", "DESCRIPTION"], rows, dropping: [])
  }

  private func name(of project: Project) -> Line {
    width == nil ? Line(project.name) : palette.label(project).truncated(to: 24)
  }

  /// - Parameter dropping: The columns that give way, in order, to leave the last one room.
  private func table(_ titles: [String], _ body: [[Line]], dropping: [Int]) -> [Line] {
    let rows = (width == nil || body.isEmpty ? [] : [titles.map { Line($0, palette.secondary.bold) }]) + body
    let widths = titles.indices.map { column in rows.reduce(0) { max($0, $1[column].width) } + 2 }
    var shown = Array(titles.indices.dropLast())
    for column in dropping where shown.map({ widths[$0] }).reduce(min(widths[titles.count - 1], 22), +) > width ?? .max
    {
      shown.removeAll { $0 == column }
    }
    return rows.map { row in
      let line = shown.reduce(Line()) { $0 + row[$1].padded(to: widths[$1]) } + row[titles.count - 1]
      return width.map(line.truncated) ?? line
    }
  }
}
