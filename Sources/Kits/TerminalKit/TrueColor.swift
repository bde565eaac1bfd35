import CNcurses
import Glibc
import SystemKit

/// Makes ncurses write 24-bit colours on a terminal whose terminfo entry does not promise them.
///
/// ncurses takes a compiled entry in the variable `TERMINFO`. This copies the terminal's own entry, changes its colours, and
/// compiles it in the format that term(5) describes.
enum TrueColor {
  static let entryName: String = "transit-true-color"

  /// Parts of the names of terminals that always have it.
  private static let families: [String] = [
    "direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot", "contour",
  ]

  static func isOffered(by terminal: String) -> Bool {
    let isInTmux = Environment["TMUX"] != nil
    // GNU screen passes COLORTERM on, and cannot show the colours.
    guard isInTmux || Environment["STY"] == nil else { return false }
    if ["truecolor", "24bit"].contains(Environment["COLORTERM"]) || families.contains(where: terminal.contains) {
      return true
    }
    // If tmux does not answer, the 256 colours will do.
    let features =
      isInTmux
      ? try? ChildProcess(["tmux", "display-message", "-p", "#{client_termfeatures}"]).run(timeout: .seconds(1)) : nil
    return features.map { String(decoding: $0.output, as: UTF8.self).contains("RGB") } ?? false
  }

  /// Runs `body` while ncurses can load `entryName`. Afterwards, programs that Transit starts get the user's own variables.
  /// Precondition: the terminal's own entry is loaded.
  static func withEntry<Value>(_ body: () -> Value) -> Value {
    let own = Environment["TERMINFO"]
    setenv(
      "TERMINFO", "hex:" + compiledEntry().map { String($0 >> 4, radix: 16) + String($0 & 15, radix: 16) }.joined(), 1)
    defer { _ = own.map { setenv("TERMINFO", $0, 1) } ?? unsetenv("TERMINFO") }
    return body()
  }

  private static func compiledEntry() -> [UInt8] {
    let flags = names(flag_name).map { UInt8($0 != "ccc" && tigetflag($0) > 0 ? 1 : 0) }
    let numbers = names(number_name).map { ["colors": 1 << 24, "pairs": 1 << 16][$0] ?? max(-1, Int(tigetnum($0))) }
    let changed: [String: [UInt8]?] = [
      "setaf": setColor(plain: 3, bright: 9), "setab": setColor(plain: 4, bright: 10), "initc": nil, "oc": nil,
    ]
    let strings = table(of: names(string_name).map { changed[$0] ?? string($0) })
    let name = Array(entryName.utf8) + [0]
    let header = bytes(
      [0o1036, name.count, flags.count, numbers.count, strings.offsets.count, strings.text.count], size: 2)
    let standard = padded(
      padded(header + name + flags) + bytes(numbers, size: 4) + bytes(strings.offsets, size: 2) + strings.text)

    let extraNames = ["rmxx", "smxx"].filter { string($0) != nil }
    let values = table(of: extraNames.map(string))
    let labels = table(of: (["RGB"] + extraNames).map { Array($0.utf8) })
    let offsets = values.offsets + labels.offsets
    let counts = bytes([1, 0, extraNames.count, offsets.count, values.text.count + labels.text.count], size: 2)
    return standard + padded(counts + [1]) + bytes(offsets, size: 2) + values.text + labels.text
  }

  /// A colour below 256 is one of the palette's, and any other is red, green and blue.
  private static func setColor(plain: Int, bright: Int) -> [UInt8] {
    let palette = "%p1%{8}%<%t\(plain)%p1%d%e%p1%{16}%<%t\(bright)%p1%{8}%-%d%e%p1%{256}%<%t\(plain)8;5;%p1%d"
    let direct = "\(plain)8;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d"
    return Array("\u{1B}[%?\(palette)%e\(direct)%;m".utf8)
  }

  private static func names(_ name: (Int32) -> UnsafePointer<CChar>?) -> [String] {
    var names: [String] = []
    while let next = name(Int32(names.count)) { names.append(String(cString: next)) }
    return names
  }

  private static func string(_ name: String) -> [UInt8]? {
    stored_capability(name).map { UnsafeBufferPointer(start: $0, count: strlen($0)).map(UInt8.init(bitPattern:)) }
  }

  private static func table(of strings: [[UInt8]?]) -> (offsets: [Int], text: [UInt8]) {
    strings.reduce(into: ([], [])) { table, string in
      table.offsets.append(string == nil ? -1 : table.text.count)
      table.text += string.map { $0 + [0] } ?? []
    }
  }

  private static func bytes(_ numbers: [Int], size: Int) -> [UInt8] {
    numbers.flatMap { number in (0..<size).map { UInt8(truncatingIfNeeded: number >> (8 * $0)) } }
  }

  private static func padded(_ bytes: [UInt8]) -> [UInt8] { bytes.count.isMultiple(of: 2) ? bytes : bytes + [0] }
}
