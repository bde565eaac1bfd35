import SystemKit
import TransitApplication
import TransitDomain
import TransitStore

/// Who asks, and through what.
package struct Caller: Sendable {
  /// An MCP client, for as long as its server runs.
  package struct Client: Sendable {
    let name: String
    let session: Session

    package init(name: String, session: Session) {
      self.name = name
      self.session = session
    }
  }

  package let workspace: Workspace
  /// Nil on the command line.
  let client: Client?
  /// The rows that a query returns unless told otherwise.
  let defaultLimit: Int?

  package init(workspace: Workspace, client: Client? = nil, defaultLimit: Int? = nil) {
    self.workspace = workspace
    self.client = client
    self.defaultLimit = defaultLimit
  }

  /// The given name, else the client's, else the login name. Whoever gives a name counts as an agent.
  package func author(named name: String?) throws(TransitError) -> Author {
    try agentName(name).map { Author($0, isAgent: true) } ?? workspace.user
  }

  /// The person, with the client or the agent that passes their word on.
  package func person(through name: String?) throws(TransitError) -> Author {
    try agentName(name).map { Author("\(workspace.user.name) via \(Agent($0).shortName)") } ?? workspace.user
  }

  /// The caller as an agent. One that gives no name on the command line is called `agent`.
  package func agentWork(named name: String?) throws(TransitError) -> AgentWork {
    try client?.session.announce(in: workspace.store.places)
    let agent = Agent(try agentName(name) ?? "agent", session: client?.session.id, machine: Environment.machineName)
    return AgentWork(agent, clientName: client?.name, tasks: workspace.tasks)
  }

  private func agentName(_ given: String?) throws(TransitError) -> String? {
    guard let given = given?.unlessBlank else { return client?.name }
    return try Limits.name(given, called: "author's name")
  }
}
