import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct MergeCrashTests {
  /// What happens between two git commands of a merge.
  enum Interference: String, CaseIterable {
    case userSwitchesBranch = "cd ~/orbit; git checkout -q other || git checkout -q main"
    case userCommits = "cd ~/orbit; echo kept > theirs; git add theirs; git commit -qm Theirs theirs"
    case userWritesFile = "echo kept > ~/orbit/one"
    case agentWritesFiles =
      "cd ~/orbit.worktrees/T-1 && echo kept > one && echo 'kept too' > late.local && touch ~/written"
    case kill = "kill -9 $(cat ~/pid)"
  }

  /// Returns a machine with a task in a worktree of Transit's, which has a commit and an uncommitted file.
  private func machine(settings: String) throws -> Sandbox {
    let box = try Sandbox.withCheckout("put retry.txt; echo '*.local' > .git/info/exclude")
    try box.inFolder("orbit", "git worktree add -qb retry ../work")
    try box.workInOwnWorktree("put one; echo draft > draft")
    try box.inFolder("orbit", "put later; git push -q; git branch other; echo edited >> retry.txt; echo mine > notes")
    try box.configureOrbit(settings)
    return box
  }

  /// Merges with a git that logs each of Transit's commands, and runs a script after the one at `step`.
  private func merge(in box: Sandbox, running script: String, after step: Int) throws -> (
    result: ChildProcess.Result, commands: [String]
  ) {
    let git = try #require(Environment.program(named: "git"))
    try box.installHook(
      "git",
      """
      PATH=${PATH#*:}
      \(git) "$@"
      status=$?
      echo " $* " | tr '\\n' ' ' | sed 's/$/\\n/' >> ~/commands
      if [ $(wc -l < ~/commands) -gt \(step) ] && mkdir ~/interfered 2> /dev/null; then
        env -i HOME="$HOME" PATH="$PATH" sh ~/interference > /dev/null 2>&1 < /dev/null
      fi
      exit $status
      """, in: "bin")
    try box.write("interference", script)
    let result = try box.shell("sh -c 'echo $$ > pid; PATH=$PWD/bin:$PATH exec transit merge 1'; exit $?")
    return (result, try box.text(of: "commands").lines)
  }

  @Test(arguments: ["merge: merge", "merge: squash, check: 'ls one'", "push: true"])
  func nothingIsLostOrUntrueWhateverHappensDuringAMerge(settings: String) throws {
    let commands = try merge(in: machine(settings: settings), running: "", after: .max).commands
    // Each run interferes just before and after the base branch moves. The full run does so after all other commands too.
    let moves = commands.indices.filter { commands[$0].contains(" --ff-only ") }
    try #require(moves.count == 1)
    var dice = Dice(seed: commands.count)
    let cases = Interference.allCases.flatMap { interference in
      let sample = commands.indices.shuffled(using: &dice).prefix(scaled(scaled(commands.count)))
      return Set([moves[0] - 1, moves[0]] + sample).sorted().map { (interference, $0) }
    }
    let outcomes = try together(2) { lane in
      try stride(from: lane, to: cases.count, by: 2).map { index in
        let (interference, step) = cases[index]
        let box = try machine(settings: settings)
        let result = try merge(in: box, running: interference.rawValue, after: step).result
        let faults = try faults(in: box, after: interference, result, pushes: settings.contains("push"))
        return (
          status: result.status,
          faults: faults.map {
            "\($0): \(interference) after\(commands[step].suffix(100))\n\(result.text)\(result.errors)"
          }
        )
      }
    }.joined()
    for fault in outcomes.flatMap(\.faults) { Issue.record("\(fault)") }
    #expect(Set(outcomes.map(\.status)).isSuperset(of: [0, 137]))
    tell(
      "\(outcomes.count) merges of \(commands.count) git commands were disturbed with \(settings), and \(outcomes.count { $0.status == 1 }) refused"
    )
  }

  private func faults(in box: Sandbox, after interference: Interference, _ result: ChildProcess.Result, pushes: Bool)
    throws -> [String]
  {
    var faults: [String] = []
    func expect(_ script: String, _ fault: String) throws {
      if try box.shell("cd orbit; " + script).status != 0 { faults.append(fault) }
    }
    try eventually("the temporary worktree to go") {
      try box.shell("ls -d home/temporary/* || ls -d orbit/.git/worktrees/transit-*").status != 0
    }
    let isOnBase = try box.files(of: pushes ? "origin.git" : "orbit").contains("draft")
    if interference != .kill {
      if try isOnBase != (result.status == 0) || isOnBase != box.task(1).summary.isMerged {
        faults.append("The outcome is untrue")
      }
      if isOnBase, try box.files().contains("draft") == result.text.contains("does not have it yet") {
        faults.append("The advice is untrue")
      }
      if result.text.contains("its worktree\n"), FileSystem.exists(box.root + "/orbit.worktrees/T-1") {
        faults.append("The worktree is there")
      }
    }
    try expect("! git cat-file -e other:draft", "Another branch has moved")
    try expect(
      "! git status --short | grep -vE '^( M retry.txt|\\?\\? notes|(\\?\\?| M) one)$'",
      "The files are not their branch's")
    try expect(
      "grep -q edited retry.txt && grep -q mine notes && git fsck --no-dangling && ! find .git -name '*.lock' | grep .",
      "The checkout is damaged")
    try expect("! git grep kept main -- one late.local", "Unseen work was merged")
    switch interference {
    case .userCommits: try expect("git cat-file -e main:theirs", "The user's commit is lost")
    case .userWritesFile: try expect("grep -q kept one", "The user's file is lost")
    case .agentWritesFiles:
      try expect(
        "[ ! -e ~/written ] || [ $(grep -r '^kept' ../orbit.worktrees | wc -l) = 2 ]", "The agent's files are lost")
    case .userSwitchesBranch, .kill:
      let state =
        "git rev-list --count --first-parent main; git ls-tree --name-only main; git show main:draft; git branch --format='%(refname:short)'; ls -d ../orbit*"
      let expected = "4 base draft later one retry.txt draft main other retry ../orbit"
      try expect("transit merge 1 && [ \"$(echo $(\(state)))\" = '\(expected)' ]", "A second merge does not finish it")
    }
    return faults
  }

  enum Rivals: CaseIterable { case twoTasks, sameTask, twoDataFolders }

  @Test(arguments: Rivals.allCases) func twoMergesAtOnceSucceedOrOneIsRefusedCleanly(rivals: Rivals) throws {
    for round in 0..<scaled(30) {
      let box = try machine(settings: round.isMultiple(of: 2) ? "merge: merge" : "merge: squash")
      let other = rivals == .twoDataFolders ? try Sandbox() : box
      if other !== box {
        for name in ["First", "Second"] { try other.seed(name) }
        try other.inFolder(box.root + "/work", "cp ../.gitconfig ~; transit project edit Orbit --repo .")
      }
      try other.work(on: 2, in: box.root + "/work", "put two")
      let merges = [(box, "1"), (other, rivals == .sameTask ? "1" : "2")]
      let results = try together(2) { try merges[$0].0.run(["--json", "merge", merges[$0].1]) }
      #expect(results.contains { $0.status == 0 })
      #expect(try box.inFolder("orbit", "git status --short") == "M retry.txt\n?? notes")
      for (result, (machine, number)) in zip(results, merges) where result.status != 0 {
        #expect(try result.json["error"] == "STATUS_CONFLICT", "\(result.text)")
        try machine.transit("merge", number)
      }
      let state = try box.inFolder("orbit", "git rev-list --count --first-parent main; git ls-tree --name-only main")
      let files = "base\ndraft\nlater\none\nretry.txt"
      #expect(state == (rivals == .sameTask ? "4\n\(files)" : "5\n\(files)\ntwo"))
    }
  }
}
