/// One of the board's five columns.
package enum Column: Int, CaseIterable, Sendable {
  case idea, planning, spec, inProgress, finished

  package init(_ status: Status) {
    switch status {
    case .idea: self = .idea
    case .planning: self = .planning
    case .spec, .readyForImplementation: self = .spec
    case .inProgress, .readyForReview: self = .inProgress
    case .done, .abandoned: self = .finished
    }
  }

  package var baseStatus: Status { [.idea, .planning, .spec, .inProgress, .done][rawValue] }
  package var title: String { self == .finished ? "Done / Abandoned" : baseStatus.title }
  /// The name on a narrow screen.
  package var tabTitle: String { ["Idea", "Plan", "Spec", "Active", "Done"][rawValue] }
  package var shortTitle: String { baseStatus.title }

  /// The status that a card gets when it is dropped here, or nil if it is here already.
  package func status(forDropFrom current: Status) -> Status? { Column(current) == self ? nil : baseStatus }

  /// The column so many steps to the right, stopping at the edges.
  package func shifted(by steps: Int) -> Column {
    Self.allCases[min(max(rawValue + steps, 0), Self.allCases.count - 1)]
  }
}
