import TransitCore
import TransitWorkspace

/// Who asks, and through what.
package struct Caller: Sendable {
  package let workspace: Workspace
  /// The name of the MCP client, or nil on the command line.
  let client: Author?
  /// The rows that a query returns unless told otherwise.
  let defaultLimit: Int?

  package init(workspace: Workspace, client: Author? = nil, defaultLimit: Int? = nil) {
    self.workspace = workspace
    self.client = client
    self.defaultLimit = defaultLimit
  }

  /// The given name, else the client's, else the login name. Whoever gives a name counts as an agent.
  package func author(named name: String?) throws(TransitError) -> Author {
    guard let name = name?.unlessBlank else { return client ?? workspace.user }
    return Author(try Limits.name(name, called: "author's name"), isAgent: true)
  }
}
