import Glibc
import TerminalKit
import TestSupport
import Testing
import TransitDomain

@testable import TransitBoard
@testable import TransitPresentation

/// Draws every golden scene in every theme, and measures each cell that holds a letter or a digit.
struct ContrastTests {
  private static let backgrounds: [Int] = [0x000000, 0x16161E, 0x002B36, 0x777777, 0xFDF6E3, 0xFFFFFF]
  private static let lists: Set<String> = [
    "table", "palette", "filter", "settings", "completed", "inbox", "log", "diff", "form-status", "board-one-line",
  ]

  private static var knownPalettes: [(palette: Palette, terminal: RGB)] {
    [ColorDepth.indexed, .full].flatMap { depth in
      let painted = [Theme.dark, .light, .universal].map { (Palette(theme: $0, depth: depth), RGB(0)) }
      return painted + backgrounds.map { (Palette(theme: .system, depth: depth, background: RGB($0)), RGB($0)) }
    }
  }

  @Test(arguments: GoldenScreenTests.scenes) func textIsLegibleAndListsHaveABar(scene: GoldenScreenTests.Scene) throws {
    let box = try Sandbox { noon }
    if scene.hasTasks { try GoldenScreenTests.fill(box) }
    var board = BoardDriver(box, width: 100, height: 26)
    try scene.play(&board)
    for (palette, terminal) in Self.knownPalettes {
      let grid = board.grid(in: palette)
      for style in textStyles(in: grid, palette) {
        // The terminal's own text colour is the user's choice.
        guard let front = shown(style.foreground, palette) else { continue }
        let back = style.background.flatMap { shown($0, palette) } ?? terminal
        #expect(contrast(front, back) >= 4.5, "\(style) in \(palette.theme) on \(String(terminal.value, radix: 16))")
      }
      guard Self.lists.contains(scene.name) else { continue }
      let bar = try #require(palette.selected(palette.base).background)
      #expect(contrast(try #require(bar.rgb), palette.base.background?.rgb ?? terminal) >= 1.15)
      #expect(hasBar(grid) { $0.background == bar })
    }
    for depth in ColorDepth.allCases {
      let palette = Palette(theme: .system, depth: depth)
      let grid = board.grid(in: palette)
      let unpainted = textStyles(in: grid, palette).filter { $0.background?.rgb == nil }
      for style in unpainted {
        guard let front = paletteEntry(style.foreground) ?? style.foreground.rgb else { continue }
        for terminal in [RGB(0), RGB(0xFFFFFF)] {
          #expect(contrast(front, terminal) >= (depth == .full ? 4 : 3.5), "\(style) in \(depth)")
        }
      }
      // The first 16 colours are the user's, and some of them cannot be read on white.
      if depth == .indexed || depth == .full {
        #expect(!unpainted.contains { style in (0..<16).contains { style.foreground == .indexed($0) } })
      }
      if Self.lists.contains(scene.name) { #expect(hasBar(grid) { $0.attributes.contains(.reverse) }) }
    }
  }

  @Test func anyProjectColourIsLegible() throws {
    let odd = try ["#101010", "#FFFFFF", "#0000FF", "#808080"].map(ProjectColor.init(reading:))
    for (palette, terminal) in Self.knownPalettes {
      for color in ProjectColor.palette + odd {
        let front = try #require(shown(palette.project(color).foreground, palette))
        #expect(contrast(front, palette.base.background?.rgb ?? terminal) >= 4.5)
      }
    }
  }

  private func paletteEntry(_ color: Color) -> RGB? {
    guard case .indexed(let index) = color, index >= 16 else { return nil }
    return RGB.palette[index - 16]
  }

  private func textStyles(in grid: Grid, _ palette: Palette) -> Set<Style> {
    let cells = grid.rows.joined().filter { $0.glyph?.text.contains { $0.isLetter || $0.isNumber } == true }
    return Set(cells.map(\.style)).subtracting([palette.backdrop])
  }

  /// Whether some row has a pointer and at least seven cells in the bar's style. In a diff, it covers the line's number.
  private func hasBar(_ grid: Grid, isBar: (Style) -> Bool) -> Bool {
    grid.rows.contains { row in row.contains { $0.glyph?.text == "▸" } && row.count { isBar($0.style) } >= 7 }
  }

  /// A terminal with 256 colours shows the nearest one that it has.
  private func shown(_ color: Color, _ palette: Palette) -> RGB? {
    guard case .rgb(let wanted) = color, palette.depth == .indexed else { return color.rgb }
    return RGB.palette[wanted.paletteIndex() - 16]
  }

  private func contrast(_ one: RGB, _ other: RGB) -> Double {
    func luminance(_ color: RGB) -> Double {
      let levels = [color.red, color.green, color.blue].map { Double($0) / 255 }
      let linear = levels.map { $0 <= 0.04045 ? $0 / 12.92 : pow(($0 + 0.055) / 1.055, 2.4) }
      return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    }
    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))
  }
}
