import JSONKit
import TransitApplication
import TransitDomain

/// One thing that a script or an agent can ask for. Its declaration serves the command line, MCP and the docs.
package struct Intent: Sendable {
  package enum Effect: Sendable {
    case reads
    /// Each call makes something new, and overwrites nothing.
    case adds
    /// Each call takes a step in the agent loop. The history keeps what was before, so nothing is lost.
    case advances
    /// A call only records that the agent has heard a reply. It is safe to repeat.
    case listens
    /// Each call overwrites values. Repeating it has no further effect.
    case sets
    /// Each call overwrites a value, and repeating it may add something.
    case setsAndAdds
  }

  package static let all: [Intent] = [
    createTask, updateStatus, queryTasks, updateTask, updateMetadata, addComment, createProject, queryProjects,
    claimTask, reportProgress, askPerson, waitForReply, respond, checkIn,
  ]

  package let name: String
  package let toolName: String
  package let summary: String
  package let effect: Effect
  let keys: [any KeyGroup]
  package let output: Output
  package let example: String
  let perform: @Sendable (Input) throws -> Answer

  package var arguments: [Argument] { keys.flatMap(\.arguments) }

  package static func named(_ name: String) throws(TransitError) -> Intent {
    guard let intent = all.first(where: { $0.name == name }) else {
      throw .badArgument(.noSuchIntent(name, known: all.map(\.name)))
    }
    return intent
  }

  /// Checks the whole input, and only then acts on it.
  package func run(_ input: JSON, for connection: Connection) throws(TransitError) -> Answer {
    defer { if effect == .advances || effect == .setsAndAdds { connection.workspace.cleanUp.runInBackground() } }
    do { return try perform(Input(input, declared: arguments, from: connection)) } catch { throw TransitError(error) }
  }

  package var inputSchema: JSON {
    var schema: JSONObject = [
      "type": "object", "properties": .object(JSONObject(arguments.map { ($0.name, $0.schema) })),
    ]
    let required = arguments.filter(\.isRequired).map { JSON.string($0.name) }
    if !required.isEmpty { schema["required"] = .array(required) }
    return .object(schema)
  }
}
