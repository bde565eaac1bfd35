/// An agent as it makes one call. A script that gives a name counts as an agent.
package struct Caller: Equatable, Sendable {
  package let agent: Agent
  /// The name of the MCP client. Subagents that share its server may each call under a name of their own.
  package var clientName: String?
  /// The claim handle that the call passes.
  package var handle: String?
  /// The handle to give a new claim, if Transit is starting this agent.
  package var newHandle: String?
  /// False if the agent's name is only a default, which gives way to the name in the handle's claim.
  package var hasOwnName: Bool = true

  package init(_ agent: Agent) { self.agent = agent }

  /// The agent of a claim, for a step that its hooks take.
  package init(holding claim: Claim) {
    agent = claim.agent
    // Passing the handle would change how an agent that never passes it is told from its subagents.
    handle = claim.isStarted ? claim.handle : nil
  }

  /// Whether a claim is this caller's. A handle decides that, and a started agent always has one.
  func owns(_ claim: Claim) -> Bool {
    if handle != nil || newHandle != nil || claim.isStarted { return handle == claim.handle }
    let isRestarted = claim.agent.hasEnded && claim.agent.name == agent.name
    return isRestarted || isSame(as: claim.agent)
  }

  /// Whether a claim's agent is this caller, going by its process and name.
  func isSame(as other: Agent) -> Bool {
    guard agent.isSame(as: other) else { return false }
    return other.shortName == agent.shortName || clientName == agent.name || clientName == other.name
  }
}
