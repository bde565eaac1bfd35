import TerminalKit

/// A known background colour, on a terminal with 256 colours or more. It works out which colours can be read on it.
struct Ground: Equatable, Sendable {
  /// The contrast that WCAG asks of ordinary text.
  private static let contrast: Double = 4.5

  let color: RGB
  private let isExact: Bool

  init(_ color: RGB, depth: ColorDepth) {
    self.color = color
    isExact = depth == .full
  }

  /// Whether black stands out more on it than white does.
  var isLight: Bool { color.luminance > 0.179 }

  /// Returns the colour that the terminal shows when it is asked for `wanted`, as another background.
  func painted(_ wanted: RGB) -> Ground {
    Ground(isExact ? wanted : RGB.palette[wanted.paletteIndex() - 16], depth: isExact ? .full : .indexed)
  }

  /// Returns this background with some of another colour mixed in.
  func tinted(with rgb: Int, percent: Int) -> Ground { painted(color.mixed(with: RGB(rgb), percent: percent)) }

  /// Returns a colour for text, lightened or darkened only as far as it takes to be legible here.
  func legible(_ wanted: RGB) -> Color {
    let own = color.luminance + 0.05
    let range = isLight ? 0...(own / Self.contrast - 0.05) : (own * Self.contrast - 0.05)...2
    let adjusted = wanted.adjusted(into: range)
    return isExact ? .rgb(adjusted) : .indexed(adjusted.paletteIndex(within: range))
  }

  /// Returns a colour for text that can be read on both black and white. Of 256 colours, few are near enough to the middle,
  /// so the range is wider there.
  static func legibleOnAny(_ wanted: RGB, depth: ColorDepth) -> Color {
    let middle = wanted.adjusted(into: 0.175...0.21)
    return depth == .full ? .rgb(middle) : .indexed(middle.paletteIndex(within: 0.14...0.245))
  }

  /// Returns a style on this background, with its text colour made legible.
  func carrying(_ style: Style) -> Style {
    var result = style
    result.foreground = legible(style.foreground.rgb ?? RGB(isLight ? 0x1C1C1C : 0xE4E4E4))
    result.background = .rgb(color)
    result.attributes.remove(.dim)
    return result
  }
}
