import TerminalKit
import TransitCore

/// How a task looks on a card and in a row.
extension Palette {
  package func nameStyle(of task: TaskSummary) -> Style { task.status == .abandoned ? secondary.adding(.struck) : text }

  package func idStyle(of task: TaskSummary, in project: Project, isSelected: Bool) -> Style {
    guard task.number != nil else { return secondary.adding(isSelected ? [.dim, .reverse] : .dim) }
    return isSelected ? badge(project.color.rgb) : secondary
  }
}

extension Status {
  /// For where there is little room. A handoff says what the person has to do.
  package var shortTitle: String {
    switch self {
    case .readyForImplementation: "Read spec"
    case .readyForReview: "Review"
    case .idea, .planning, .spec, .inProgress, .done, .abandoned: title
    }
  }
}

extension TaskType {
  package var shortName: String { self == .documentation ? "docs" : rawValue }
}
