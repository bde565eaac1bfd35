import Glibc
import SystemKit
import TestSupport
import TransitApplication
import TransitDomain

/// Times the runner beside `git worktree add`, and a claim from a queue of chains.
func measureRunner() throws {
  let shop = try Workshop(Sandbox())
  let box = shop.box
  try box.inFolder(
    "Orbit",
    "for a in $(seq 30); do mkdir $a; for b in $(seq 100); do echo $a $b > $a/$b; done; done; git add .; git commit -qm Files"
  )
  try box.shell("mkfifo started; tmux new-session -d -s transit cat").succeeded()
  try box.write("agent.sh", #"echo > "$HOME/started"; transit move "$TRANSIT_TASK" ready-for-review"#)
  let started = try File(box.root + "/started", .update)
  let runner = try shop.startRunner("--reviews 100")
  defer { kill(runner, SIGKILL) }
  func queueOne(_ round: Int) throws -> Double {
    try box.seed("Task \(round)")
    let time = try milliseconds {
      try box.respond(.queue, round + 1)
      _ = try started.read(upTo: 1)
    }
    try eventually("the window to close") { try shop.windows().count == 1 }
    return time
  }
  func addWorktree(_ round: Int) throws -> Double {
    let command = [
      "git", "-C", box.root + "/Orbit", "worktree", "add", "-q", "-b", "plain-\(round)", "../plain-\(round)",
    ]
    return try timed(command, in: box).milliseconds
  }
  let start = try interleaved(rounds: 15, [queueOne, addWorktree])
  Deadline(after: .seconds(2)).sleep()
  let before = try processorMilliseconds(of: runner)
  Deadline(after: .seconds(20)).sleep()
  let idle = try processorMilliseconds(of: runner) - before
  let stuck = try shareOfCoreWhileNothingCanStart()
  let claims = try interleaved([claim(amongChainsOf: 10), claim(amongChainsOf: 1)])
  try printTable(
    ["The queue", "Time (ms)", "Against (ms)", "Ratio", "Goal"],
    [
      "from queueing to the agent's process, against git worktree add | \(start[0].text()) | \(start[1].text()) | \((start[0] / start[1]).against(3))",
      "a claim among 1,000 tasks in chains of ten, against no chains | \(claims[0].text()) | \(claims[1].text()) | \((claims[0] / claims[1]).against(2))",
      "CPU time of an idle runner in 20 seconds | \(idle.text(2)) | | |",
      "percent of a core, with 200 tasks that cannot start and one write a second | | | \(stuck.against(3))",
    ])
}

private func claim(amongChainsOf length: Int) throws -> (Int) throws -> Double {
  let box = try Sandbox()
  try box.seed("First")
  for number in 2...1001 {
    var draft = NewTask(project: .name("Orbit"), name: "Task \(number)")
    draft.isQueued = true
    if (number - 2) % length > 0 { draft.after = LinkEdit(adding: [.number(number - 1)]) }
    try box.workspace.tasks.create(draft, by: box.workspace.actor())
  }
  return { round in try timed([Sandbox.binary, "claim", "--author", "agent \(round)"], in: box).milliseconds }
}

/// Each task's branch is in the way, which only git can tell. The time of the runner's children counts too.
private func shareOfCoreWhileNothingCanStart() throws -> Double {
  let shop = try Workshop(Sandbox())
  try shop.queue(200)
  try shop.box.inFolder("Orbit", "for n in $(seq 200); do git branch t-$n-task-$n; done")
  try shop.box.seed("Written to")
  let runner = try shop.startRunner()
  defer { kill(runner, SIGKILL) }
  try shop.awaitOutput("Nothing is working")
  func used() throws -> Double {
    let fields = try shop.box.shell("sed 's/.*) //' /proc/\(runner)/stat").text.split(separator: " ")
    return fields[11...14].compactMap { Double($0) }.reduce(0, +) / Double(sysconf(Int32(_SC_CLK_TCK)))
  }
  let before = try used()
  let seconds = 30
  for second in 1...seconds {
    let next = Deadline(after: .seconds(1))
    try shop.box.transit("comment", "201", "Write \(second)")
    next.sleep()
  }
  return try (used() - before) / Double(seconds) * 100
}
