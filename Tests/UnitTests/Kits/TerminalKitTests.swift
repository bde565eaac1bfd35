import TerminalKit
import Testing
import TransitDomain
import TransitPresentation

struct TerminalKitTests {
  @Test func inputDecodesTheSameHoweverItIsSplit() {
    let bytes = Array(
      "aé写\u{1B}[A\u{1B}OB\u{1B}[1;5C\u{1B}[Z\u{1B}[<0;5;7M\u{1B}[200~q\r\u{1B}[Ax\u{1B}[201~\u{1B}b\u{1B}q\u{13}\u{1B}]11;rgb:ffff/8080/0000\u{1B}\\"
        .utf8)
    let expected: [Input] = [
      .key("a"), .key("é"), .key("写"), .key(.up), .key(.down), .key(.wordRight), .key(.backTab),
      .mouse(.press, Point(x: 4, y: 6)),
      .paste("q\n\u{1B}[Ax"), .key(.alt("b")), .key(.alt("q")), .key(.control("s")),
      .background(RGB(0xFF8000)),
    ]
    for cut in 0...bytes.count {
      var decoder = InputDecoder()
      #expect(decoder.decode(Array(bytes[..<cut])) + decoder.decode(Array(bytes[cut...])) == expected)
    }
  }

  @Test func aLoneEscapeActsWithoutLag() throws {
    var decoder = InputDecoder()
    #expect(decoder.decode([0x1B]).isEmpty)
    #expect(try #require(decoder.flushTimeout) <= .milliseconds(25))
    #expect(decoder.flush() == [.key(.escape)])
  }

  @Test(arguments: [
    ("写作业", 6), ("🚀", 2), ("👨‍👩‍👧‍👦", 2), ("👍🏽", 2), ("❤️", 1), ("e\u{301}", 1), ("🇩🇪", 2), ("\u{1B}[m", 3), ("\u{301}", 1),
  ])
  func clustersHaveAWidthThatTerminalsAgreeOn(text: String, width: Int) { #expect(text.displayWidth == width) }

  @Test func aNonJoinerIsKept() {
    let name = "می\u{200C}خواهم"
    var grid = Grid(width: 7, height: 1)
    grid.draw(Line(name), in: grid.bounds)
    #expect(grid.lines[0].unicodeScalars.elementsEqual(name.unicodeScalars))
  }

  @Test func textIsWrappedAndCutByCells() {
    #expect("one two three four five".wrapped(to: 9, limit: 2) == ["one two", "three fo…"])
    #expect("写作业写作业".wrapped(to: 5) == ["写作", "业写", "作业"])
    #expect("a\n\nb".wrapped(to: 9) == ["a", "", "b"])
    #expect("写作业".truncated(to: 4) == "写…")
    #expect("abc".truncated(to: 3) == "abc")
    var grid = Grid(width: 5, height: 1)
    grid.draw(Line("写作业"), in: grid.bounds)
    grid.draw(Line("x"), in: grid.bounds.inset(left: 1))
    #expect(grid.lines == [" x作 "])
  }

  @Test func fieldsEditByGraphemeWithReadlineKeys() {
    func edited(_ text: String, _ keys: Key..., multiline: Bool = false) -> String {
      var field = TextField(text, multiline: multiline)
      for key in keys { field.receive(key) }
      return field.text
    }
    #expect(edited("тест👨‍👩‍👧", .left, .backspace) == "тес👨‍👩‍👧")
    #expect(edited("", "👨", "\u{200D}", "👩", .backspace) == "")
    #expect(edited("one two-three", .control("w")) == "one ")
    #expect(
      edited("one two three", .alt("b"), .alt("b"), .control("k"), .control("a"), .control("y"), .control("e"), "!")
        == "two threeone !")
    #expect(edited("one two", .wordLeft, .control("u")) == "two")
    #expect(edited("long line\nab", .up, "|", .down, .enter, multiline: true) == "lo|ng line\nab\n")
  }

  @Test func pickersJumpByTyping() {
    var picker = Picker(["Alpha", "Oak", "Orbit", "Rune"])
    #expect((["o", "r", "a", "o", "o"] as [Key]).map { picker.receive($0) ? picker.index : -1 } == [1, 2, 0, 1, 2])
  }

  /// With xterm's own colours, where bold text takes the bright ones.
  @Test(arguments: Theme.allCases, [0x000000, 0xFFFFFF]) func everyThemeIsLegibleInEightColours(
    theme: Theme, terminal: Int
  ) {
    let plain = [0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5]
    let bright = [0x000000, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF]
    func luminance(_ color: Color?, among colors: [Int], else standard: Int) -> Double {
      guard case .indexed(let index) = color else { return RGB(standard).luminance + 0.05 }
      return RGB(colors[index]).luminance + 0.05
    }
    let palette = Palette(theme: theme, depth: .basic)
    var styles = [
      palette.text, palette.secondary, palette.accent, palette.warning, palette.attention, palette.selection,
    ]
    styles += [palette.danger] + Status.allCases.map(palette.status)
    styles += ProjectColor.palette.flatMap { [palette.project($0), palette.badge($0.rgb)] }
    for style in styles {
      let front = luminance(
        style.foreground, among: style.attributes.contains(.bold) ? bright : plain, else: terminal ^ 0xFFFFFF)
      let back = luminance(style.background ?? palette.base.background, among: plain, else: terminal)
      #expect(max(front, back) / min(front, back) >= 3, "\(style)")
    }
  }

  @Test func textGoesToTheClipboardInBase64() {
    #expect(["", "f", "fo", "foo", "é?>"].map(\.base64) == ["", "Zg==", "Zm8=", "Zm9v", "w6k/Pg=="])
  }
}
