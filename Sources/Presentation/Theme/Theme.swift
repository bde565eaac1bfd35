/// The colour schemes that a user can choose from.
package enum Theme: String, CaseIterable, Sendable {
  case system, universal, light, dark

  package var title: String {
    switch self {
    case .system: "Follow System"
    case .universal: "Universal"
    case .light: "Light"
    case .dark: "Dark"
    }
  }
}
