import JSONKit
import SystemKit
import TestSupport
import TransitDomain

/// What a host sees, in real time. It takes a quarter of an hour.
func measurePace() throws {
  let idle = try Pair()
  let board = try RunningBoard(idle.there)
  let waiter = try Server([Sandbox.binary, "wait", "1", "--until", "abandoned"], in: idle.there)
  let quiet = Deadline(after: .seconds(610))
  var rows = try [measureHandoff(), measureBurst(), measureBusyPeer(), measureFirstPush()]
  while !quiet.hasPassed {
    try board.settle()
    Deadline(after: .seconds(1)).sleep()
  }
  try idle.thereSSH.first("")
  Deadline(after: .seconds(240)).sleep()
  let connections = Double(try idle.thereSSH.connections()) / 4
  rows.append("connections a minute of a board and a wait, untouched for ten minutes | \(connections.against(1))")
  waiter.stop()
  try printTable(["Sync", "Measured", "Goal"], rows)
}

/// Two machines on one remote.
private struct Pair {
  let origin: Origin
  let here: Sandbox
  let there: Sandbox
  let hereSSH: FakeSSH
  let thereSSH: FakeSSH

  init() throws {
    origin = try Origin()
    here = try Sandbox()
    there = try Sandbox()
    hereSSH = try FakeSSH(for: here)
    thereSSH = try FakeSSH(for: there)
    try here.seed("Task")
    for box in [here, there] { try box.transit("sync", "setup", FakeSSH.address(of: origin)) }
    for ssh in [hereSSH, thereSSH] { try ssh.first("") }
  }
}

private func measureHandoff() throws -> String {
  let pair = try Pair()
  let board = try RunningBoard(pair.there)
  // Each starts just after a check, which is the worst moment.
  let delays = try (1...5).map { count in
    try milliseconds {
      let number = try pair.here.json("add", "Task")["displayId"].int ?? 0
      try pair.here.transit("move", "\(number)", "ready-for-review")
      try board.read(until: "(\(count)) Transit")
    }
  }
  return
    "seconds until a handoff shows on another machine's board, the most of 5 | \(((delays.max() ?? 0) / 1000).against(10))"
}

private func measureBurst() throws -> String {
  let pair = try Pair()
  let board = try RunningBoard(pair.here)
  for step in 0..<30 {
    let next = Deadline(after: .seconds(2))
    try pair.here.transit("edit", "1", "-m", "step=\(step)")
    try board.settle()
    next.sleep()
  }
  return
    "pushes in a minute with a write every 2 seconds | \(Double(try pair.hereSSH.connections(to: "receive-pack")).against(6))"
}

private func measureBusyPeer() throws -> String {
  let pair = try Pair()
  for ssh in [pair.hereSSH, pair.thereSSH] { try ssh.first("sleep 0.5") }
  let writer = try Server(
    ["sh", "-c", "while :; do transit move 1 ready-for-review; transit move 1 spec; sleep 0.5; done"], in: pair.here)
  try eventually("the first pushes") { try pair.hereSSH.connections() > 2 }
  try pair.there.seed("Rival")
  let time = try milliseconds { try pair.there.transit("sync") }
  writer.stop()
  return "seconds to get a push in beside two handoffs a second, over a slow link | \((time / 1000).against(40))"
}

private func measureFirstPush() throws -> String {
  let times = try [10_000, 50_000].map { total in
    let origin = try Origin()
    return try withExtendedLifetime(origin) {
      try timed([Sandbox.binary, "sync", "setup", origin.path], in: Workload(total: total, open: 1000).transit())
        .milliseconds
    }
  }
  return "a first push of 50,000 tasks, against 10,000 | \((times[1] / times[0]).against(6))"
}
