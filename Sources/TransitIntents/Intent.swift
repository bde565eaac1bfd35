import JSONKit
import TransitCore
import TransitServices
import TransitWorkspace

/// One thing that a script or an agent can ask for. Its declaration serves the command line, MCP and the docs.
package struct Intent: Sendable {
  package enum Effect: Sendable {
    case reads
    /// Each call makes something new, and overwrites nothing.
    case adds
    /// It overwrites values. A repeat has no further effect.
    case sets
    /// It overwrites a value, and a repeat may add something.
    case setsAndAdds
  }

  package struct Answer {
    package let value: JSON
    /// For a page of a list: how many rows there are in all, and where the next page starts.
    package var page: (total: Int, next: Int?)?
  }

  /// Who asks, and through what.
  package struct Caller: Sendable {
    package let workspace: Workspace
    /// The name of the MCP client, or nil on the command line.
    let client: Author?
    /// The rows that a query returns unless told otherwise.
    let defaultLimit: Int?

    package init(workspace: Workspace, client: Author? = nil, defaultLimit: Int? = nil) {
      self.workspace = workspace
      self.client = client
      self.defaultLimit = defaultLimit
    }

    /// The given name, else the client's, else the login name. Whoever gives a name counts as an agent.
    package func author(named name: String?) throws(TransitError) -> Author {
      guard let name = name?.unlessBlank else { return client ?? workspace.user }
      return Author(try Limits.name(name, called: "author's name"), isAgent: true)
    }
  }

  package let name: String
  package let toolName: String
  package let summary: String
  package let effect: Effect
  package let arguments: [Argument]
  package let output: Output
  package let example: String
  let perform: @Sendable (Arguments, Caller) throws -> Answer

  package static func named(_ name: String) throws(TransitError) -> Intent {
    guard let intent = all.first(where: { $0.name == name }) else {
      let names = all.map(\.name)
      throw .invalid(
        "There is no intent \(name.quoted). Expected one of: \(names.joined(separator: ", ")).\(name.suggestion(from: names))"
      )
    }
    return intent
  }

  /// Checks the whole input, and only then acts on it.
  package func run(_ input: JSON, for caller: Caller) throws(TransitError) -> Answer {
    let arguments = try Arguments(input, declared: arguments)
    do { return try perform(arguments, caller) } catch { throw TransitError(error) }
  }

  package var inputSchema: JSON {
    var schema: JSONObject = [
      "type": "object", "properties": .object(JSONObject(arguments.map { ($0.name, $0.schema) })),
    ]
    let required = arguments.filter(\.isRequired).map { JSON.string($0.name) }
    if !required.isEmpty { schema["required"] = .array(required) }
    schema["additionalProperties"] = false
    return .object(schema)
  }
}
