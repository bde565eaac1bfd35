import JSONKit
import TransitCore
import TransitIntents
import TransitWorkspace

/// Answers MCP messages of both eras: the revisions that open with a handshake, and the one without.
package struct Dispatcher {
  private static let modernVersion: String = "2026-07-28"
  private static let legacyVersions: [String] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]
  /// The one revision that has batches.
  private static let batchVersion: String = "2025-03-26"
  private static let metaPrefix: String = "io.modelcontextprotocol/"
  private static let serverInfo: JSON = ["name": "transit", "version": .string(transitVersion)]
  private static let capabilities: JSONObject = [
    "capabilities": ["tools": [:]], "instructions": .string(Tools.instructions),
  ]

  private let workspace: Workspace
  /// What the handshake settled, once there has been one.
  private var session: (version: String, client: JSON)?

  package init(workspace: Workspace) { self.workspace = workspace }

  /// The answer to one line, or nil if it calls for none.
  package mutating func answer(_ line: [UInt8]) -> JSON? {
    guard line.contains(where: { $0 > 0x20 }) else { return nil }
    let message: JSON
    do { message = try JSON(parsing: line) } catch {
      return RPCError.parse("The line is not JSON: \(error).").response(to: .null)
    }
    guard let batch = message.array else { return answer(message: message) }
    guard session?.version == Self.batchVersion, !batch.isEmpty else {
      return RPCError.invalidRequest("A batch needs revision \(Self.batchVersion) and at least one message.").response(
        to: .null)
    }
    let answers = batch.compactMap { answer(message: $0, isBatched: true) }
    return answers.isEmpty ? nil : .array(answers)
  }

  private mutating func answer(message: JSON, isBatched: Bool = false) -> JSON? {
    guard let object = message.object else {
      return RPCError.invalidRequest("A message must be an object.").response(to: .null)
    }
    let isResponse = object["method"] == nil && (object["result"] != nil || object["error"] != nil)
    if isResponse || (object["id"] == nil && object["method"] != nil) { return nil }
    let id = message["id"]
    guard id.int != nil || id.string != nil else {
      return RPCError.invalidRequest("\"id\" must be a string or an integer.").response(to: .null)
    }
    do throws(RPCError) {
      guard message["jsonrpc"] == "2.0", let method = message["method"].string, !(isBatched && method == "initialize")
      else {
        throw .invalidRequest(
          "A request needs \"jsonrpc\": \"2.0\" and a method, and a handshake cannot be in a batch.")
      }
      let parameters = message["params"]
      guard parameters.isNull || parameters.object != nil else {
        throw .invalidParameters("\"params\" must be an object.")
      }
      return ["jsonrpc": "2.0", "id": id, "result": .object(try result(of: method, parameters))]
    } catch {
      return error.response(to: id)
    }
  }

  private mutating func result(of method: String, _ parameters: JSON) throws(RPCError) -> JSONObject {
    if method == "initialize" {
      guard let wanted = parameters["protocolVersion"].string else {
        throw .invalidParameters("\"protocolVersion\" is missing.")
      }
      let version = Self.legacyVersions.contains(wanted) ? wanted : Self.legacyVersions[0]
      session = (version, parameters["clientInfo"])
      return ["protocolVersion": .string(version), "serverInfo": Self.serverInfo] + Self.capabilities
    }
    if method == "server/discover" || parameters["_meta"].object?[Self.metaPrefix + "protocolVersion"] != nil {
      return try modernResult(of: method, parameters)
    }
    if method == "ping" { return [:] }
    guard session != nil || !method.hasPrefix("tools/") else {
      throw .invalidParameters("Send initialize first, or give the protocol version in _meta.")
    }
    return try toolResult(of: method, parameters, client: session?.client ?? .null)
  }

  private func modernResult(of method: String, _ parameters: JSON) throws(RPCError) -> JSONObject {
    func meta(_ key: String) -> JSON { parameters["_meta"][Self.metaPrefix + key] }
    guard let version = meta("protocolVersion").string, meta("clientCapabilities").object != nil else {
      throw .invalidParameters(
        "_meta needs \(Self.metaPrefix)protocolVersion and \(Self.metaPrefix)clientCapabilities.")
    }
    let supported: JSON = [.string(Self.modernVersion)]
    guard version == Self.modernVersion else {
      throw RPCError(
        code: -32022, message: "Unsupported protocol version.",
        data: ["supported": supported, "requested": .string(version)])
    }
    var result =
      method == "server/discover"
      ? ["supportedVersions": supported] + Self.capabilities
      : try toolResult(of: method, parameters, client: meta("clientInfo"))
    if method != "tools/call" { result = result + ["ttlMs": 0, "cacheScope": "private"] }
    return result + [
      "resultType": "complete", "_meta": .object(JSONObject([(Self.metaPrefix + "serverInfo", Self.serverInfo)])),
    ]
  }

  private func toolResult(of method: String, _ parameters: JSON, client: JSON) throws(RPCError) -> JSONObject {
    switch method {
    case "tools/list":
      guard parameters["cursor"].isNull else {
        throw .invalidParameters("The list of tools has one page, and no cursor.")
      }
      return ["tools": Tools.list]
    case "tools/call":
      let name = client["name"].string.flatMap { try? Limits.name($0) } ?? workspace.user.name
      return try Tools.call(
        parameters,
        for: Caller(workspace: workspace, client: Author(name, isAgent: true), defaultLimit: Tools.defaultLimit))
    default: throw .unknownMethod("There is no method \(method.quoted).")
    }
  }
}
