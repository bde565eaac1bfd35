import JSONKit

/// A JSON-RPC error: the request itself was wrong, as opposed to a tool's refusal.
struct RPCError: Error {
  let code: Int
  let message: String
  var data: JSON?

  static func parse(_ message: String) -> RPCError { RPCError(code: -32700, message: message) }
  static func invalidRequest(_ message: String) -> RPCError { RPCError(code: -32600, message: message) }
  static func unknownMethod(_ message: String) -> RPCError { RPCError(code: -32601, message: message) }
  static func invalidParameters(_ message: String) -> RPCError { RPCError(code: -32602, message: message) }

  static func unknownResource(_ uri: String, isModern: Bool) -> RPCError {
    RPCError(code: isModern ? -32602 : -32002, message: "There is no such resource.", data: ["uri": .string(uri)])
  }

  func response(to id: JSON) -> JSON {
    var error: JSONObject = ["code": .int(code), "message": .string(message)]
    error["data"] = data
    return ["jsonrpc": "2.0", "id": id, "error": .object(error)]
  }
}
