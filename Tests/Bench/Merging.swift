import JSONKit
import SystemKit
import TestSupport

/// Times a merge beside git's own, and what merges and unmerged tasks cost other commands.
func measureMerging() throws {
  let rows = [
    ("a merge among 30,000 files, against git worktree add and git merge", try mergeInLargeRepository(), 2),
    (
      "the inbox after a commit, with 100 unmerged tasks against 10",
      try interleaved(rounds: 11, [inbox(with: 100), inbox(with: 10)]), 2
    ),
    (
      "a hook after 2,000 merges, against none",
      try interleaved(rounds: 101, [hook(afterMerges: 2000), hook(afterMerges: 0)]), 1.1
    ),
  ]
  try printTable(
    ["Merging", "Time (ms)", "Against (ms)", "Ratio", "Goal"],
    rows.map { name, times, goal in
      "\(name) | \(times[0].text()) | \(times[1].text()) | \((times[0] / times[1]).against(goal))"
    })
}

func measureDiffAfterHistory() throws {
  let times = try interleaved([diff(after: 5000), diff(after: 1)])
  try printTable(
    ["History", "5,000 finished tasks ms", "One ms", "Ratio", "Goal"],
    ["transit diff | \(times[0].text()) | \(times[1].text()) | \((times[0] / times[1]).against(1.1))"])
}

private func mergeInLargeRepository() throws -> [Double] {
  let box = try Sandbox.withCheckout(
    "for a in $(seq 100); do mkdir $a; for b in $(seq 300); do echo $a $b > $a/$b; done; done; git add .; git -c gc.auto=0 commit -qm Files; git gc -q"
  )
  func byTransit(_ round: Int) throws -> Double {
    try box.seed("Task")
    try box.workInOwnWorktree(on: round + 3, "put transit-\(round); sleep 1; git status")
    try box.inFolder("orbit", "put later-\(round); git status; sync")
    return try timed([Sandbox.binary, "merge", "\(round + 3)"], in: box).milliseconds
  }
  func byGit(_ round: Int) throws -> Double {
    try box.inFolder(
      "orbit", "git checkout -qb plain-\(round); put plain-\(round); git checkout -q main; put then-\(round); sync")
    let script = "git -C orbit worktree add -q --detach ../plain main && git -C plain merge -q --no-edit plain-\(round)"
    let time = try timed(["env", "-C", box.root, "sh", "-c", script], in: box).milliseconds
    try box.inFolder("orbit", "git worktree remove ../plain")
    return time
  }
  return try interleaved(rounds: 5, [byTransit, byGit])
}

private func inbox(with count: Int) throws -> (Int) throws -> Double {
  let box = try Sandbox.withCheckout()
  for number in 3..<count + 3 {
    try box.seed("Task")
    try box.workInOwnWorktree(on: number, "put file-\(number)")
    try box.transit("approve", "\(number)")
  }
  return { round in
    try box.inFolder("orbit", "put unrelated-\(round)")
    return try timed([Sandbox.binary, "inbox"], in: box).milliseconds
  }
}

/// Each merge is of a task that Transit has started an agent on. Without merges, the store has as many finished tasks.
private func hook(afterMerges count: Int) throws -> (Int) throws -> Double {
  let box = try Sandbox.withCheckout()
  try box.shell("tmux new-session -d -s transit cat").succeeded()
  defer { _ = try? box.shell("tmux kill-server") }
  for number in 3..<2003 {
    try box.seed("Task", count > 0 ? .idea : .done)
    guard count > 0 else { continue }
    try box.startAgent(on: number, "echo \(number) > base; git commit -qam Work")
    try box.transit("merge", "\(number)")
  }
  let client = HookClient(box, conversation: "agent")
  try client.claim(1)
  let event = try box.write("event", client.event("PostToolUse", HookClient.bash("make test")).text)
  return { _ in try timed([Sandbox.binary, "hook"], in: box, input: event).milliseconds }
}

private func diff(after count: Int) throws -> (Int) throws -> Double {
  let box = try Sandbox.withCheckout()
  for number in 1...count {
    try box.seed("Task", .done, metadata: ["git.branch": "old-\(number)"], hoursAgo: 100)
  }
  try box.workInOwnWorktree("put one")
  return { _ in try timed([Sandbox.binary, "diff", "1"], in: box).milliseconds }
}
