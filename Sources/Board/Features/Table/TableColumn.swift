import TerminalKit
import TransitDomain
import TransitPresentation

/// One column of the table.
struct TableColumn: Sendable {
  let order: TaskOrder
  let title: String
  /// The width in cells. `fitting` sets that of the name.
  var width: Int
  /// If the screen is too narrow for all columns, those with the lowest importance are hidden first.
  let importance: Int
  let cell: @Sendable (TaskSummary, Project, Context) -> Line

  static let all: [TableColumn] = [
    TableColumn(order: .number, title: "ID", width: 7, importance: 9) { task, project, context in
      Line(task.label, context.palette.idStyle(of: task, isSelected: false))
    },
    TableColumn(order: .priority, title: "Priority", width: 10, importance: 1) { task, _, context in
      let palette = context.palette
      guard task.priority != .standard else { return Line() }
      return palette.mark(for: task.priority).padded(to: 3)
        + Line(task.priority.rawValue, palette.priority(task.priority))
    },
    TableColumn(order: .name, title: "Name", width: 0, importance: 10) { task, _, context in
      Line(task.name, context.palette.nameStyle(of: task))
    },
    TableColumn(order: .status, title: "Status", width: 11, importance: 8) { task, _, context in
      let badge = context.palette.badge(for: task, at: context.now)
      let style = task.status == .idea ? context.palette.secondary : context.palette.status(task.status)
      return badge.width > 0 ? badge : Line(task.status.shortTitle, style)
    },
    TableColumn(order: .project, title: "Project", width: 10, importance: 7) { _, project, context in
      Line(project.name, context.palette.project(project.color))
    },
    TableColumn(order: .type, title: "Type", width: 10, importance: 3) { task, _, context in
      context.palette.badge(for: task.type)
    },
    TableColumn(order: .milestone, title: "Milestone", width: 12, importance: 4) { task, _, context in
      Line(task.milestoneName ?? "", context.palette.text)
    },
    TableColumn(order: .labels, title: "Labels", width: 14, importance: 2) { task, _, context in
      Line(task.labels.joined(separator: ", "), context.palette.secondary)
    },
    TableColumn(order: .due, title: "Due", width: 10, importance: 6) { task, _, context in
      context.palette.due(task, context.when)
    },
    TableColumn(order: .changed, title: "Changed", width: 9, importance: 5) { task, _, context in
      Line(task.changed.age(at: context.now), context.palette.secondary)
    },
  ]

  /// Returns the columns that fit beside the name, which gets its width first and all that is left over.
  ///
  /// The ID, the status and the project are hidden only on a very narrow screen. The sorted column is never hidden,
  /// unless it is the priority, whose mark is then shown before the name.
  /// - Parameter nameWidth: The width that the longest name needs.
  static func fitting(_ width: Int, nameWidth: Int, sortedBy order: TaskOrder) -> [TableColumn] {
    var columns = all
    func roomForName() -> Int { columns.reduce(width) { $1.order == .name ? $0 : $0 - $1.width - gap } }
    for column in all.sorted(by: { $0.importance < $1.importance }).dropLast(2) {
      let limits: [TaskOrder: Int] = [.status: 28, .project: 36]
      guard roomForName() < min(nameWidth, limits[column.order] ?? 64) else { break }
      if column.order != order || order == .priority { columns.removeAll { $0.order == column.order } }
    }
    let room = max(4, roomForName())
    for index in columns.indices where columns[index].order == .name { columns[index].width = room }
    return columns
  }

  static let gap: Int = 2
}
