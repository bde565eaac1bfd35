extension StartProblem {
  var message: String {
    switch self {
    case .noProgram:
      "Neither claude nor codex is on your PATH. Install one, or add your own agent under \"agents\" in config.yml."
    case .programMissing(let name): "\(name) is not on your PATH. Install it, or choose another agent."
    case .unknownAgent(let name, let known):
      "There is no agent \(name.quoted). Choose \(known.alternatives), or add it under \"agents\" in config.yml."
    case .noCheckout(let project):
      "\(project) has no checkout on this machine. Run `transit project link` in a clone of its repository."
    case .noBase(let project, let configured):
      (configured.map { "The checkout of \(project) has no branch \($0.quoted)." }
        ?? "Transit cannot tell which branch of \(project) to start from.")
        + " Make a first commit, or set the project's base in config.yml."
    case .branchExists(let branch, let checkout):
      "The branch \(branch) already exists in \(checkout), and Transit did not make it. Rename or delete it."
    case .folderExists(let path): "\(path) already exists, and Transit did not make it. Move it out of the way."
    case .branchInUse(let branch, let checkout, let task):
      "The work on \(task) is on \(branch), which is checked out in \(checkout). Switch that checkout to another branch."
    case .branchShared(let branch, let other, let task):
      "\(task) and \(other) are both on the branch \(branch). To start afresh, run "
        + "`transit edit \(task) --unset git.branch --unset git.worktree`."
    case .workElsewhere(let branch, let machine):
      "The earlier work is on the branch \(branch) on \(machine). Start it there, or push that branch and fetch it here."
    case .baseHasDiverged(let task, let base):
      "The merged code of \(task) is on only one of your \(base) and the remote's. Pull and push until they agree."
    case .lacksEarlierWork(let task, let base):
      "The merged code of \(task) is not in \(base) on this machine. Push it from where you merged it."
    case .staleWorktree(let path, let task):
      "\(path) holds other work than was handed over. Remove it with `transit clean \(task)`, and start again."
    case .worktreeFailed(let path, _):
      "Git could not make the worktree \(path). Fix the cause, and queue the task again. If a filter lacks its key there, "
        + "have the project's prepare command provide it."
    case .prepareFailed(let status, _):
      "The prepare command in config.yml ended with status \(status). Fix it, and queue the task again."
    case .tmuxFailed(let reason): "tmux could not open a window: \(reason.asSentence)"
    case .runnerEnded: "The queue stopped as soon as it had started. Run `transit run` in a shell to see why."
    case .finished(let task): "\(task) is finished, and has no worktree. Reopen it to work on it."
    case .gaveUp(let task, let reason): "\(task) is back in your inbox. \(reason)"
    }
  }
}
