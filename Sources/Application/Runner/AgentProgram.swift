import SystemKit
import TransitClients
import TransitDomain
import TransitStore

/// A program that Transit can start as an agent.
struct AgentProgram {
  private static let builtIn: [String] = KnownClient.clients.filter {
    $0.startCommand(prompt: "", resuming: nil) != nil
  }.map(\.name)

  let name: String
  /// The user's own command, which takes the place of a built-in one of the same name.
  private let script: String?

  /// - Parameter name: If it is nil, the program is the default one from the file, or else the first that is installed.
  init(named name: String?, in file: ConfigurationFile) throws(TransitError) {
    let installed = Self.builtIn.filter { Environment.program(named: $0) != nil }
    guard let name = name ?? file.agent ?? installed.first ?? file.agents.keys.min() else {
      throw .cannotStart(.noProgram)
    }
    self.name = name
    script = file.agents[name]
    guard script == nil, !installed.contains(name) else { return }
    guard !Self.builtIn.contains(name) else { throw .cannotStart(.programMissing(name)) }
    throw .cannotStart(.unknownAgent(name, known: (Self.builtIn + file.agents.keys.sorted()).withoutRepeats))
  }

  /// Returns the program and its arguments. A built-in agent is given Transit's MCP server, so it needs no setup.
  /// - Parameter conversation: The client's id of a conversation to resume.
  func arguments(prompt: String, resuming conversation: String?) -> [String] {
    // The id came from the client, and must not become an option.
    let id = conversation.flatMap(UUID.init(text:))
    let client = script == nil ? KnownClient.clients.first { $0.name == name } : nil
    return client?.startCommand(prompt: prompt, resuming: id) ?? ["sh", "-c", script ?? ""]
  }
}
