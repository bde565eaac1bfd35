extension ReachProblem {
  var message: String {
    switch self {
    case .noTmux: "Transit needs tmux for this, and it is not installed. On Debian, run `sudo apt install tmux`."
    case .noRunnerPane: "The queue is not running in a tmux window."
    case .noAgent(let task): "No agent holds \(task)."
    case .agentHasEnded(let task): "The agent of \(task) has ended, and its window is closed."
    case .elsewhere(let agent, let task):
      "\(task) is held by \(agent.fullName). Run `transit attach \(task)` on that machine."
    case .noPane(let agent, let task, let folder):
      "\(task) is held by \(agent.shortName) on this machine, but Transit knows no open tmux pane for it."
        + (folder.map { " It works in \($0)." } ?? "")
    }
  }
}
