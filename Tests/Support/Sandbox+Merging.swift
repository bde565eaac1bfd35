import JSONKit
import SystemKit
import TransitDomain

extension Sandbox {
  /// Makes a machine with two tasks and a linked checkout `orbit`, whose remote is `origin.git`.
  /// - Parameter start: A script that adds to the repository before it is first pushed.
  package static func withCheckout(_ start: String = "") throws -> Sandbox {
    let box = try Sandbox()
    for name in ["First", "Second"] { try box.seed(name) }
    try box.write(
      ".gitconfig",
      "[user]\nname = me\nemail = me@localhost\n[init]\ndefaultBranch = main\n[protocol \"file\"]\nallow = always\n")
    try box.inFolder(
      ".",
      """
      git init -q --bare origin.git; git init -q orbit; cd orbit; git remote add origin "$HOME/origin.git"; put base
      \(start)
      git push -qu origin main; transit project edit Orbit --repo .
      """)
    return box
  }

  /// Has an agent do a task in a worktree of Transit's, and returns that folder.
  @discardableResult
  package func workInOwnWorktree(on number: Int = 1, _ script: String) throws -> String {
    let path = try makeOwnWorktree(for: number)
    try work(on: number, in: path, script)
    return path
  }

  /// Has Transit start a shell script as the agent of a task, and waits for its handoff. Its window stays open.
  /// - Parameter settings: The project's settings, as YAML on one line.
  package func startAgent(on number: Int = 1, settings: String = "", _ script: String) throws {
    try write("agent.sh", "\(script)\ntransit move \(number) ready-for-review -c Ready\nexec cat\n")
    try write("home/config.yml", "agents: {own: 'sh ~/agent.sh'}\nagent: own\nprojects:\n  Orbit: {\(settings)}\n")
    try transit("start", "\(number)")
    try eventually("the handoff") { try task(number).changes.contains { $0.context.code?.handed != nil } }
  }

  /// Installs a git hook in `orbit`.
  package func installHook(_ name: String, _ script: String, in folder: String = "orbit/.git/hooks") throws {
    try FileSystem.makeDirectory(root + "/" + folder)
    try FileSystem.giveOwnerAllRights(to: write("\(folder)/\(name)", "#!/bin/sh\n\(script)\n"))
  }

  package func files(on branch: String = "main", of folder: String = "orbit") throws -> [String] {
    try inFolder(folder, "git ls-tree -r --name-only \(branch)").lines
  }

  /// Runs a command that must be refused and leave `orbit` and its remote as they were, and returns its hint.
  package func refusal(_ arguments: String...) throws -> String {
    let state = """
      git for-each-ref refs/heads; git -C ../origin.git for-each-ref refs/heads/main; git worktree list; git ls-files -s
      git status --short 2>&1 || true; find ../home -path '*/temporary/*'
      """
    let before = try inFolder("orbit", state)
    let result = try run(["--json"] + arguments)
    guard result.status == 1 else { throw TestFailure("Not refused: \(result.text)\(result.errors)") }
    guard try inFolder("orbit", state) == before else {
      throw TestFailure("The refusal changed something: \(result.text)")
    }
    return try result.json["hint"].string ?? ""
  }

  /// Waits until no process of Transit's is working on this machine's tasks in the background.
  package func awaitBackgroundWork() throws {
    try eventually("the background processes to end") {
      try shell("pgrep -f '^[^ ]* --home \(home) (after-handoff|clean-up|merge-job)'").status == 1
    }
  }
}
