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

  package internal(set) var handle: String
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
  /// The question or the handoff that stands for a form which the client shows in its terminal too.
  package var form: UUID?
  /// The request of the hook that waits for the answer to that form.
  package var formRequest: String?
  /// The latest start of the agent, if Transit has started it.
  package var run: AgentRun?

  package init(handle: String, task: UUID) {
    self.handle = handle
    self.task = task
  }
}

extension LocalAgent: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    // The handle is the name of the file.
    handle = ""
    task = try stored("task", \.task)
    let socket = try stored("socket", \.pane?.socket)
    let server = try stored("server", \.pane?.server)
    let id = try stored("pane", \.pane?.id)
    if let socket, let server, let id { pane = Pane(socket: socket, server: server, id: id) }
    conversation = try stored("conversation", \.conversation)
    subagent = try stored("subagent", \.subagent)
    seen = try stored("seen", \.seen)
    ended = try stored("ended", \.ended)
    waiter = try stored("waiter", \.waiter)
    form = try stored("form", \.form)
    formRequest = try stored("formRequest", \.formRequest)
    run = try stored("run", \.run)
  }
}

extension LocalAgent.Pane: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    socket = try stored("socket", \.socket)
    server = try stored("server", \.server)
    id = try stored("id", \.id)
  }
}

extension LocalAgent {
  init?(handle: String, json: JSON) {
    self.init(json: json)
    self.handle = handle
  }
}
