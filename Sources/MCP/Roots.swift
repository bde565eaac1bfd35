import JSONKit
import SystemKit

/// The folders that a client has open, if it offers them. Some clients start the server in the home folder, so these
/// are the only sign of where the agent works.
struct Roots {
  /// How long tool calls are held back for the client's answer.
  private static let patience: Duration = .seconds(1)

  var areOffered: Bool = false
  private(set) var folders: [String] = []
  /// Until when an answer is awaited, or nil if none is.
  private(set) var deadline: Deadline?
  private var serial: Int = 0
  private var isRequestDue: Bool = false

  var areAwaited: Bool { deadline?.hasPassed == false }

  private var requestID: JSON { .string("roots-\(serial)") }

  /// Reads a notification or a response from the client.
  mutating func notice(_ message: JSON) {
    guard areOffered else { return }
    if ["notifications/initialized", "notifications/roots/list_changed"].contains(message["method"]) {
      serial += 1
      isRequestDue = true
      deadline = Deadline(after: Self.patience)
    } else if message["id"] == requestID {
      folders = message["result"]["roots"].array?.compactMap { $0["uri"].string.flatMap(Self.path) } ?? []
      deadline = nil
    }
  }

  /// Returns the request to send to the client, if one is due.
  mutating func takeRequest() -> JSON? {
    guard isRequestDue else { return nil }
    isRequestDue = false
    return ["jsonrpc": "2.0", "id": requestID, "method": "roots/list"]
  }

  /// Returns the path of a `file:` URI on this machine.
  private static func path(of uri: String) -> String? {
    guard let prefix = ["file:///", "file://localhost/"].first(where: uri.hasPrefix) else { return nil }
    var rest = Array(uri.utf8).dropFirst(prefix.utf8.count - 1)
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      let escaped = byte == UInt8(ascii: "%") ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
      bytes.append(escaped ?? byte)
      if escaped != nil { rest = rest.dropFirst(2) }
    }
    return String(validating: bytes, as: UTF8.self)
  }
}
