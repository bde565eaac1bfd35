import SystemKit
import TransitDomain
import TransitStore

/// Reads and changes the choices that the user has made on this machine.
package struct SettingsService: Sendable {
  private let file: SettingsFile
  private let store: Store

  init(store: Store) {
    self.store = store
    file = SettingsFile(of: store)
  }

  package func load() throws(TransitError) -> Settings { try file.load() }

  package func update(_ change: (inout Settings) -> Void) throws(TransitError) { try file.update(change) }

  /// Returns a sentence about settings in `config.yml` that are for a project which does not exist.
  package func unusedSettings() throws(TransitError) -> String? {
    let projects = try store.read { try $0.projects().values.byName }
    return try ConfigurationFile(path: store.places.configurationFile).warning(aboutNamesNotAmong: projects)
  }

  /// Records that the user is reading the log now, and returns when they last did.
  package func noteLook() throws(TransitError) -> Timestamp? {
    let last = try load().lastLook
    try update { $0.lastLook = store.now() }
    return last
  }
}
