package enum Color: Hashable, Sendable {
  /// The terminal's default colour.
  case standard
  /// An entry of the terminal's palette.
  case indexed(Int)
  case rgb(RGB)

  /// The colour's value. It is nil for the default colour and the first 16, which each terminal chooses for itself.
  package var rgb: RGB? {
    switch self {
    case .rgb(let color): color
    case .indexed(let index) where index >= 16: RGB.palette[index - 16]
    case .indexed, .standard: nil
    }
  }
}

/// How many colours a terminal shows.
package enum ColorDepth: CaseIterable, Sendable {
  case none, basic, indexed, full

  init(colors: Int) {
    switch colors {
    case ..<8: self = .none
    case ..<256: self = .basic
    case ..<(1 << 24): self = .indexed
    default: self = .full
    }
  }
}

package struct Style: Hashable, Sendable {
  package struct Attributes: OptionSet, Hashable, Sendable {
    package static let bold: Attributes = Attributes(rawValue: 1)
    package static let dim: Attributes = Attributes(rawValue: 2)
    package static let reverse: Attributes = Attributes(rawValue: 4)
    package static let underline: Attributes = Attributes(rawValue: 8)
    package static let struck: Attributes = Attributes(rawValue: 16)
    package static let italic: Attributes = Attributes(rawValue: 32)

    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }
  }

  package var foreground: Color
  /// The background colour. Nil keeps the background that the cell already has.
  package var background: Color?
  package var attributes: Attributes
  package var link: Hyperlink?

  package init(_ foreground: Color = .standard, on background: Color? = nil, _ attributes: Attributes = []) {
    self.foreground = foreground
    self.background = background
    self.attributes = attributes
  }

  package func adding(_ more: Attributes) -> Style {
    var style = self
    style.attributes.formUnion(more)
    return style
  }

  package var bold: Style { adding(.bold) }
}
