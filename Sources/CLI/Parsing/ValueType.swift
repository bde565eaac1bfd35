import SystemKit
import TransitApplication
import TransitDomain

/// A kind of word on the command line: its placeholder, its completion and its reading.
struct ValueType<Value>: Sendable {
  let placeholder: String
  var values: Completable = .free
  let read: @Sendable (String, CommandLineReading) throws -> Value

  func called(_ placeholder: String) -> Self { Self(placeholder: placeholder, values: values, read: read) }
}

extension ValueType<String> {
  static func text(_ placeholder: String, completing values: Completable = .free) -> Self {
    Self(placeholder: placeholder, values: values) { text, _ in text }
  }

  static func path(_ placeholder: String) -> Self { text(placeholder, completing: .path) }

  static var query: Self { text("QUERY", completing: .query) }
  static var when: Self { text("WHEN", completing: .words { When.words }) }
  static var milestone: Self { text("MILESTONE", completing: .names(.milestone)) }
  static var label: Self { text("LABEL", completing: .names(.label)) }

  /// What a file holds, or standard input for `-`.
  static var file: Self {
    Self(placeholder: "FILE", values: .path) { path, _ in
      guard path == "-" || (FileSystem.exists(path) && FileSystem.kind(of: path) != .folder) else {
        throw TransitError.badInput(.noSuchFile(path))
      }
      let bytes = try (path == "-" ? File.standardInput : File(path)).readRequest()
      guard !bytes.contains(0),
        let text = String(validating: bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0), as: UTF8.self)
      else {
        throw TransitError.badInput(.fileNotUTF8(path == "-" ? "Standard input" : path))
      }
      return text
    }
  }

  /// The text itself, or standard input for `-`.
  static var longText: Self {
    Self(placeholder: "TEXT") { given, _ in
      guard given == "-" else { return given }
      guard let text = String(validating: try File.standardInput.readRequest(), as: UTF8.self) else {
        throw TransitError.badArgument(.standardInputNotUTF8)
      }
      return text.last?.isNewline == true ? String(text.dropLast()) : text
    }
  }
}

extension ValueType<TaskReference> {
  static var task: Self { Self(placeholder: "TASK", values: .task) { text, _ in try TaskReference(reading: text) } }
}

extension ValueType<ProjectReference> {
  static func project(_ placeholder: String = "PROJECT") -> Self {
    Self(placeholder: placeholder, values: .project) { text, _ in ProjectReference(text) }
  }
}

extension ValueType<Int> {
  static var count: Self {
    Self(placeholder: "N") { text, line in
      guard let count = Int(text), count >= 1 else { throw line.error("\(text.quoted) is not a number of 1 or more.") }
      return count
    }
  }

  static var position: Self {
    Self(placeholder: "N") { text, line in
      guard let position = Int(text) else { throw line.error("\(text.quoted) is not a number.") }
      return position
    }
  }
}

extension ValueType<Duration> {
  static var seconds: Self {
    Self(placeholder: "SECONDS") { text, line in
      guard let seconds = Double(text), (0...1e9).contains(seconds) else {
        throw line.error("\(text.quoted) is not a number of seconds.")
      }
      return .seconds(seconds)
    }
  }
}

extension ValueType where Value: Vocabulary {
  static var word: Self {
    Self(placeholder: Value.noun.uppercased(), values: .words { Value.names }) { text, _ in try Value(reading: text) }
  }
}

extension ValueType where Value: RawRepresentable<String> & CaseIterable & Sendable {
  /// One of a few fixed spellings. Any other is bad usage.
  static func choice(_ placeholder: String) -> Self {
    Self(placeholder: placeholder, values: .words { Value.allCases.map(\.rawValue) }) { text, line in
      guard let value = Value(rawValue: text.lowercased()) else {
        let names = Value.allCases.map(\.rawValue)
        throw line.error(
          "\(text.quoted) is not one of: \(names.joined(separator: ", ")).\(text.suggestion(from: names))")
      }
      return value
    }
  }
}

extension File {
  func readRequest() throws -> [UInt8] {
    guard let bytes = try readToEnd(limit: Limits.requestBytes) else { throw Limits.requestTooLarge }
    return bytes
  }
}
