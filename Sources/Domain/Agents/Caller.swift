/// Who asks for a change: the user, or an agent. A script that gives a name counts as an agent.
package struct Caller: Equatable, Sendable {
  /// The name that the change is signed with.
  package let author: Author
  /// The calling agent, or nil if the caller is the user.
  package let agent: Agent?
  /// The name of the MCP client. Subagents that share its server may each call under a name of their own.
  package var clientName: String?
  /// The claim handle that the call passes.
  package var handle: String?
  /// The handle to give a new claim, if Transit is starting this agent.
  package var newHandle: String?
  /// False if the agent's name is only a default, which gives way to the name in the handle's claim.
  package var hasOwnName: Bool = true

  /// The folder that the caller works in, if it is known.
  package var folder: String?

  package static func user(_ name: String) -> Caller { Caller(author: Author(name), agent: nil) }

  package static func agent(_ agent: Agent) -> Caller {
    Caller(author: Author(agent.name, isAgent: true), agent: agent)
  }

  /// Whether a claim's agent is this caller, going by its process and name.
  func isSame(as other: Agent) -> Bool {
    guard let agent, agent.isSame(as: other) else { return false }
    return other.shortName == agent.shortName || clientName == agent.name || clientName == other.name
  }

  /// Whether this caller takes the place of an agent whose process has ended, as a restarted client does.
  func succeeds(_ other: Agent) -> Bool { other.hasEnded && other.name == agent?.name }

  /// The agent of a claim, for a step that Transit takes in its name.
  package static func holder(of claim: Claim) -> Caller {
    var caller = Caller.agent(claim.agent)
    // Passing the handle would change how an agent that never passes it is told from its subagents.
    caller.handle = claim.isStarted ? claim.handle : nil
    return caller
  }
}
