/// The choices that the user has made on this machine. They do not sync.
package struct Settings: Equatable, Sendable {
  package var theme: String?
  /// The project that the add popup was last used for.
  package var lastProject: UUID?
  package var remote: String?
  package var syncEnabled: Bool = true
  /// When the user last read the log.
  package var lastLook: Timestamp?
  /// The folder of each project's repository on this machine.
  package var checkouts: [UUID: String] = [:]

  package init() {}

  /// The remote, unless sync is switched off.
  package var activeRemote: String? { syncEnabled ? remote : nil }
}
