import JSONKit
import SystemKit
import TerminalKit
import TransitCore
import TransitIntents
import TransitServices
import TransitStore
import TransitWorkspace

/// A command being run: its values, typed, and the services that it works on.
struct Invocation {
  let reading: CommandLineReading
  let frontEnds: FrontEnds
  let workspace: Workspace
  let console: Console = Console()

  init(_ reading: CommandLineReading, frontEnds: FrontEnds) {
    self.reading = reading
    self.frontEnds = frontEnds
    workspace = Workspace(store: Store(places: Places(home: reading.options["home"]?.last)), pushesInBackground: true)
  }

  var operands: [String] { reading.operands }

  subscript(option: String) -> String? { reading.options[option]?.last }

  func has(_ option: String) -> Bool { reading.options[option] != nil }

  func task() throws -> TaskReference { try TaskReference(reading: operands[0]) }
  func author() throws -> Author { try Caller(workspace: workspace).author(named: self["author"]) }
  var project: ProjectReference? { self["project"].map(ProjectReference.init) }

  func word<Word: Vocabulary>(_ option: String) throws -> Word? { try self[option].map(Word.init(reading:)) }

  /// The words of an option that may repeat and take a list with commas.
  func words<Word: Vocabulary>(_ option: String) throws -> Set<Word> {
    let typed = (reading.options[option] ?? []).flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }
    return Set(try typed.map { try Word(reading: String($0)) })
  }

  /// One of an option's fixed spellings.
  func choice<Choice: RawRepresentable<String> & CaseIterable>(_ text: String) throws -> Choice {
    guard let value = Choice(rawValue: text.lowercased()) else {
      let names = Choice.allCases.map(\.rawValue)
      throw reading.error(
        "\(text.quoted) is not one of: \(names.joined(separator: ", ")).\(text.suggestion(from: names))")
    }
    return value
  }

  /// The `KEY=VALUE` pairs of a repeated option.
  func pairs(_ option: String) throws -> [String: String] {
    var pairs: [String: String] = [:]
    for text in reading.options[option] ?? [] {
      guard let equals = text.utf8.firstIndex(of: UInt8(ascii: "=")) else {
        throw reading.error("\(text.quoted) is not KEY=VALUE.")
      }
      pairs[String(text[..<equals])] = String(text[text.utf8.index(after: equals)...])
    }
    return pairs
  }

  /// The text itself, or standard input for `-`.
  func text(_ given: String?) throws -> String? {
    guard given == "-" else { return given }
    guard let text = String(validating: try request(), as: UTF8.self) else {
      throw TransitError.invalid("Standard input is not valid UTF-8.")
    }
    return text.last?.isNewline == true ? String(text.dropLast()) : text
  }

  func request() throws -> [UInt8] {
    guard let bytes = try File.standardInput.readToEnd(limit: Limits.requestBytes) else { throw Limits.requestTooLarge }
    return bytes
  }

  /// Prints the JSON if it was asked for, and otherwise the lines.
  func answer(_ json: @autoclosure () -> JSON, _ lines: @autoclosure () -> [Line]) throws {
    if has("json") { try console.print(json()) } else { try console.print(lines()) }
  }

  func answer(_ json: JSON, _ sentences: String...) throws { try answer(json, sentences.map { Line($0) }) }
}
