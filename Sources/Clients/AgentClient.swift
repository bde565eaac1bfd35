import JSONKit
import SystemKit
import TransitDomain

/// A program in which coding agents run. All that is particular to one is in its own file.
///
/// To add a client, write a type that conforms and add it to `KnownClient.clients`.
package protocol AgentClient: Sendable {
  /// The name that `transit setup` and `agent:` take.
  var name: String { get }
  /// The folder of its settings.
  var folder: String { get }
  /// The files that list its MCP servers.
  var serverFiles: [String] { get }
  var isInstalled: Bool { get }
  var skillFolder: String { get }
  var hooks: HookSupport? { get }
  /// The client's id for the conversation that this process was started from, if its variables say that.
  var currentConversation: String? { get }
  /// The variables that it sets for its own children, and that would mislead another agent.
  var conversationVariables: [String] { get }
  /// The earliest version that Transit can start, if that is known.
  var oldestVersion: [Int]? { get }

  func entry(for server: ServerCommand) -> any ServerEntry

  /// Returns the rules that allow some tools, and their file, if setup knows how the client writes them.
  func rules(allowing tools: [String]) -> (path: String, rules: any Setting)?

  /// Returns the command that starts an agent with Transit's MCP server, or nil if Transit cannot start this client. No
  /// flag in it may change what the agent is allowed to do.
  func startCommand(prompt: String, resuming conversation: UUID?) -> [String]?

  /// Returns the seconds that a tool call can safely last, or nil if that is unknown or the MCP client is another one.
  func longestWait(as mcpName: String, version: [Int]) -> Int?

  /// Returns whether a process is one of this client's that gives its children the variables of another session.
  func sharesEnvironment(as commandLine: String) -> Bool
}

extension AgentClient {
  package var isInstalled: Bool {
    (serverFiles + [folder]).contains(where: FileSystem.exists) || Environment.program(named: name) != nil
  }

  package var skillFolder: String { Environment.homeDirectory + "/.agents/skills/transit" }
  package var hooks: HookSupport? { nil }
  package var currentConversation: String? { nil }
  package var conversationVariables: [String] { [] }
  package var oldestVersion: [Int]? { nil }
  package func rules(allowing tools: [String]) -> (path: String, rules: any Setting)? { nil }
  package func startCommand(prompt: String, resuming conversation: UUID?) -> [String]? { nil }
  package func longestWait(as mcpName: String, version: [Int]) -> Int? { nil }
  package func sharesEnvironment(as commandLine: String) -> Bool { false }
}

/// How a client tells `transit hook` what its agent does.
package struct HookSupport: Sendable {
  package let path: String
  package let events: [Hooks.Event]
  /// What the user must know once setup has added the hooks.
  package var note: String?
  /// Returns how the client treats the hook of an event, or nil if the event is another client's.
  package let behavior: @Sendable (_ event: JSON) -> HookBehavior?
}

package struct HookBehavior: Sendable {
  /// Whether a hook that waits after the end of a turn can wake the agent.
  package var canWake: Bool = false
  /// Whether the client shows its prompt only after the hook has ended.
  package var holdsPromptBack: Bool = true
  /// Whether the client runs without a terminal. A hook that waited would hold it up.
  package var isHeadless: Bool = false
  /// Whether the tool's prompt is a form that the user fills in, so that a plain yes is no answer.
  package var isForm: Bool = false
  /// The file in which the client logs the conversation, and what it writes there when the user interrupts it.
  package var interruption: (log: String, mark: String)?
  /// What that form asks, if Transit can read it.
  package var form: ClientForm?
}

/// One of the clients that Transit knows, by its name.
package struct KnownClient: Vocabulary {
  package static let clients: [any AgentClient] = [
    ClaudeCode(), Codex(), Cursor(), Gemini(), VSCode(), Copilot(), OpenCode(),
  ]

  package static let noun: String = "client"
  package static let errorCode: TransitError.Code = .invalidInput
  package static var allCases: [KnownClient] { clients.compactMap { KnownClient(rawValue: $0.name) } }

  package let rawValue: String

  package init?(rawValue: String) {
    guard Self.clients.contains(where: { $0.name == rawValue }) else { return nil }
    self.rawValue = rawValue
  }

  /// Returns the seconds that a wait can safely last in the client that an MCP request describes.
  package static func longestWait(in client: JSON) -> Int? {
    let version = client["version"].string?.split(separator: ".").compactMap { Int($0) } ?? []
    return clients.compactMap { $0.longestWait(as: client["name"].string ?? "", version: version) }.first
  }

  /// A later client in the list is asked first, because Claude Code's events have no mark of their own.
  package static func behavior(ofHookFor event: JSON) -> HookBehavior {
    clients.reversed().compactMap { $0.hooks?.behavior(event) }.first ?? HookBehavior()
  }
}
