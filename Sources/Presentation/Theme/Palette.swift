import TerminalKit
import TransitDomain

/// The styles of a theme, adapted to one terminal. Every style that Transit shows comes from here.
package struct Palette: Equatable, Sendable {
  /// The kind of background behind the text. If it is unknown, only middle tones are legible on both dark and light.
  private enum Ground {
    case dark, light, unknown

    var legibleLuminance: ClosedRange<Double> {
      switch self {
      case .dark: 0.24...1
      case .light: 0...0.17
      case .unknown: 0.17...0.33
      }
    }

    var borderLuminance: ClosedRange<Double> {
      switch self {
      case .dark: 0.12...0.2
      case .light: 0.4...0.6
      case .unknown: 0.17...0.3
      }
    }

    /// Maps each of the six basic hues to the hue that is shown for it. A missing hue is shown as plain text.
    var basicStandIns: [Int: Int] {
      switch self {
      case .dark: [1: 1, 2: 2, 3: 3, 4: 6, 5: 5, 6: 6]
      case .light: [1: 1, 4: 4, 5: 5, 6: 4]
      case .unknown: [1: 1, 5: 5]
      }
    }

    /// The grey levels of secondary text and of rules.
    var greys: (secondary: Int, faint: Int) {
      switch self {
      case .dark: (0xA8, 0x58)
      case .light: (0x62, 0xB2)
      case .unknown: (0x80, 0x6C)
      }
    }
  }

  private static let warningHue: Int = 0xFF8700

  package let theme: Theme
  private let depth: ColorDepth
  private let ground: Ground

  /// Plain text on the background.
  package private(set) var base: Style = Style(on: .standard)
  /// Plain text on a panel, and on a text field or a selected row.
  package private(set) var surface: Style = Style(on: .standard)
  package private(set) var field: Style = Style()
  package private(set) var text: Style = Style()
  package private(set) var secondary: Style = Style(.standard, .dim)
  /// The style of dividing lines and of the bars beside form fields.
  package private(set) var faint: Style = Style(.standard, .dim)
  package private(set) var accent: Style = Style()
  package private(set) var warning: Style = Style()
  package private(set) var danger: Style = Style()
  package private(set) var success: Style = Style()

  /// - Parameter background: The terminal's background colour, if the terminal has reported it.
  package init(theme: Theme, depth: ColorDepth, background: RGB? = nil) {
    self.theme = theme
    self.depth = depth
    switch theme {
    case .system: ground = background.map { $0.luminance > 0.3 ? .light : .dark } ?? .unknown
    case .light: ground = .light
    case .dark, .universal: ground = .dark
    }
    if depth == .indexed || depth == .full { chooseGreys() }
    if depth == .basic, theme != .system {
      let front = Color.indexed(ground == .light ? 0 : 7)
      base = Style(front, on: .indexed(ground == .light ? 7 : 0))
      surface = base
      text = Style(front)
      field = text
      secondary = text
      faint = text.adding(.dim)
    }
    accent = tint(accentHue)
    warning = tint(Self.warningHue)
    danger = tint(0xFF5F5F)
    success = tint(0x5FD75F)
  }

  package func project(_ color: ProjectColor) -> Style { tint(color.rgb) }

  package func type(_ type: TaskType) -> Style {
    type == .bug ? tint(0xFF8787) : secondary
  }

  /// Returns a muted project colour for the border of an unselected card, so that the border does not dominate the
  /// text.
  package func quiet(_ color: ProjectColor) -> Style {
    guard depth == .indexed || depth == .full else { return project(color).adding(.dim) }
    let grey = RGB(0x010101 * (ground == .unknown ? 0x80 : ground.greys.faint))
    return Style(.rgb(RGB(color.rgb).adjusted(into: ground.borderLuminance).mixed(with: grey, percent: 55)))
  }

  package func status(_ status: Status) -> Style {
    switch status {
    case .idea, .planning, .spec: text
    case .readyForImplementation, .readyForReview: warning
    case .inProgress: accent
    case .done: success
    case .abandoned: secondary
    }
  }

  /// The style of everything behind a panel.
  package var backdrop: Style {
    guard theme == .system else { return Style(faint.foreground, on: base.background, faint.attributes) }
    // Many terminals dim by darkening, which makes text stronger on a light background. A middle grey recedes on both.
    guard ground != .dark, depth == .indexed || depth == .full else {
      return Style(faint.foreground, on: .standard, .dim)
    }
    return Style(.rgb(RGB(ground == .light ? 0xBCBCBC : 0x8A8A8A)), on: .standard)
  }

  /// Whether a panel needs an empty margin, because no grey is certain to look faint on this terminal.
  package var isBackdropStrong: Bool { ground == .unknown || depth == .none }

  package var code: Style { tint(0x5FD7D7) }

  package func link(_ link: Hyperlink) -> Style {
    var style = accent.adding(.underline)
    style.link = link
    return style
  }

  /// Returns the style of a line that a diff adds or removes, or of the changed words in it.
  package func diff(isAdded: Bool, isMarked: Bool) -> Style {
    let plain = isAdded ? success : danger
    guard isMarked else { return plain }
    guard ground != .unknown, depth == .indexed || depth == .full else { return plain.adding(.reverse) }
    let grounds = ground == .light ? (added: 0xAFFFAF, removed: 0xFFD7D7) : (added: 0x005F00, removed: 0x5F0000)
    return Style(text.foreground, on: .rgb(RGB(isAdded ? grounds.added : grounds.removed)), .bold)
  }

  package var attention: Style { badge(Self.warningHue) }
  package var selection: Style { badge(accentHue) }

  /// Returns a style for legible text on a block of colour.
  package func badge(_ rgb: Int) -> Style {
    let color = RGB(rgb)
    switch depth {
    case .none: return Style(.standard, .reverse)
    case .basic:
      return Style(.indexed([1, 4, 5].contains(color.basicIndex) ? 7 : 0), on: .indexed(color.basicIndex ?? 7))
    case .indexed, .full: return Style(.rgb(RGB(color.luminance > 0.18 ? 0 : 0xFFFFFF)), on: .rgb(color), .bold)
    }
  }

  private var accentHue: Int { theme == .universal ? 0x5FD7AF : 0x5FAFFF }

  /// Returns a style for coloured text, lightened or darkened until it is legible.
  private func tint(_ rgb: Int) -> Style {
    let range = ground.legibleLuminance
    switch depth {
    case .none: return text
    case .basic:
      // Plain blue is lost on black, and green, yellow and cyan on white. Bold blue is bright enough for both.
      if ground == .unknown, [4, 6].contains(RGB(rgb).basicIndex) { return Style(.indexed(4), .bold) }
      return RGB(rgb).basicIndex.flatMap { ground.basicStandIns[$0] }.map { Style(.indexed($0)) } ?? text
    case .indexed: return Style(.indexed(RGB(rgb).adjusted(into: range).paletteIndex(within: range)))
    case .full: return Style(.rgb(RGB(rgb).adjusted(into: range)))
    }
  }

  private mutating func chooseGreys() {
    func grey(_ level: Int) -> Color { .rgb(RGB(0x010101 * level)) }
    secondary = Style(grey(ground.greys.secondary))
    faint = Style(grey(theme == .universal ? 0x6C : ground.greys.faint))
    let grounds: [Theme: [Int]] = [
      .dark: [0x12, 0x1C, 0x30], .universal: [0x30, 0x26, 0x3A], .light: [0xFF, 0xEE, 0xDA],
    ]
    guard let backs = grounds[theme]?.map(grey) else { return }
    text = Style(grey(ground == .light ? 0x1C : 0xE4))
    let styles = backs.map { Style(text.foreground, on: $0) }
    base = styles[0]
    surface = styles[1]
    field = styles[2]
  }
}
