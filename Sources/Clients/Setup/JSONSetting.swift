import JSONKit
import TransitDomain

/// A setting in a JSON file.
protocol JSONSetting: Setting {}

extension JSONSetting {
  package var emptyFile: String { "{}\n" }

  func json(in text: String) throws -> JSON { try document(text).json }

  /// Returns the text after an edit, once it has checked that the result is JSON.
  func editing(_ text: String, _ edit: (inout JSONDocument) throws -> Void) throws -> String {
    var document = try document(text)
    try edit(&document)
    _ = try JSON(parsing: document.bytes)
    return String(decoding: document.bytes, as: UTF8.self)
  }

  private func document(_ text: String) throws -> JSONDocument {
    try JSONDocument(Array((text.isBlank ? emptyFile : text).utf8))
  }
}
