/// Where a task stands.
package enum Status: String, Vocabulary {
  case idea, planning, spec
  case readyForImplementation = "ready-for-implementation"
  case inProgress = "in-progress"
  case readyForReview = "ready-for-review"
  case done, abandoned

  package static let noun: String = "status"
  package static let errorCode: TransitError.Code = .invalidStatus

  package var isHandoff: Bool { self == .readyForImplementation || self == .readyForReview }
  package var isTerminal: Bool { self == .done || self == .abandoned }

  package var aliases: [String] {
    switch self {
    case .planning: ["plan"]
    case .inProgress: ["active"]
    default: [shortTitle]
    }
  }

  package var title: String {
    switch self {
    case .idea: "Idea"
    case .planning: "Planning"
    case .spec: "Spec"
    case .readyForImplementation: "Ready for Implementation"
    case .inProgress: "In Progress"
    case .readyForReview: "Ready for Review"
    case .done: "Done"
    case .abandoned: "Abandoned"
    }
  }

  /// A title for narrow spaces. For a handoff status, it says what the user has to do.
  package var shortTitle: String {
    switch self {
    case .readyForImplementation: "Read spec"
    case .readyForReview: "Review"
    case .idea, .planning, .spec, .inProgress, .done, .abandoned: title
    }
  }
}
