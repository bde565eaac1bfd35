/// Why a background process contacts the remote. The raw values are command-line arguments and the names of lock files,
/// which other releases share.
package enum SyncTrigger: String, CaseIterable, Sendable {
  /// Something was written.
  case push
  /// A `ConnectivityMonitor` found that a check is due.
  case check
  /// The user opened the board or returned to it.
  case boardFocused = "glance"
  /// The user asked for a sync.
  case userRequest = "asked"
}
