import JSONKit
import Testing

struct JSONTests {
  @Test func valuesKeepOrderAndSpelling() throws {
    let text = #"{"z":[1,-2,1.50,1e99,123456789012345678901],"a":{"b":null,"c":true},"s":"é\n\"\\"}"#
    #expect(try JSON(parsing: text).text == text)
    #expect(try JSON(parsing: #""\ud83d\ude80\u00e9\/""#) == "🚀é/")
    #expect(try JSON(parsing: "\u{FEFF}\r\n[ 9223372036854775807 ]\r\n") == [.int(.max)])
  }

  @Test func controlCharactersAreEscaped() {
    #expect(JSON.string("\u{1B}[2J\u{7F}\u{9B}").text == #""\u001b[2J\u007f\u009b""#)
  }

  @Test(arguments: [
    "", "{", "[1,]", "{\"a\":1,}", "01", "1.", "-", "tru", "\"\\x\"", "\"\\ud83d\"", "\"a\nb\"", "{} {}", "{a:1}",
    "NaN",
  ])
  func malformedTextIsRefused(text: String) { #expect(throws: JSONSyntaxError.self) { try JSON(parsing: text) } }

  @Test func nestingStopsAtSixtyFour() throws {
    func nested(_ depth: Int) -> String { String(repeating: "[", count: depth) + String(repeating: "]", count: depth) }
    #expect(try JSON(parsing: nested(64)).text == nested(64))
    #expect(throws: JSONSyntaxError.self) { try JSON(parsing: nested(65)) }
  }

  /// Text is scanned eight bytes at a time, so each character is tried at each place among them.
  @Test func everyCharacterComesBackFromEveryPosition() throws {
    for scalar in (0...0xA1).map({ Unicode.Scalar(UInt8($0)) }) {
      for position in 0..<9 {
        let text = String(repeating: "a", count: position) + String(scalar) + "bbbbbbbbb"
        let bytes = JSON.string(text).bytes
        #expect(try JSON(parsing: bytes).string == text)
        #expect(!bytes.contains { $0 < 0x20 || $0 == 0x7F })
      }
    }
  }
}
