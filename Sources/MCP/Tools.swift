import JSONKit
import SystemKit
import TransitAPI
import TransitApplication
import TransitDomain

/// The result of a request. If the call waits, `wait` produces the result to send instead.
struct Outcome {
  var result: JSONObject
  var wait: (deadline: Deadline, result: @Sendable (WaitLimit) -> JSONObject)?
}

/// The intents as MCP tools.
enum Tools {
  static let defaultLimit: Int = 50

  /// Alternative tool names, which are accepted but not listed.
  private static let aliases: [String: String] = ["get_projects": "query_projects"]

  static var list: JSON {
    .array(
      Intent.all.map { intent in
        // A hint that is left out has the protocol's default: it writes, overwrites, and is not safe to repeat.
        let hints: JSONObject =
          switch intent.effect {
          case .reads: ["readOnlyHint": true]
          case .adds, .advances: ["destructiveHint": false]
          case .listens: ["destructiveHint": false, "idempotentHint": true]
          case .sets: ["idempotentHint": true]
          case .setsAndAdds: [:]
          }
        var tool: JSONObject = [
          "name": .string(intent.toolName), "description": .string(intent.summary), "inputSchema": intent.inputSchema,
          "outputSchema": intent.output.schema,
          "annotations": .object(hints + ["openWorldHint": false]),
        ]
        tool["_meta"] = AppView.allCases.first { $0.toolName == intent.toolName }.map {
          ["ui": ["resourceUri": .string($0.uri)]]
        }
        return .object(tool)
      })
  }

  static func call(_ parameters: JSON, for connection: Connection) throws(RPCError) -> Outcome {
    guard let name = parameters["name"].string else { throw .invalidParameters("\"name\" must be the name of a tool.") }
    guard let intent = Intent.all.first(where: { $0.toolName == aliases[name] ?? name }) else {
      throw .invalidParameters("There is no tool \(name.quoted).\(name.suggestion(from: Intent.all.map(\.toolName)))")
    }
    let input = parameters["arguments"].isNull ? [:] : parameters["arguments"]
    guard input.object != nil else { throw .invalidParameters("\"arguments\" must be an object.") }
    let first = Result { () throws(TransitError) in try intent.run(input, for: connection) }
    var outcome = Outcome(result: result(first, of: intent))
    if case .success(let answer) = first, let wait = answer.wait {
      outcome.wait = (
        wait.deadline, { limit in result(Result { () throws(TransitError) in try wait.run(limit) }, of: intent) }
      )
    }
    return outcome
  }

  private static func result(_ answer: Result<Answer, TransitError>, of intent: Intent) -> JSONObject {
    switch answer {
    case .success(let answer):
      let content = intent.output.object(for: answer)
      return ["content": text(.object(content)), "structuredContent": .object(content), "isError": false]
    case .failure(let error): return ["content": text(error.json(advising: \.agentAdvice)), "isError": true]
    }
  }

  private static func text(_ value: JSON) -> JSON { [["type": "text", "text": .string(value.text)]] }
}
