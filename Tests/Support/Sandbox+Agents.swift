import SystemKit
import TransitApplication
import TransitDomain
import TransitStore

extension Sandbox {
  /// Runs one step of an agent that has no process.
  @discardableResult
  package func asAgent<Value>(
    _ name: String, session: String? = nil, _ step: (AgentWork, Transaction) throws -> Value
  ) throws -> Value {
    try workspace.store.write {
      try step(AgentWork(Agent(name, session: session, machine: "desk"), tasks: workspace.tasks), $0)
    }
  }

  /// Claims a task, or the best queued one, and returns its number.
  @discardableResult
  package func claim(_ number: Int? = nil, as name: String, session: String? = nil, activity: String? = nil) throws
    -> Int?
  {
    var wish = AgentWork.Wish()
    wish.task = number.map(TaskReference.number)
    guard let task = try asAgent(name, session: session, { try $0.claim(wish, in: $1) })?.task else { return nil }
    var report = AgentWork.Report()
    report.activity = activity
    if activity != nil { try asAgent(name, session: session) { try $0.report(report, on: .id(task.id), in: $1) } }
    return task.summary.number
  }

  package func ask(_ question: String, choices: [String] = [], on number: Int, as name: String) throws {
    try asAgent(name) { try $0.ask(question, choices: choices, on: .number(number), in: $1) }
  }

  package func handOver(_ number: Int, _ status: Status = .readyForReview, note: String? = nil, as name: String) throws
  {
    try asAgent(name) { try $0.move(TaskUpdate(.number(number), TaskEdit(status: status, comment: note)), in: $1) }
  }

  package func respond(_ action: ResponseAction, _ numbers: Int..., text: String? = nil) throws {
    try workspace.tasks.respond(action, to: .named(numbers.map(TaskReference.number)), text: text, by: Author("me"))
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
      .name("Orbit"), ProjectEdit(repository: "https://example.com/me/orbit"), by: Author("me"))
    return root + "/work"
  }
}
