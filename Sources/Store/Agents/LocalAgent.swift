import JSONKit
import TransitDomain

/// What only this machine knows about the agent of one claim: where it runs, and what its client's hooks have reported.
package struct LocalAgent: Equatable, Sendable {
  /// A pane of a tmux server.
  package struct Pane: Equatable, Sendable {
    package let socket: String
    /// The server's process id. A later server on the same socket uses the same pane ids again.
    package let server: String
    package let id: String

    package init(socket: String, server: String, id: String) {
      self.socket = socket
      self.server = server
      self.id = id
    }
  }

  package let handle: String
  package let task: UUID
  package var pane: Pane?
  /// The client's id for the conversation in which the agent works.
  package var conversation: String?
  /// The client's id for the subagent, if it is one.
  package var subagent: String?
  /// When a hook last showed that the agent is at work. It is nil if the client has no hooks.
  package var seen: Timestamp?
  /// When the conversation ended.
  package var ended: Timestamp?
  /// Names the one hook process that may wake the agent.
  package var waiter: UUID?
  /// The latest start of the agent, if Transit has started it.
  package var run: AgentRun?

  package init(handle: String, task: UUID) {
    self.handle = handle
    self.task = task
  }
}

extension LocalAgent {
  init?(handle: String, json: JSON) {
    guard let task = json["task"].uuid else { return nil }
    self.init(handle: handle, task: task)
    if let socket = json["socket"].string, let server = json["server"].string, let id = json["pane"].string {
      pane = Pane(socket: socket, server: server, id: id)
    }
    conversation = json["conversation"].string
    subagent = json["subagent"].string
    seen = json["seen"].timestamp
    ended = json["ended"].timestamp
    waiter = json["waiter"].uuid
    run = AgentRun(json: json["run"])
  }

  var json: JSON {
    .sparse([
      "task": JSON(task), "socket": JSON(pane?.socket), "server": JSON(pane?.server), "pane": JSON(pane?.id),
      "conversation": JSON(conversation), "subagent": JSON(subagent), "seen": JSON(seen?.preciseText),
      "ended": JSON(ended?.preciseText), "waiter": JSON(waiter?.text), "run": run?.json ?? .null,
    ])
  }
}
