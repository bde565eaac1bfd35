import JSONKit
import TransitCore
import TransitIntents
import TransitJSON

/// The intents as MCP tools.
enum Tools {
  static let defaultLimit: Int = 50

  static let instructions: String = """
    Transit is one person's kanban, and they watch it live. Statuses in order: idea, planning, spec, \
    ready-for-implementation, in-progress, ready-for-review, done, abandoned. Find work with query_tasks. Claim a task \
    with update_task_status, setting ifStatus to the status you saw; STATUS_CONFLICT means another agent has it. Attach \
    git.branch and the like with update_metadata. Hand it back with ready-for-implementation (the spec is written) or \
    ready-for-review (the code is written), and a comment that says what to look at. The person sets done. Name a task \
    by displayId (42 for T-42), or by taskId while displayId is null.
    """

  static var list: JSON {
    .array(
      Intent.all.map { intent in
        let writes: JSONObject = [
          "destructiveHint": .bool(intent.effect != .adds), "idempotentHint": .bool(intent.effect == .sets),
        ]
        let hints: JSONObject = ["readOnlyHint": .bool(intent.effect == .reads), "openWorldHint": false]
        return [
          "name": .string(intent.toolName), "description": .string(intent.summary), "inputSchema": intent.inputSchema,
          "outputSchema": intent.output.schema,
          "annotations": .object(intent.effect == .reads ? hints : hints + writes),
        ]
      })
  }

  static func call(_ parameters: JSON, for caller: Caller) throws(RPCError) -> JSONObject {
    guard let name = parameters["name"].string else { throw .invalidParameters("\"name\" must be the name of a tool.") }
    guard let intent = Intent.all.first(where: { $0.toolName == name }) else {
      throw .invalidParameters("There is no tool \(name.quoted).\(name.suggestion(from: Intent.all.map(\.toolName)))")
    }
    let input = parameters["arguments"].isNull ? [:] : parameters["arguments"]
    guard input.object != nil else { throw .invalidParameters("\"arguments\" must be an object.") }
    do {
      let content = intent.output.object(for: try intent.run(input, for: caller))
      return ["content": text(.object(content)), "structuredContent": .object(content), "isError": false]
    } catch {
      return ["content": text(error.json(advising: \.agentAdvice)), "isError": true]
    }
  }

  private static func text(_ value: JSON) -> JSON { [["type": "text", "text": .string(value.text)]] }
}
