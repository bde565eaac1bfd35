/// Turns the bytes from a terminal into keys, pastes and mouse events, however the reads split them.
package struct InputDecoder {
  private static let escape: UInt8 = 0x1B
  private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
  /// More than any field takes, so that an oversized paste is refused there and not quietly cut to fit.
  private static let pasteLimit: Int = 2 << 20

  private var pending: [UInt8] = []
  private var paste: [UInt8]?

  package init() {}

  /// How long to wait for the rest of an unfinished sequence before calling `flush`.
  package var patience: Duration? {
    if paste != nil { return .seconds(3) }
    return pending.isEmpty ? nil : .milliseconds(pending.count == 1 && pending[0] == Self.escape ? 10 : 200)
  }

  package mutating func decode(_ bytes: [UInt8]) -> [Input] {
    var rest = (pending + bytes)[...]
    var inputs: [Input] = []
    while !rest.isEmpty {
      guard let used = paste == nil ? step(rest, into: &inputs) : continuePaste(rest, into: &inputs) else { break }
      rest = rest.dropFirst(used)
    }
    pending = Array(rest)
    return inputs
  }

  /// Ends what is unfinished: a lone escape is the Esc key, and a broken sequence is dropped.
  package mutating func flush() -> [Input] {
    defer { (pending, paste) = ([], nil) }
    if let paste { return [Self.pasted(paste + pending)] }
    return pending == [Self.escape] ? [.key(.escape)] : []
  }

  /// Decodes one item, and returns the bytes that it took, or nil if more are needed.
  private mutating func step(_ bytes: ArraySlice<UInt8>, into inputs: inout [Input]) -> Int? {
    let first = bytes[bytes.startIndex]
    if first == Self.escape { return escapeSequence(bytes, into: &inputs) }
    if first < 0x80 {
      if let key = Self.key(for: first) { inputs.append(.key(key)) }
      return 1
    }
    let length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 1
    guard bytes.prefix(length).dropFirst().allSatisfy({ $0 & 0xC0 == 0x80 }) else { return 1 }
    guard bytes.count >= length else { return nil }
    if let character = String(validating: bytes.prefix(length), as: UTF8.self)?.first {
      inputs.append(.key(.character(character)))
    }
    return length
  }

  private mutating func escapeSequence(_ bytes: ArraySlice<UInt8>, into inputs: inout [Input]) -> Int? {
    guard let second = bytes.dropFirst().first else { return nil }
    let body = bytes.dropFirst(2)
    switch Unicode.Scalar(second) {
    case "[", "O":
      let parameters = body.prefix(32).prefix { (0x20..<0x40).contains($0) }
      guard let final = body.dropFirst(parameters.count).first else { return nil }
      guard (0x40..<0x7F).contains(final) else { return 2 + parameters.count }
      let text = String(decoding: parameters, as: UTF8.self)
      if text == "200", final == UInt8(ascii: "~") { paste = [] }
      if let input = Self.controlSequence(text, final: Unicode.Scalar(final)) { inputs.append(input) }
      return 3 + parameters.count
    case "]":
      let text = body.prefix(64).prefix { $0 >= 0x20 }
      let ending = body.dropFirst(text.count).prefix(2)
      guard !ending.isEmpty, ending != [Self.escape] else { return nil }
      if let color = Self.backgroundColor(String(decoding: text, as: UTF8.self)) { inputs.append(.background(color)) }
      return 2 + text.count + (ending == [Self.escape, UInt8(ascii: "\\")] ? 2 : ending.first == 7 ? 1 : 0)
    case " "..."\u{7F}", "\r":
      if let key = Self.key(for: second) { inputs.append(.key(.alt(key))) }
      return 2
    default:
      inputs.append(.key(.escape))
      return 1
    }
  }

  private mutating func continuePaste(_ bytes: ArraySlice<UInt8>, into inputs: inout [Input]) -> Int? {
    if bytes.starts(with: Self.pasteEnd) {
      inputs.append(Self.pasted(paste ?? []))
      paste = nil
      return Self.pasteEnd.count
    }
    if Self.pasteEnd.starts(with: bytes) { return nil }
    let run = bytes.prefix(1 + bytes.dropFirst().prefix { $0 != Self.escape }.count)
    if paste?.count ?? 0 < Self.pasteLimit { paste?.append(contentsOf: run) }
    return run.count
  }

  private static func pasted(_ bytes: [UInt8]) -> Input {
    .paste(String(String(decoding: bytes, as: UTF8.self).map { $0 == "\r" || $0 == "\r\n" ? "\n" : $0 }))
  }

  private static func key(for byte: UInt8) -> Key? {
    switch byte {
    case 0x0A, 0x0D: .enter
    case 0x09: .tab
    case 0x08, 0x7F: .backspace
    case 1...26: .control(Character(Unicode.Scalar(byte + 96)))
    case 0x20...: .character(Character(Unicode.Scalar(byte)))
    default: nil
    }
  }

  private static func controlSequence(_ parameters: String, final: Unicode.Scalar) -> Input? {
    let numbers = parameters.split { $0 == ";" || $0 == "<" }.compactMap { Int($0) }
    if parameters.hasPrefix("<") {
      guard numbers.count == 3, numbers.allSatisfy({ (0..<100_000).contains($0) }) else { return nil }
      let kinds: [Int: Input.Mouse] = [0: final == "m" ? .release : .press, 32: .drag, 64: .wheelUp, 65: .wheelDown]
      // The bits in between say which modifier keys were down.
      return kinds[numbers[0] & ~28].map { .mouse($0, Point(x: numbers[1] - 1, y: numbers[2] - 1)) }
    }
    let byWord = numbers.count == 2 && numbers[1] > 2
    let keypad: [Int: Key] = [1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end]
    let letters: [Unicode.Scalar: Key] = [
      "A": .up, "B": .down, "C": byWord ? .wordRight : .right, "D": byWord ? .wordLeft : .left, "H": .home, "F": .end,
      "Z": .backTab,
    ]
    if final == "I" { return .focusGained }
    return (final == "~" ? numbers.first.flatMap { keypad[$0] } : letters[final]).map(Input.key)
  }

  /// Reads `11;rgb:1616/1616/1e1e`.
  private static func backgroundColor(_ text: String) -> RGB? {
    guard text.hasPrefix("11;rgb:") else { return nil }
    let channels = text.dropFirst(7).split(separator: "/").compactMap {
      UInt8(($0 + $0).prefix(2), radix: 16).map(Int.init)
    }
    return channels.count == 3 ? RGB(red: channels[0], green: channels[1], blue: channels[2]) : nil
  }
}
