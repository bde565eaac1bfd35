import TransitApplication
import TransitDomain
import TransitStore

extension Actor {
  /// The user of that name, as a front end gets them.
  package static func user(_ name: String) -> Actor {
    let workspace = Workspace(
      store: Store(places: Places(home: "/nonexistent")), pushesInBackground: false, userName: name)
    do { return try workspace.actor() } catch { preconditionFailure(error.message) }
  }
}
