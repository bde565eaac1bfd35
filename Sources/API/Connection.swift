import TransitApplication

/// Describes where an intent comes from: the command line or an MCP client.
package struct Connection: Sendable {
  package let workspace: Workspace
  /// The MCP client, or nil on the command line.
  let client: Signature.Client?
  /// How many rows a query returns unless told otherwise.
  let defaultLimit: Int?

  package init(workspace: Workspace, client: Signature.Client? = nil, defaultLimit: Int? = nil) {
    self.workspace = workspace
    self.client = client
    self.defaultLimit = defaultLimit
  }
}
