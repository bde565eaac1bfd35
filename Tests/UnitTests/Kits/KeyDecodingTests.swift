import TerminalKit
import Testing

struct KeyDecodingTests {
  /// `^` stands for the escape character.
  private static let sequences: [(String, [Input])] = [
    ("^\t", [.key(.backTab)]), ("^[[A", []), ("^[[E", []), ("^OP", []), ("^[15~", []), ("^[M !!", []),
    ("^^[D", [.key(.wordLeft)]), ("^^OC", [.key(.wordRight)]), ("^^[A", [.key(.up)]), ("^^[3~", [.key(.delete)]),
    ("^^[11~", []), ("^Od", [.key(.wordLeft)]), ("^Oc", [.key(.wordRight)]), ("^[a", [.key(.up)]),
    ("^[7$", [.key(.home)]), ("^[23$", []), ("^OM", [.key(.enter)]), ("^é", [.key(.alt("é"))]),
    ("^\u{2}", [.key(.alt(.control("b")))]), ("^^[I", [.key(.escape), .focusGained]),
    ("^^[200~q^[201~", [.key(.escape), .paste("q")]), ("^^q", [.key(.escape), .key(.alt("q"))]),
  ]

  @Test(arguments: sequences) func aSequenceIsItsKeyOrNothingAndNeverALetter(text: String, expected: [Input]) {
    let bytes = Array((text.replacing("^", with: "\u{1B}") + "z").utf8)
    for cut in 0...bytes.count {
      var decoder = InputDecoder()
      #expect(decoder.decode(Array(bytes[..<cut])) + decoder.decode(Array(bytes[cut...])) == expected + [.key("z")])
    }
  }

  @Test func twoEscapesAloneAreTwoKeys() {
    var decoder = InputDecoder()
    #expect(decoder.decode([0x1B, 0x1B]) + decoder.flush() == [.key(.escape), .key(.escape)])
  }
}
