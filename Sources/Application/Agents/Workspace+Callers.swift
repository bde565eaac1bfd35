import SystemKit
import TransitDomain

/// What a call says about who makes it. With no name and no client, it is the user's.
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

  package init(name: String?, client: Client? = nil) throws(TransitError) {
    self.name = try name?.unlessBlank.map { text throws(TransitError) in try Limits.name(text, called: "author's name")
    }
    self.client = client
  }

  fileprivate var agentName: String? { name ?? client?.name }
}

extension Workspace {
  /// The user or the agent that a signature stands for.
  package func caller(_ signature: Signature) -> Caller {
    signature.agentName.map { agent(named: $0, signature) } ?? user
  }

  /// The same for a move, by which an agent may come to hold the task.
  package func mover(_ signature: Signature) throws(TransitError) -> Caller {
    try signature.client?.session.announce(in: places)
    return caller(signature)
  }

  /// The caller of a step that only agents take, such as a claim. If it gives no name, it is called `agent`.
  package func agent(_ signature: Signature) throws(TransitError) -> Caller {
    try signature.client?.session.announce(in: places)
    return agent(named: signature.agentName ?? Agent.defaultName, signature)
  }

  /// The user, whose word the signer passes on.
  package func user(through signature: Signature) -> Caller {
    signature.agentName.map { .user("\(user.author.name) via \(Agent($0).shortName)") } ?? user
  }

  private func agent(named name: String, _ signature: Signature) -> Caller {
    let agent = Agent(name, session: signature.client?.session.id, machine: Environment.machineName)
    return .agent(agent, clientName: signature.client?.name)
  }
}
