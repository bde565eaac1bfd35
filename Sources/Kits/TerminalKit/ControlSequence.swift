/// What the sequences that start with `ESC [` or `ESC O` mean.
enum ControlSequence {
  private static let keypad: [Int: Key] = [1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end]

  /// Decodes a sequence. Returns nil for one that Transit does not use.
  /// - Parameter introducer: The character after the escape.
  static func input(introducer: Unicode.Scalar, parameters: String, final: Unicode.Scalar) -> Input? {
    let numbers = parameters.split { $0 == ";" || $0 == "<" }.compactMap { Int($0) }
    if parameters.hasPrefix("<") { return mouse(numbers, isRelease: final == "m") }
    if final == "I", introducer == "[" { return .focusGained }
    return key(numbers, final: final, isKeypad: introducer == "O").map(Input.key)
  }

  /// Reads the answer `11;rgb:1616/1616/1e1e`.
  static func backgroundColor(_ text: String) -> RGB? {
    guard text.hasPrefix("11;rgb:") else { return nil }
    let channels = text.dropFirst(7).split(separator: "/").compactMap {
      UInt8(($0 + $0).prefix(2), radix: 16).map(Int.init)
    }
    return channels.count == 3 ? RGB(red: channels[0], green: channels[1], blue: channels[2]) : nil
  }

  private static func mouse(_ numbers: [Int], isRelease: Bool) -> Input? {
    guard numbers.count == 3, numbers.allSatisfy({ (0..<100_000).contains($0) }) else { return nil }
    let kinds: [Int: Input.Mouse] = [0: isRelease ? .release : .press, 32: .drag, 64: .wheelUp, 65: .wheelDown]
    // The bits in between say which modifier keys were down.
    return kinds[numbers[0] & ~28].map { .mouse($0, Point(x: numbers[1] - 1, y: numbers[2] - 1)) }
  }

  /// rxvt spells an arrow with Shift or Control in lower case, and ends other such keys in `$`, `^` or `@`.
  private static func key(_ numbers: [Int], final: Unicode.Scalar, isKeypad: Bool) -> Key? {
    let byWord = numbers.count == 2 && numbers[1] > 2
    return switch final {
    case "~", "$", "^", "@": numbers.first.flatMap { keypad[$0] }
    case "A": .up
    case "B": .down
    case "C": byWord ? .wordRight : .right
    case "D": byWord ? .wordLeft : .left
    case "a" where numbers.isEmpty: .up
    case "b" where numbers.isEmpty: .down
    case "c" where numbers.isEmpty: isKeypad ? .wordRight : .right
    case "d" where numbers.isEmpty: isKeypad ? .wordLeft : .left
    case "H": .home
    case "F": .end
    case "Z": .backTab
    case "M" where isKeypad: .enter
    default: nil
    }
  }
}
