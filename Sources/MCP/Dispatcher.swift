import JSONKit
import SystemKit
import TransitAPI
import TransitApplication
import TransitClients
import TransitDomain

/// Answers MCP messages. It supports both the older protocol revisions, which start with an `initialize` handshake, and
/// the modern one, which has no handshake.
package struct Dispatcher {
  private static let modernVersion: String = "2026-07-28"
  private static let legacyVersions: [String] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]
  /// The one revision that has batches.
  private static let batchVersion: String = "2025-03-26"
  private static let metaPrefix: String = "io.modelcontextprotocol/"
  /// What the modern revision adds to every result.
  private static let envelopeKeys: Set<String> = ["resultType", "_meta"]
  private static let serverInfo: JSON = ["name": "transit", "version": .string(transitVersion)]
  private static let capabilities: JSONObject = [
    "capabilities": [
      "tools": [:], "resources": [:], "prompts": [:],
      "extensions": .object(JSONObject([(AppView.extensionName, JSON.object([:]))])),
    ],
    "instructions": .string(AgentGuide.tools),
  ]

  private let workspace: Workspace
  /// The protocol version and the client from the handshake, or nil before there has been one.
  private var handshake: (version: String, client: JSON)?
  private let session: Session = Session()
  private var roots: Roots = Roots()
  /// The messages since a tool call that came while the client's roots were awaited.
  private var held: [JSON] = []
  var waits: Waits

  package init(workspace: Workspace) throws {
    self.workspace = workspace
    waits = try Waits()
  }

  /// When `takeMessages` must be called at the latest.
  var deadline: Deadline? { held.isEmpty ? nil : roots.deadline }

  /// Returns what is due to be sent: a request for the client's roots, and the responses that were held back for them.
  mutating func takeMessages(isEnding: Bool = false) -> [JSON] {
    var messages: [JSON] = []
    if isEnding || !roots.areAwaited {
      let released = held
      held = []
      messages = released.compactMap { answer(message: $0) }
    }
    if !isEnding, let request = roots.takeRequest() { messages.append(request) }
    return messages
  }

  /// Returns the response to one line of input. Returns nil if none is needed, or if it will be delivered later.
  package mutating func answer(_ line: [UInt8]) -> JSON? {
    guard line.contains(where: { $0 > 0x20 }) else { return nil }
    let message: JSON
    do { message = try JSON(parsing: line) } catch {
      return RPCError.parse("The line is not JSON: \(error).").response(to: .null)
    }
    if !message["method"].isNull, !held.isEmpty || (roots.areAwaited && message["method"] == "tools/call") {
      held.append(message)
      return nil
    }
    guard let batch = message.array else { return answer(message: message) }
    guard handshake?.version == Self.batchVersion, !batch.isEmpty else {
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
    if message["method"] == "notifications/cancelled" { waits.cancel(message["params"]["requestId"]) }
    if isResponse || (object["id"] == nil && object["method"] != nil) {
      roots.notice(message)
      return nil
    }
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
      return respond(to: id, with: try outcome(of: method, parameters), mayWait: !isBatched)
    } catch {
      return error.response(to: id)
    }
  }

  /// Returns the response, or starts the call's wait and returns nil. If the call cannot wait, its first result is
  /// returned.
  private mutating func respond(to id: JSON, with outcome: Outcome, mayWait: Bool) -> JSON? {
    @Sendable func response(_ result: JSONObject) -> JSON { ["jsonrpc": "2.0", "id": id, "result": .object(result)] }
    guard mayWait, let wait = outcome.wait else { return response(outcome.result) }
    let envelope = JSONObject(outcome.result.members.filter { Self.envelopeKeys.contains($0.key) })
    let isWaiting = waits.start(for: id, until: wait.deadline) { response(wait.result($0) + envelope) }
    return isWaiting ? nil : response(outcome.result)
  }

  private mutating func outcome(of method: String, _ parameters: JSON) throws(RPCError) -> Outcome {
    if method == "initialize" {
      guard let wanted = parameters["protocolVersion"].string else {
        throw .invalidParameters("\"protocolVersion\" is missing.")
      }
      let version = Self.legacyVersions.contains(wanted) ? wanted : Self.legacyVersions[0]
      handshake = (version, parameters["clientInfo"])
      roots.areOffered = parameters["capabilities"]["roots"].object != nil
      return Outcome(result: ["protocolVersion": .string(version), "serverInfo": Self.serverInfo] + Self.capabilities)
    }
    if method == "server/discover" || parameters["_meta"].object?[Self.metaPrefix + "protocolVersion"] != nil {
      return try modernOutcome(of: method, parameters)
    }
    if method == "ping" { return Outcome(result: [:]) }
    guard handshake != nil || !["tools/", "resources/", "prompts/"].contains(where: method.hasPrefix) else {
      throw .invalidParameters("Send initialize first, or give the protocol version in _meta.")
    }
    return try featureOutcome(of: method, parameters, client: handshake?.client ?? .null, isModern: false)
  }

  private func modernOutcome(of method: String, _ parameters: JSON) throws(RPCError) -> Outcome {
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
    var outcome =
      method == "server/discover"
      ? Outcome(result: ["supportedVersions": supported] + Self.capabilities)
      : try featureOutcome(of: method, parameters, client: meta("clientInfo"), isModern: true)
    if !["tools/call", "prompts/get"].contains(method) {
      outcome.result = outcome.result + ["ttlMs": 0, "cacheScope": "private"]
    }
    outcome.result["resultType"] = "complete"
    outcome.result["_meta"] = .object(JSONObject([(Self.metaPrefix + "serverInfo", Self.serverInfo)]))
    return outcome
  }

  private func featureOutcome(of method: String, _ parameters: JSON, client: JSON, isModern: Bool) throws(RPCError)
    -> Outcome
  {
    func onlyPage(_ list: JSONObject) throws(RPCError) -> Outcome {
      guard parameters["cursor"].isNull else { throw .invalidParameters("The list has one page, and no cursor.") }
      return Outcome(result: list)
    }
    switch method {
    case "tools/list": return try onlyPage(["tools": Tools.list])
    case "prompts/list": return try onlyPage(["prompts": Prompt.list])
    case "resources/list": return try onlyPage(["resources": .array(AppView.allCases.map(\.listing))])
    case "resources/templates/list": return try onlyPage(["resourceTemplates": []])
    case "prompts/get": return Outcome(result: try Prompt.get(parameters))
    case "resources/read":
      guard let uri = parameters["uri"].string else { throw .invalidParameters("\"uri\" must be a string.") }
      guard let view = AppView.allCases.first(where: { $0.uri == uri }) else {
        throw .unknownResource(uri, isModern: isModern)
      }
      return Outcome(result: ["contents": [view.contents]])
    case "tools/call":
      let name = client["name"].string.flatMap { try? Limits.name($0) } ?? workspace.userName
      let connection = Connection(
        workspace: workspace, client: Signature.Client(name: name, session: session), defaultLimit: Tools.defaultLimit,
        longestWait: KnownClient.longestWait(in: client), roots: roots.folders)
      return try Tools.call(parameters, for: connection)
    default: throw .unknownMethod("There is no method \(method.quoted).")
    }
  }
}
