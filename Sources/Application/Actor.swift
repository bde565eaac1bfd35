import SystemKit
import TransitDomain
import TransitStore

/// Who is acting: the user, an agent, or Transit itself.
///
/// A front end cannot make the user's actor, nor Transit's. It passes what a call says to `Workspace.actor`.
package struct Actor: Equatable, Sendable {
  enum Kind: Equatable {
    /// `through` is the agent that passes the user's word on, if there is one.
    case user(name: String, through: Agent?)
    case agent(Caller)
    case transit
  }

  static let transit: Actor = Actor(kind: .transit)

  let kind: Kind
  /// The folder that it works in, if that is known.
  var folder: String?

  package static func agent(_ caller: Caller) -> Actor { Actor(kind: .agent(caller)) }

  /// The calling agent, or nil for the user and for Transit.
  package var caller: Caller? { if case .agent(let caller) = kind { caller } else { nil } }
  package var isAgent: Bool { caller != nil }

  /// How its changes are signed.
  package var author: Author {
    switch kind {
    case .user(let name, let agent): Author(name + (agent.map { " via " + $0.shortName } ?? ""))
    case .agent(let caller): Author(caller.agent.name, as: .agent)
    case .transit: .transit
    }
  }

  /// Throws if it is an agent.
  /// - Parameter step: What only the user may do, such as `merge`.
  func checkIsNoAgent(to step: String) throws(TransitError) {
    if isAgent { throw .conflict(.onlyForUser(step: step), task: "") }
  }
}

/// What a call says about who makes it. With no name, client or claim handle, it is the user's.
package struct Signature: Sendable {
  package enum Role: Sendable {
    case asSigned
    /// Only agents take the step, so one that gives no name is called `agent`.
    case agent
    /// The signer passes on the user's word.
    case forUser
  }

  /// An MCP client, for as long as its server runs.
  package struct Client: Sendable {
    let name: String
    let session: Session

    package init(name: String, session: Session) {
      self.name = name
      self.session = session
    }
  }

  let name: String?
  let client: Client?
  let handle: String?
  /// The folder that the call says it comes from.
  package var folder: String?

  package init(name: String? = nil, client: Client? = nil, handle: String? = nil) throws(TransitError) {
    self.name = try name?.unlessBlank.map { text throws(TransitError) in try Limits.name(text, called: "author's name")
    }
    self.client = client
    self.handle = handle?.trimmed.unlessBlank
  }
}

extension Workspace {
  /// Returns who makes a call. A process with a claim in its environment is that claim's agent, whatever the call says.
  package func actor(_ signed: Signature? = nil, _ role: Signature.Role = .asSigned) throws(TransitError) -> Actor {
    let inherited = Environment["TRANSIT_CLAIM"]
    let handle = signed?.handle ?? inherited
    let client = signed?.client
    let name = signed?.name ?? client?.name ?? (handle != nil || role == .agent ? Agent.defaultName : nil)
    guard let name else { return Actor(kind: .user(name: userName, through: nil), folder: signed?.folder) }
    if role == .forUser, inherited == nil { return Actor(kind: .user(name: userName, through: Agent(name))) }
    UserEnvironment.noteAgent()
    if try client?.session.announce(in: places) == true { try agents.removeEndedSessions() }
    var caller = Caller(places.localAgent(name, session: client?.session.id))
    caller.clientName = client?.name
    caller.handle = handle
    caller.hasOwnName = signed?.name != nil
    return Actor(kind: .agent(caller), folder: signed?.folder)
  }
}
