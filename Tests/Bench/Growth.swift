import JSONKit
import SystemKit
import TestSupport
import TransitApplication
import TransitDomain

private func row(_ name: String, _ times: [Double], goal: Double) -> String {
  "\(name) | \(times[0].text(2)) | \(times[1].text(2)) | \((times[1] / times[0]).against(goal))"
}

func measureGrowth(_ stores: Stores) throws {
  let rows =
    try measureHotTask() + [measureWriteBesideReaders(stores), measureOutsideWrite(stores), measureReport(stores)]
  try printTable(["As it grows", "Small ms", "Large ms", "Ratio", "Goal"], rows)
}

private func measureHotTask() throws -> [String] {
  let box = try Workload(total: 1000, open: 1000).transit()
  let client = try MCPClient("codex", in: box)
  func report(on number: Int) -> (Int) throws -> Double {
    { step in
      try milliseconds {
        try client.call("report_progress", ["displayId": .int(number), "activity": .string("Step \(step)")])
      }
    }
  }
  func edit(_ number: Int) -> (Int) throws -> Double {
    { try timed([Sandbox.binary, "edit", "\(number)", "-m", "step=\($0)"], in: box).milliseconds }
  }
  func call(_ tool: String, _ input: @escaping (Int) -> JSON) -> (Int) throws -> Double {
    { round in try milliseconds { try client.call(tool, input(round)) } }
  }
  let claims = [1, 2].map { number in call("claim_task") { _ in ["displayId": .int(number)] } }
  let updates = [1, 2].map { number in
    call("update_metadata") { ["displayId": .int(number), "brief": true, "metadata": ["step": .string("\($0)")]] }
  }
  for number in [1, 2] { try client.call("claim_task", ["displayId": .int(number)]) }
  for step in 0..<5000 { _ = try report(on: 2)(step) }
  return [
    row("an edit of a fresh task, and of one with 5,000 updates", try interleaved([edit(3), edit(2)]), goal: 2),
    row("a progress report over MCP, the same", try interleaved([report(on: 1), report(on: 2)]), goal: 2),
    row("a brief update-metadata over MCP, the same", try interleaved(updates), goal: 2),
    row("a claim over MCP, the same", try interleaved(claims), goal: 2),
  ]
}

private func measureWriteBesideReaders(_ stores: Stores) throws -> String {
  let box = try stores.transit(10_000)
  let search = [Sandbox.binary, "list", "--all", "--search", Workload.searchWord]
  let alone = try interleaved([{ _ in try timed(search, in: box).milliseconds }])
  let readers = try (0..<4).map { _ in try Server(["sh", "-c", #"while "$@"; do :; done"#, "sh"] + search, in: box) }
  let writes = try withExtendedLifetime(readers) {
    try (0..<100).map { try timed([Sandbox.binary, "comment", "9500", "Note \($0)"], in: box).milliseconds }
  }
  return row("one search, and the slowest of 100 writes beside four readers", alone + [writes.max() ?? 0], goal: 5)
}

private func measureOutsideWrite(_ stores: Stores) throws -> String {
  let costs = try interleaved(
    [stores.transit(10_000), stores.transit(10_000, open: 10_000)].map { box in
      let board = try RunningBoard(box)
      return { round in
        try board.settle()
        let before = try board.processorMilliseconds()
        try box.transit("edit", "10000", "--name", "Write\(round)")
        try board.settle()
        return try board.processorMilliseconds() - before
      }
    })
  return row("the board's CPU for one outside write, with 1,000 and 10,000 open", costs, goal: 2)
}

private func measureReport(_ stores: Stores) throws -> String {
  let times = try interleaved(
    [stores.transit(10_000), stores.transit(100_000)].map { box in
      // The period holds the same work in both.
      try box.transit("move", "--where", "project:Project3 status:idea", "done")
      return { _ in try timed([Sandbox.binary, "report"], in: box).milliseconds }
    })
  return row("a four-week report, with 10,000 and 100,000 tasks", times, goal: 2)
}

func measureMemory(_ stores: Stores) throws {
  let box = try stores.transit(100_000)
  let origin = try Origin()
  func row(_ name: String, _ arguments: [String], in box: Sandbox, goal: Double = 100) throws -> String {
    let run = try timed(["sh", "-c", #"ulimit -v 250000 && exec "$@""#, "sh", Sandbox.binary] + arguments, in: box)
    return "\(name) | \((run.milliseconds / 1000).text()) | \(run.megabytes.against(goal))"
  }
  let rows = [
    try row("export", ["export"], in: box, goal: 30),
    try row("list all as JSON", ["list", "--all", "--json"], in: box, goal: 250),
    try row("joining an empty remote", ["sync", "setup", origin.path], in: box),
    try row("joining that remote from an empty machine", ["sync", "setup", origin.path], in: Sandbox()),
  ]
  try box.transit("sync", "forget")
  try printTable(["100,000 tasks, in 250 MB of address space", "Seconds", "Peak MB", "Goal"], rows)
}
