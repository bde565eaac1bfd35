import TransitApplication
import TransitDomain

/// The loop that agents follow, in the words of the server's instructions, the skill and `transit brief`.
package enum AgentGuide {
  package static let tools: String = """
    Transit is the user's kanban. Work in this loop:
    1. claim_task, with cwd set to your folder. You get the next queued task, or null. Name a task only if the user did. \
    Read its notes, description and spec first. Pass its claim in every later call, and the latest cursor to \
    report_progress and wait_for_reply.
    2. If job is plan, write no code, but a one-page spec with a checklist. To build, use a new branch for this task \
    alone, or the one that its notes name. Commit before you hand over, and never merge.
    3. report_progress at each step, with a one-line activity; tick checklist items. Act on its replies and notices.
    4. If you are stuck, ask_person, with choices where you can, then wait_for_reply.
    5. Hand over with update_task_status, cwd and a comment on what to look at: ready-for-review for code, or \
    ready-for-implementation with spec and any steps. Only the user sets done.
    6. wait_for_reply, and again after a timeout. If the work is sent back, go on. Build an approved spec, unless it has \
    steps. Then claim the next.
    If Transit started you, stay in that worktree and on its branch, and claim no other task.
    STATUS_CONFLICT means that the task is not yours: stop working on it. Use respond only when the user says so. \
    Name a task by displayId (42 for T-42), or by taskId while that is null. Give query_tasks brief to save tokens.
    """

  package static let commands: String = """
    Without the tools, use these commands. Add --author YOUR-NAME to the first and --claim HANDLE to the others:
    transit claim --json; transit progress 42 "running the tests"; transit ask 42 "Which?" --choice A --choice B; \
    transit move 42 ready-for-review -c "What to look at"; transit move 42 ready-for-implementation --spec FILE; \
    transit wait 42 --reply --timeout 100
    """

  /// Returns the text of `transit brief`: the checkout's project and task, followed by the loop. It is under 2 KB.
  package static func brief(for checkout: Checkout, in workspace: Workspace) throws(TransitError) -> String {
    let project = try checkout.project(among: workspace.projects.active())
    let open = try workspace.tasks.query(
      TaskSearch(TaskFilter(unfinishedOnly: true), project: project.map { .id($0.id) }))
    let place =
      project.map { "This checkout is the project \(short($0.name))." } ?? "This folder is no project's checkout."
    var lines = ["\(place) Queued: \(open.count(where: \.isQueued).counting("task"))."]
    if let branch = try checkout.branch() {
      let tasks = open.map(\.task).filter { $0.metadata["git.branch"] == branch }
      if let task = tasks.max(by: { $0.changed < $1.changed }) {
        let holder = task.work.claim.map { ", held by \(short($0.agent.shortName))" } ?? ""
        lines.append("This branch's task is \(task.typedID) (\(task.status.rawValue)\(holder)): \(short(task.name))")
      }
    }
    return (lines + ["", tools, commands]).joined(separator: "\n")
  }

  /// Returns the start of a name, in at most 60 bytes.
  private static func short(_ name: String) -> String {
    var start = name.lines[0]
    guard start.utf8.count > 60 else { return start }
    while start.utf8.count > 57 { start.removeLast() }
    return start + "…"
  }
}
