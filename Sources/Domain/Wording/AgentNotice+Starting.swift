extension AgentNotice {
  /// The prompt of an agent that Transit starts. It holds none of the task's own text, which the agent gets as data.
  package static func prompt(for task: TaskSummary, handle: String) -> String {
    """
    Work on the Transit task \(task.typedID), and on no other. First call Transit's claim_task tool with the claim \
    "\(handle)", or run `transit claim`, to read the task and the user's latest notes. This folder is the task's own \
    worktree, so stay on its branch. Commit your work, or leave it uncommitted if your sandbox refuses. Then hand over \
    with update_task_status, or with `transit move \(task.typedID) ready-for-review -c "What to look at"`.
    """
  }

  /// For a task whose branch was made before the work that it comes after was merged.
  package static func isBehind(_ base: String, at commit: String) -> String {
    "This branch is behind \(base), which has the work that the task comes after. Run `git rebase \(commit)` before you go on."
  }
}
