import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct MergeCrashTests {
  /// The git commands of a merge that write somewhere.
  private static let writes: [String] = [
    "fetch", "clone", "checkout", "unpack-objects", "push", "merge", "worktree", "update-ref",
  ]

  /// Returns a machine with a task in a worktree of Transit's, which has a commit and an uncommitted file.
  private func machine(settings: String) throws -> Sandbox {
    let box = try Sandbox()
    for name in ["First", "Second"] { try box.seed(name) }
    try box.makeWorktree()
    try box.inFolder(
      "orbit",
      "transit project link; git clone -q --bare . ../origin.git; git remote set-url origin ../origin.git; git fetch -q"
    )
    try box.inFolder("orbit", "git remote set-url origin \(box.root)/origin.git")
    try box.work(on: 1, in: box.makeOwnWorktree(for: 1), "put one; echo draft > draft")
    try box.inFolder("orbit", "put later; echo edited >> retry.txt; echo mine > notes")
    try box.configureOrbit(settings)
    return box
  }

  /// Merges with a git that logs each command, and then kills Transit if the shell condition holds.
  private func merge(in box: Sandbox, killingIf condition: String) throws -> (died: Bool, commands: [String]) {
    let git = try #require(Environment.program(named: "git"))
    try FileSystem.makeDirectory(box.root + "/bin")
    try box.write(
      "bin/git",
      """
      #!/bin/sh
      \(git) "$@"
      status=$?
      echo " $* " >> \(box.root)/commands
      if \(condition); then kill -9 $PPID; fi
      exit $status
      """)
    let status = try box.shell("chmod +x bin/git; PATH=$PWD/bin:$PATH transit merge 1; exit $?").status
    #expect(status == 0 || status == 137)
    return (status == 137, try box.text(of: "commands").lines)
  }

  private func expectFinished(_ box: Sandbox, pushes: Bool, _ context: String) throws {
    let again = try box.run(["merge", "1"])
    #expect(again.status == 0, "\(context): \(again.errors)")
    let state = try box.inFolder(
      "orbit",
      """
      git rev-list --count --first-parent main; git ls-tree --name-only main; git show main:draft; git status --short
      git branch --format='%(refname:short)'; git worktree list | wc -l; git fsck --no-dangling; ls -d ../orbit*
      find .git -name '*.lock'; find ../home -name '*.clone' -o -path '*/worktrees/*.json'
      """)
    let expected = "3 draft later one retry.txt draft M retry.txt ?? notes main retry 2 ../orbit"
    #expect(state.split(whereSeparator: \.isWhitespace).joined(separator: " ") == expected, "\(context)")
    let task = try box.task(1).summary
    #expect(task.status == .done && task.work.code.merge != nil, "\(context)")
    let tips = try box.inFolder("orbit", "git rev-parse main; git -C ../origin.git rev-parse main").lines
    #expect((tips[0] == tips[1]) == pushes, "\(context)")
  }

  @Test(arguments: [
    "merge: merge", "merge: squash, check: 'ls one'", "check: 'ls one', push: true", "merge: squash, push: true",
  ])
  func aKilledMergeIsFinishedByRunningItAgain(settings: String) throws {
    let pushes = settings.contains("push")
    let whole = try machine(settings: settings)
    let commands = try merge(in: whole, killingIf: "false").commands
    try expectFinished(whole, pushes: pushes, "Not killed")
    // Each run kills after every command that writes. The full run kills after all the others too.
    var dice = Dice(seed: commands.count)
    let writing = commands.indices.filter { step in Self.writes.contains { commands[step].contains(" \($0) ") } }
    let steps = Set(writing + commands.indices.shuffled(using: &dice).prefix(scaled(commands.count))).sorted()
    var kills = 0
    for step in steps {
      let box = try machine(settings: settings)
      kills += try merge(in: box, killingIf: "[ $(wc -l < \(box.root)/commands) -gt \(step) ]").died ? 1 : 0
      try expectFinished(box, pushes: pushes, "Killed after" + commands[step].suffix(120))
    }
    #expect(kills >= writing.count)
    tell("\(kills) merges killed and finished with \(settings)")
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
      let files = "draft\nlater\none\nretry.txt"
      #expect(state == (rivals == .sameTask ? "3\n\(files)" : "4\n\(files)\ntwo"))
    }
  }
}
