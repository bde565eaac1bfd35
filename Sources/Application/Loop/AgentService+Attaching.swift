import SystemKit
import TransitClients
import TransitDomain
import TransitStore

extension AgentService {
  /// Goes to the tmux pane of a task's agent.
  /// - Returns: The command that shows the pane, or nil if tmux has switched to it.
  package func attach(to reference: TaskReference) throws -> [String]? {
    let task = try tasks.summary(reference)
    let places = tasks.store.places
    guard let claim = task.work.liveClaim else { throw TransitError.cannotReach(.noAgent(task: task.fullLabel)) }
    guard let pane = AgentFiles(in: places).agent(of: claim.handle)?.pane, try Tmux.has(pane) else {
      guard claim.agent.sharesMachine(with: places.localAgent("")) else {
        throw TransitError.cannotReach(.elsewhere(claim.agent, task: task.typedID))
      }
      if claim.agent.hasEnded, !task.status.isHandoff {
        throw TransitError.cannotReach(.agentHasEnded(task: task.typedID))
      }
      throw TransitError.cannotReach(.noPane(claim.agent, task: task.fullLabel, folder: task.worktree))
    }
    return try Tmux.show(pane)
  }

  /// Records where the calling agent runs, as far as its environment says. Hooks correct this later.
  func rememberPlace(ofClaim handle: String, on task: UUID) {
    let pane = LocalAgent.Pane.current
    let conversation = KnownClient.clients.compactMap(\.currentConversation).first
    guard pane != nil || conversation != nil else { return }
    do {
      try AgentFiles(in: tasks.store.places).update(handle, of: task) {
        if $0.run == nil { $0.pane = pane ?? $0.pane }
        $0.conversation = $0.conversation ?? conversation
      }
    } catch {
      // The claim is saved, so the call must succeed. Attaching will say that no pane is known.
    }
  }
}
