/// Who made a change. Rules go by the role, and the name is only shown.
package struct Author: Equatable, Sendable {
  package enum Role: String, Sendable {
    case user, agent
    /// Transit, in the steps that it takes by itself: giving a number, checking a handoff or noticing a merge.
    case transit
    /// Transit, as it writes a stand-in for a change that was lost.
    case repair
  }

  package static let transit: Author = Author("transit", as: .transit)
  package static let repair: Author = Author("transit doctor", as: .repair)

  package let name: String
  package let role: Role

  package init(_ name: String, as role: Role = .user) {
    self.name = name
    self.role = role
  }

  package var isAgent: Bool { role == .agent }
  package var label: String { isAgent ? "\(name) (agent)" : name }
}
