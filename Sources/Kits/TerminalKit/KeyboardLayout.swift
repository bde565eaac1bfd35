/// Tells which key of a US keyboard a character came from, so that commands work under other layouts.
package struct KeyboardLayout: Sendable {
  private static let cyrillic: [Character: Character] = pairs(
    "йцукенгшщзхъфывапролджэячсмитьбюёіїєўЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁІЇЄЎ",
    "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'oQWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>~S}\"O")
  private static let greek: [Character: Character] = pairs(
    "ςερτυθιοπασδφγηξκλζχψωβνμΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "wertyuiopasdfghjklzxcvbnmERTYUIOPASDFGHJKLZXCVBNM")

  /// The layout that the last letter came from. It is remembered because a layout also moves ASCII punctuation.
  private var movedSigns: [Character: Character] = [:]

  package init() {}

  /// Returns the key at the same place on a US keyboard. Returns nil if the key is the same there, or is unknown.
  package mutating func usKey(for key: Key) -> Key? {
    guard case .character(let character) = key else { return nil }
    if let letter = Self.cyrillic[character] {
      movedSigns = [".": "/"]
      return .character(letter)
    }
    if let letter = Self.greek[character] {
      movedSigns = [";": "q"]
      return .character(letter)
    }
    if character.isASCII, character.isLetter { movedSigns = [:] }
    return (movedSigns[character] ?? Self.narrowed(character)).map(Key.character)
  }

  private static func narrowed(_ character: Character) -> Character? {
    guard let code = character.unicodeScalars.first?.value else { return nil }
    if code == 0x3000 { return " " }
    return (0xFF01...0xFF5E).contains(code) ? Character(Unicode.Scalar(UInt8(code - 0xFF01 + 0x21))) : nil
  }

  private static func pairs(_ typed: String, _ meant: String) -> [Character: Character] {
    Dictionary(uniqueKeysWithValues: zip(typed, meant))
  }
}
