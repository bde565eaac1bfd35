extension AgentNotice {
  /// The prompt of an agent that Transit starts. It holds none of the task's own text, which the agent gets as data.
  /// - Parameter instructions: The user's own, for the task's job.
  package static func prompt(for task: TaskSummary, handle: String, instructions: String?) -> String {
    let start = """
      \(task.job == .plan ? "Plan" : "Work on") the Transit task \(task.typedID), and \(task.job == .plan ? "" : "on ")no other. First call Transit's claim_task tool with the claim \
      "\(handle)", or run `transit claim`, to read the task and the user's latest notes.
      """
    return adding(instructions, to: start + " " + (task.job == .plan ? howToPlan(task) : howToBuild(task)))
  }

  /// For a started agent whose spec has just been approved.
  package static func buildNext(_ task: TaskSummary, instructions: String?) -> String {
    adding(instructions, to: "Now build it. " + howToBuild(task))
  }

  package static let specWasEdited: String =
    "I have edited the spec. Read it again with claim_task, or with `transit claim`."

  private static func howToPlan(_ task: TaskSummary) -> String {
    let steps = """
       If the work has parts that can each be merged by themselves, also pass them in order as steps, each with a name, and \
      with a description and a project where needed.
      """
    return """
      Read the code in this folder, and write none. Ask the user what you need to know with ask_person. Then write a spec of about \
      one page of Markdown: the problem, the approach, what is left out, and a checklist of `- [ ]` items. Hand it over as the spec \
      of update_task_status, with the status ready-for-implementation, or with `transit move \(task.typedID) \
      ready-for-implementation --spec -`.\(task.planning.stepOf == nil ? steps : "") Then wait for the user's reply.
      """
  }

  private static func howToBuild(_ task: TaskSummary) -> String {
    let spec =
      task.planning.stepOf != nil
      ? "The task is one step of the spec that comes with it, so build only that step. "
      : task.specForAgent != nil
        ? "Follow the approved spec, and tick the checklist in the task's description as you go. " : ""
    return spec + """
      This folder is the task's own worktree, so stay on its branch. Commit your work, or leave it uncommitted if your sandbox \
      refuses. Then hand over with update_task_status, or with `transit move \(task.typedID) ready-for-review -c "What to look at"`.
      """
  }

  private static func adding(_ instructions: String?, to text: String) -> String {
    text + (instructions.map { "\n\nThe user's own instructions: " + $0 } ?? "")
  }

  /// For a task whose branch was made before the work that it comes after was merged.
  package static func isBehind(_ base: String, at commit: String) -> String {
    "This branch is behind \(base), which has the work that the task comes after. Run `git rebase \(commit)` before you go on."
  }
}
