import Glibc

/// A colour in sRGB, and its place among the 256 that terminals share.
package struct RGB: Hashable, Sendable {
  package let value: Int

  package init(_ value: Int) { self.value = value }
  package init(red: Int, green: Int, blue: Int) { value = red << 16 | green << 8 | blue }

  package var red: Int { value >> 16 & 255 }
  package var green: Int { value >> 8 & 255 }
  package var blue: Int { value & 255 }

  /// Relative luminance from 0 to 1, as WCAG defines it.
  package var luminance: Double {
    0.2126 * Self.linearLevels[red] + 0.7152 * Self.linearLevels[green] + 0.0722 * Self.linearLevels[blue]
  }

  private static let linearLevels: [Double] = (0...255).map { channel in
    let level = Double(channel) / 255
    return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)
  }

  /// Entries 16 to 255, which unlike the first 16 are the same on every terminal.
  package static let palette: [RGB] = {
    let levels = [0, 95, 135, 175, 215, 255]
    let cube = (0..<216).map { RGB(red: levels[$0 / 36], green: levels[$0 / 6 % 6], blue: levels[$0 % 6]) }
    return cube + (0..<24).map { RGB(0x010101 * (8 + 10 * $0)) }
  }()

  private static let luminances: [Double] = palette.map(\.luminance)

  /// The closest of `palette` whose luminance is in `range`, as a terminal's colour number.
  package func paletteIndex(within range: ClosedRange<Double> = 0...2) -> Int {
    var best = (index: 0, distance: Int.max)
    for (index, other) in Self.palette.enumerated() where range.contains(Self.luminances[index]) {
      let r = red - other.red
      let g = green - other.green
      let b = blue - other.blue
      // A shift of hue shows more than a shift of brightness.
      let hue = (r - g) * (r - g) + (g - b) * (g - b) + (b - r) * (b - r)
      let distance = r * r + g * g + b * b + hue
      if distance < best.distance { best = (index, distance) }
    }
    return best.index + 16
  }

  /// The closest of the six basic hues, or nil for a grey.
  package var basicIndex: Int? {
    let low = min(red, green, blue)
    let high = max(red, green, blue)
    guard high - low > 40 else { return nil }
    let middle = (low + high) / 2
    return (red > middle ? 1 : 0) | (green > middle ? 2 : 0) | (blue > middle ? 4 : 0)
  }

  package func mixed(with other: RGB, percent: Int) -> RGB {
    func mix(_ own: Int, _ theirs: Int) -> Int { own + (theirs - own) * percent / 100 }
    return RGB(red: mix(red, other.red), green: mix(green, other.green), blue: mix(blue, other.blue))
  }

  /// The same hue, darkened or lightened until its luminance is in `range`.
  package func adjusted(into range: ClosedRange<Double>) -> RGB {
    let isTooLight = luminance > range.upperBound
    let low = min(red, green, blue)
    let high = max(red, green, blue)
    func step(_ percent: Int) -> RGB {
      func mix(_ channel: Int) -> Int {
        guard isTooLight else { return channel + (255 - channel) * percent / 100 }
        // White is removed first. That keeps the colour vivid, where plain darkening would make it muddy.
        let pure = high - low > 40 ? (channel - low) * high / (high - low) : channel
        return (channel + (pure - channel) * min(100, percent * 4) / 100) * (100 - percent) / 100
      }
      return RGB(red: mix(red), green: mix(green), blue: mix(blue))
    }
    return stride(from: 0, through: 100, by: 2).lazy.map(step).first { range.contains($0.luminance) } ?? self
  }
}
