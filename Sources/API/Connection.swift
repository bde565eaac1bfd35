import SystemKit
import TransitApplication

/// Describes where an intent comes from: the command line or an MCP client.
package struct Connection: Sendable {
  package let workspace: Workspace
  /// The MCP client, or nil on the command line.
  let client: Signature.Client?
  /// How many rows a query returns unless told otherwise.
  let defaultLimit: Int?
  /// The seconds that the client lets a call wait, if that is known.
  let longestWait: Int?
  /// The folders that the client has open, if it says so.
  private let roots: [String]

  package init(
    workspace: Workspace, client: Signature.Client? = nil, defaultLimit: Int? = nil, longestWait: Int? = nil,
    roots: [String] = []
  ) {
    self.workspace = workspace
    self.client = client
    self.defaultLimit = defaultLimit
    self.longestWait = longestWait
    self.roots = roots
  }

  /// Returns the folder of a call that names none. That is the process's own, unless it is no project's checkout and
  /// the client's roots point to just one place.
  func defaultFolder() throws -> String {
    let folders = roots.filter { FileSystem.kind(of: $0) == .folder }.map(FileSystem.resolved)
    guard !folders.isEmpty, !folders.contains(FileSystem.resolved(".")) else { return "." }
    let projects = try workspace.projects.active()
    guard try Checkout().project(among: projects) == nil else { return "." }
    guard folders.count > 1 else { return folders[0] }
    let checkouts = try folders.filter { try Checkout(at: $0).project(among: projects) != nil }
    return checkouts.count == 1 ? checkouts[0] : "."
  }
}
