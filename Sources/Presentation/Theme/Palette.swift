import TerminalKit
import TransitDomain

/// The styles of a theme, adapted to one terminal. Every style that Transit shows comes from here.
///
/// Where the background is known, each text colour is adjusted until it has a contrast of 4.5:1. Where it is not, each
/// colour gets a middle brightness that can be read on both black and white.
package struct Palette: Equatable, Sendable {
  private static let warningHue: Int = 0xFF8700

  package let theme: Theme
  let depth: ColorDepth
  /// The screen's background. It is nil if it is unknown, or if the terminal has fewer than 256 colours.
  private(set) var ground: Ground?
  /// The background of a text field, which is the one that gives text the least contrast.
  private var fieldGround: Ground?

  /// Plain text on the background.
  package private(set) var base: Style = Style(on: .standard)
  /// Plain text on a panel.
  package private(set) var surface: Style = Style(on: .standard)
  /// Plain text in a text field.
  package private(set) var field: Style = Style()
  package private(set) var text: Style = Style()
  package private(set) var secondary: Style = Style(.standard, .dim)
  /// The style of dividing lines and of the bars beside form fields. It is too faint for words.
  package private(set) var faint: Style = Style(.standard, .dim)
  package private(set) var accent: Style = Style()
  package private(set) var warning: Style = Style()
  package private(set) var danger: Style = Style()
  package private(set) var success: Style = Style()

  /// - Parameter background: The terminal's background colour, if the terminal has reported it.
  package init(theme: Theme, depth: ColorDepth, background: RGB? = nil) {
    self.theme = theme
    self.depth = depth
    if hasManyColors, let greys = theme.backgroundGreys {
      paint(greys)
    } else if hasManyColors, let background {
      follow(Ground(background, depth: depth))
    } else if depth == .basic, theme != .system {
      paintInEightColors()
    }
    accent = tint(accentHue)
    warning = tint(Self.warningHue)
    danger = tint(0xFF5F5F)
    success = tint(0x5FD75F)
  }

  var hasManyColors: Bool { depth == .indexed || depth == .full }
  private var accentHue: Int { theme == .universal ? 0x5FD7AF : 0x5FAFFF }

  package func project(_ color: ProjectColor) -> Style { tint(color.rgb) }

  /// Returns a project's colour for the border of a card that is not selected.
  package func quiet(_ color: ProjectColor) -> Style {
    // Many terminals dim by darkening, which makes a line stronger on a light background.
    project(color).adding(ground?.isLight == true ? [] : .dim)
  }

  package var code: Style { tint(0x5FD7D7) }
  /// The style of a badge on something that needs the user.
  package var attention: Style { badge(Self.warningHue) }
  /// The style of the chosen one among several options.
  package var selection: Style { accent.adding([.reverse, .bold]) }

  package func status(_ status: Status) -> Style {
    switch status {
    case .idea, .planning, .spec: text
    case .readyForImplementation, .readyForReview: warning
    case .inProgress: accent
    case .done: success
    case .abandoned: secondary
    }
  }

  package func link(_ link: Hyperlink) -> Style {
    var style = accent.adding(.underline)
    style.link = link
    return style
  }

  /// The style of everything behind a panel.
  package var backdrop: Style {
    guard ground != nil else {
      // Many terminals dim by darkening, which makes text stronger on a light background. Grey recedes on both.
      return hasManyColors ? Style(.indexed(8), on: .standard) : Style(faint.foreground, on: base.background, .dim)
    }
    return Style(faint.foreground, on: base.background)
  }

  /// Whether a panel needs an empty margin, because no grey is certain to look faint on this terminal.
  package var isBackdropStrong: Bool { ground == nil }

  /// Returns how a style looks on the selection bar. Where the background is unknown, the bar is in reverse video.
  package func selected(_ style: Style) -> Style {
    guard let bar = ground?.tinted(with: accentHue, percent: 38) else {
      // A badge has a text colour and a background of its own, and keeps both.
      if style.background?.rgb != nil, style.foreground.rgb != nil, !style.attributes.contains(.reverse) {
        return style
      }
      return Style(text.foreground, on: base.background, style.attributes.subtracting(.dim).union(.reverse))
    }
    let isOnPlain = [base, surface, field].contains { $0.background == style.background }
    return isOnPlain && !style.attributes.contains(.reverse) ? bar.carrying(style) : style
  }

  /// Returns the screen's background with some of a hue mixed in, or nil if the background is unknown.
  package func background(tintedWith rgb: Int, percent: Int) -> RGB? {
    ground?.tinted(with: rgb, percent: percent).color
  }

  /// Returns a style on another background, with its text colour adjusted to a contrast of 4.5:1.
  package func legible(_ style: Style, on background: RGB) -> Style {
    Ground(background, depth: depth).painted(background).carrying(style)
  }

  /// Returns a style for black or white text on a block of colour.
  package func badge(_ rgb: Int) -> Style {
    let color = RGB(rgb)
    switch depth {
    case .none: return Style(.standard, .reverse)
    case .basic:
      return Style(.indexed([1, 4, 5].contains(color.basicIndex) ? 7 : 0), on: .indexed(color.basicIndex ?? 7))
    case .indexed, .full: return legible(Style(.rgb(RGB(color.luminance > 0.179 ? 0 : 0xFFFFFF)), .bold), on: color)
    }
  }

  /// Returns a style for text in a hue, in the nearest colour that is legible on this terminal.
  func tint(_ rgb: Int) -> Style {
    if let fieldGround { return Style(fieldGround.legible(RGB(rgb))) }
    guard depth != .none, let hue = RGB(rgb).basicIndex else { return text }
    return hasManyColors ? Style(Ground.legibleOnAny(RGB(rgb), depth: depth)) : basicTint(hue)
  }

  /// With eight colours, plain blue is lost on black, and green, yellow and cyan on white. Each is replaced or dropped.
  private func basicTint(_ hue: Int) -> Style {
    let standIns: [Int: Int] =
      switch theme {
      case .dark, .universal: [1: 1, 2: 2, 3: 3, 4: 6, 5: 5, 6: 6]
      case .light: [1: 1, 4: 4, 5: 5, 6: 4]
      case .system: [1: 1, 5: 5]
      }
    if theme == .system, hue == 4 || hue == 6 { return Style(.indexed(4), .bold) }
    return standIns[hue].map { Style(.indexed($0)) } ?? text
  }

  /// Keeps the terminal's own background and text colour.
  private mutating func follow(_ background: Ground) {
    let fieldGround = background.tinted(with: background.isLight ? 0 : 0xFFFFFF, percent: 8)
    // On a middle grey, a field could need the opposite text colour, so it gets no background of its own.
    let hasField = fieldGround.isLight == background.isLight
    chooseGreys(on: background, field: hasField ? fieldGround : background)
    if hasField { field = Style(on: .rgb(fieldGround.color)) }
  }

  private mutating func paint(_ greys: (screen: Int, panel: Int, field: Int)) {
    func ground(_ level: Int) -> Ground { Ground(RGB(0x010101 * level), depth: depth) }
    chooseGreys(on: ground(greys.screen), field: ground(greys.field))
    base = ground(greys.screen).carrying(Style())
    surface = ground(greys.panel).carrying(Style())
    field = ground(greys.field).carrying(Style())
    text = Style(base.foreground)
  }

  private mutating func chooseGreys(on screen: Ground, field: Ground) {
    ground = screen
    fieldGround = field
    secondary = Style(field.legible(RGB(screen.isLight ? 0x626262 : 0xA8A8A8)))
    faint = Style(.rgb(screen.tinted(with: screen.isLight ? 0 : 0xFFFFFF, percent: 28).color))
  }

  private mutating func paintInEightColors() {
    let front = Color.indexed(theme == .light ? 0 : 7)
    base = Style(front, on: .indexed(theme == .light ? 7 : 0))
    surface = base
    text = Style(front)
    field = text
    secondary = text
    faint = text.adding(.dim)
  }
}
