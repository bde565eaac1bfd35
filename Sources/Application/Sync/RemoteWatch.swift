import SystemKit
import TransitSync

/// Keeps this machine up to date with the remote for as long as a board or an MCP server runs.
package struct RemoteWatch {
  private var monitor: ConnectivityMonitor

  package init(_ workspace: Workspace) { monitor = ConnectivityMonitor(workspace.sync.service) }

  /// Starts a check of the remote if one is due, and returns when to call again. Returns nil if sync is off.
  package mutating func tick() -> Deadline? { monitor.tick() }

  /// Records that the user has pressed a key, which keeps the checks frequent.
  package mutating func noteActivity() { monitor.touch() }

  /// Checks the remote because the user has turned to the board, unless it was checked a moment ago.
  package mutating func checkOnFocus() { monitor.start(.boardFocused) }

  /// Starts a sync in the background at once.
  package mutating func syncNow() { monitor.start(.userRequest) }
}
