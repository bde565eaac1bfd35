/// Why Transit cannot go to an agent's terminal.
package enum ReachProblem: Equatable, Sendable {
  case noTmux
  case noRunnerPane
  case noAgent(task: String)
  case agentHasEnded(task: String)
  case elsewhere(Agent, task: String)
  case noPane(Agent, task: String, folder: String?)
}
