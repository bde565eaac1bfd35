/// Who asks for a change: the user, or an agent. A script that gives a name counts as an agent.
package struct Caller: Equatable, Sendable {
  /// The name that the change is signed with.
  package let author: Author
  /// Nil for the user.
  package let agent: Agent?
  /// The name of the MCP client. Subagents that share its server may each call under a name of their own.
  package let clientName: String?

  package static func user(_ name: String) -> Caller { Caller(author: Author(name), agent: nil, clientName: nil) }

  package static func agent(_ agent: Agent, clientName: String? = nil) -> Caller {
    Caller(author: Author(agent.name, isAgent: true), agent: agent, clientName: clientName)
  }
}
