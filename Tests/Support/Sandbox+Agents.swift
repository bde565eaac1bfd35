import SystemKit
import TransitApplication
import TransitDomain
import TransitStore

extension Sandbox {
  /// An agent that has no process.
  package func agent(_ name: String, session: String? = nil) -> Actor {
    .agent(Caller(Agent(name, session: session, machine: "desk")))
  }

  /// Claims a task for an agent that runs on this machine.
  package func claimHere(_ number: Int, as name: String) throws {
    try workspace.agents.claim(ClaimRequest(task: .number(number)), by: workspace.actor(Signature(name: name), .agent))
  }

  /// Claims a task, or the best queued one, and returns its number.
  @discardableResult
  package func claim(_ number: Int? = nil, as name: String, session: String? = nil, activity: String? = nil) throws
    -> Int?
  {
    var request = ClaimRequest()
    request.task = number.map(TaskReference.number)
    let agent = agent(name, session: session)
    guard let task = try workspace.agents.claim(request, by: agent).grant?.task else { return nil }
    var report = ProgressReport()
    report.activity = activity
    if activity != nil { try workspace.agents.report(report, on: .id(task.id), by: agent) }
    return task.number
  }

  package func ask(_ question: String, choices: [String] = [], on number: Int, as name: String) throws {
    try workspace.agents.ask(question, choices: choices, on: .number(number), by: agent(name))
  }

  package func handOver(_ number: Int, _ status: Status = .readyForReview, note: String? = nil, as name: String) throws
  {
    try workspace.tasks.update(.number(number), TaskEdit(status: status, comment: note), by: agent(name))
  }

  package func handOver(spec: String, steps: [String] = [], on number: Int, as name: String) throws {
    var edit = TaskEdit(status: .readyForImplementation)
    edit.spec = SpecDraft(text: spec, steps: steps.map { SpecDraft.Step(name: $0) })
    try workspace.tasks.update(.number(number), edit, by: agent(name))
  }

  /// Returns the user's reply as the agent's wait would, without waiting.
  @discardableResult
  package func takeReply(on number: Int, as name: String) throws -> UserReply {
    try workspace.agents.takeReply(on: .number(number), by: agent(name)).reply
  }

  package func respond(_ action: ResponseAction, _ numbers: Int..., text: String? = nil) throws {
    try workspace.inbox.respond(action, to: .named(numbers.map(TaskReference.number)), text: text, by: .user("me"))
  }

  /// Runs a script in a folder of the sandbox, and returns its output. It stops at the first command that fails.
  /// The script can call `put FILE [TEXT]`, which writes a file and commits it.
  @discardableResult
  package func inFolder(_ folder: String, _ script: String) throws -> String {
    let put = #"put() { echo "${2:-$1}" > "$1"; git add -- "$1"; git commit -qm "Write $1"; }"#
    return try shell("set -e; \(put); cd \"$1\"\n\(script)", folder).succeeded().text.trimmed
  }

  /// Has an agent claim a task in a folder, run a script there as `inFolder` does, and hand the task over.
  package func work(on number: Int, in folder: String, _ script: String) throws {
    let handoff = "transit move \(number) ready-for-review -c Ready --author bot"
    try inFolder(folder, "transit claim \(number) --author bot\n\(script)\n\(handoff)")
  }

  /// Has Transit make a worktree for a task from the main branch of `orbit`, and returns its path.
  @discardableResult
  package func makeOwnWorktree(for number: Int) throws -> String {
    try workspace.worktrees.make(for: task(number).summary, in: root + "/orbit", at: "main", branch: "task-\(number)")
      .path
  }

  /// Writes the settings of the project Orbit, given as YAML on one line, to `config.yml`.
  package func configureOrbit(_ settings: String) throws {
    try write("home/config.yml", "projects:\n  Orbit: {\(settings)}\n")
  }

  /// Makes the repository `orbit` with one commit, and its worktree `work` on a branch, which it returns.
  @discardableResult
  package func makeWorktree(branch: String = "retry") throws -> String {
    let script = """
      git config --global user.name me && git config --global user.email me@localhost
      git init -q -b main orbit && cd orbit && git remote add origin git@example.com:me/orbit.git
      printf 'one\\ntwo words here\\nthree\\n' > retry.txt && git add . && git commit -qm Start && git worktree add -q -b "$1" ../work
      """
    try shell(script, branch).succeeded()
    try workspace.projects.update(
      .name("Orbit"), ProjectEdit(repository: "https://example.com/me/orbit"), by: .user("me"))
    return root + "/work"
  }
}
