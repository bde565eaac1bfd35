/// The colour schemes that a user can choose from.
package enum Theme: String, CaseIterable, Sendable {
  case system, universal, light, dark

  /// The grey levels that the theme paints behind text. They are nil if it keeps the terminal's background.
  var backgroundGreys: (screen: Int, panel: Int, field: Int)? {
    switch self {
    case .system: nil
    case .universal: (0x30, 0x26, 0x3A)
    case .light: (0xFF, 0xEE, 0xE4)
    case .dark: (0x12, 0x1C, 0x30)
    }
  }

  package var title: String {
    switch self {
    case .system: "Follow System"
    case .universal: "Universal"
    case .light: "Light"
    case .dark: "Dark"
    }
  }
}
