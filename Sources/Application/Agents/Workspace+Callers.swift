import SystemKit
import TransitDomain
import TransitStore

/// What a call says about who makes it. With no name, client or claim handle, it is the user's.
package struct Signature: Sendable {
  /// An MCP client, for as long as its server runs.
  package struct Client: Sendable {
    let name: String
    let session: Session

    package init(name: String, session: Session) {
      self.name = name
      self.session = session
    }
  }

  let name: String?
  let client: Client?
  let handle: String?
  /// The folder that the call says it comes from.
  package var folder: String?

  package init(name: String?, client: Client? = nil, handle: String? = nil) throws(TransitError) {
    self.name = try name?.unlessBlank.map { text throws(TransitError) in try Limits.name(text, called: "author's name")
    }
    self.client = client
    // An agent that Transit started is known by its environment, so it can never pass for the user or another agent.
    let inherited = Environment["TRANSIT_CLAIM"].flatMap { Claim.isStarted($0) ? $0 : nil }
    self.handle = handle?.trimmed.unlessBlank ?? inherited
  }

  fileprivate var agentName: String? { name ?? client?.name ?? (handle == nil ? nil : Agent.defaultName) }
}

extension Workspace {
  /// The user or the agent that a signature stands for.
  package func caller(_ signature: Signature) throws(TransitError) -> Caller {
    try announceSession(of: signature)
    var caller = signature.agentName.map { agent(named: $0, signature) } ?? user
    caller.folder = signature.folder
    return caller
  }

  /// The caller of a step that only agents take, such as a claim. If it gives no name, it is called `agent`.
  package func agent(_ signature: Signature) throws(TransitError) -> Caller {
    try announceSession(of: signature)
    return agent(named: signature.agentName ?? Agent.defaultName, signature)
  }

  /// The user, whose word the signer passes on.
  package func user(through signature: Signature) -> Caller {
    signature.agentName.map { .user("\(user.author.name) via \(Agent($0).shortName)") } ?? user
  }

  private func announceSession(of signature: Signature) throws(TransitError) {
    if signature.client != nil { UserEnvironment.noteAgent() }
    if try signature.client?.session.announce(in: places) == true { try tasks.removeEndedSessions() }
  }

  private func agent(named name: String, _ signature: Signature) -> Caller {
    UserEnvironment.noteAgent()
    var caller = Caller.agent(places.localAgent(name, session: signature.client?.session.id))
    caller.clientName = signature.client?.name
    caller.handle = signature.handle
    caller.folder = signature.folder
    caller.hasOwnName = signature.name != nil
    return caller
  }
}
