import SystemKit
import TestSupport
import TransitApplication
import TransitDomain

func compareCommands(_ stores: Stores) throws {
  let workload = Workload(total: 10_000, open: 1000)
  let small = try stores.transit(10_000)
  let large = try stores.transit(100_000)
  let rival = try workload.taskwarrior()
  let other = try Environment["BESIDE"].map { (binary: $0, box: try workload.transit(importedBy: $0)) }
  // Each gets the round and the number of an open task. The writes come last, so the reads see exactly 1,000 open tasks.
  typealias Arguments = (_ round: Int, _ open: Int) -> [String]
  let cases: [(name: String, goal: Double, scales: Bool, ours: Arguments?, theirs: Arguments)] = [
    ("show an open task", 0.06, true, { ["show", "\($1)"] }, { ["\($1)", "export"] }),
    (
      "show a long-finished task", 0.06, false, { _, _ in ["show", "\(workload.finished.number)"] },
      { _, _ in [workload.finished.uuid, "export"] }
    ),
    (
      "unfinished tasks as JSON", 0.13, false, { _, _ in ["list", "--json"] }, { _, _ in ["status:pending", "export"] }
    ),
    ("the board's first frame", 0.1, true, nil, { _, _ in ["list"] }),
    (
      "search all tasks", 0.09, false, { _, _ in ["list", "--all", "--json", "--search", Workload.searchWord] },
      { _, _ in ["/\(Workload.searchWord)/", "export"] }
    ),
    ("query all tasks", 0.4, false, { _, _ in ["intent", "query-tasks"] }, { _, _ in ["export"] }),
    ("move", 0.2, true, { ["move", "\($1)", "planning"] }, { ["\($1)", "modify", "priority:H"] }),
    (
      "add", 0.25, true, { round, _ in ["add", "Task \(round)", "-p", "Project1"] },
      { round, _ in ["add", "Task \(round)", "project:Project1"] }
    ),
  ]
  var rivalRows: [String] = []
  var scaleRows: [String] = []
  var besideRows: [String] = []
  for (name, goal, scales, ours, theirs) in cases {
    func transit(_ box: Sandbox, total: Int, binary: String = Sandbox.binary) -> (Int) throws -> Double {
      { round in
        try ours.map { try timed([binary] + $0(round, total - 500 + round), in: box).milliseconds }
          ?? RunningBoard(box, binary: binary).firstFrame
      }
    }
    let task = { (round: Int) in try timed(["task"] + theirs(round, 500 + round), in: rival).milliseconds }
    let beside = other.map { [transit($0.box, total: 10_000, binary: $0.binary)] } ?? []
    let times = try interleaved(
      [task, transit(small, total: 10_000)] + (scales ? [transit(large, total: 100_000)] : []) + beside)
    rivalRows.append("\(name) | \(times[1].text()) | \(times[0].text()) | \((times[1] / times[0]).against(goal))")
    if other != nil, let theirs = times.last {
      besideRows.append("\(name) | \(times[1].text(2)) | \(theirs.text(2)) | \((times[1] / theirs).against(1))")
    }
    if scales {
      scaleRows.append("\(name) | \(times[1].text()) | \(times[2].text()) | \((times[2] / times[1]).against(1.5))")
    }
  }
  let floor = try interleaved([
    { _ in try timed([FileSystem.parent(of: Sandbox.binary) + "/Floor", small.root + "/floor"], in: small).milliseconds
    },
    { try timed(["task", "add", "Task \($0)", "project:Project1"], in: rival).milliseconds },
  ])
  rivalRows.append(
    "the floor, against add | \(floor[0].text()) | \(floor[1].text()) | \((floor[0] / floor[1]).text(2)) |")
  try printTable(["10,000 tasks, 1,000 open", "Transit ms", "Taskwarrior ms", "Ratio", "Goal"], rivalRows)
  if let other { try printTable(["Beside " + other.binary, "This ms", "That ms", "Ratio", "Goal"], besideRows) }
  try printTable(["1,000 open", "10,000 tasks ms", "100,000 tasks ms", "Ratio", "Goal"], scaleRows)
}

func measureBoard(_ stores: Stores) throws {
  let boards = try [stores.transit(10_000, open: 100), stores.transit(10_000), stores.transit(100_000)].map {
    try RunningBoard($0)
  }
  let times = try interleaved(rounds: 81, boards.prefix(2).map { board in { _ in try board.press("j") } })
  try printTable(
    ["Board", "100 open ms", "1,000 open ms", "Ratio", "Goal"],
    ["key press | \(times[0].text(2)) | \(times[1].text(2)) | \((times[1] / times[0]).against(1.5))"])
  let rows = try zip(["10,000", "100,000"], boards.dropFirst()).map { size, board in
    let opened = try board.peakMegabytes()
    let before = try board.processorMilliseconds()
    Deadline(after: .seconds(5)).sleep()
    let idle = try board.processorMilliseconds() - before
    try board.type("/\(Workload.searchWord)", until: "older")
    try board.type("\rv", until: "✓")
    return "\(size) tasks | \(idle.text(2)) | \(opened.text()) | \(try board.peakMegabytes().against(50))"
  }
  try printTable(["Board", "CPU ms in 5 idle s", "MB when open", "MB after searching all", "Goal"], rows)
}

func measureSync() throws {
  let pairs = try [100, 10_000].map { total in
    let origin = try Origin()
    let box = try Workload(total: total, open: total / 10).transit()
    try box.transit("sync", "setup", origin.path)
    return (origin: origin, writer: box, reader: try origin.machine(), number: total)
  }
  let times = try interleaved(
    rounds: 21,
    pairs.map { pair in
      { round in
        try pair.writer.workspace.tasks.update(
          .number(pair.number), TaskEdit(name: "Edit \(round)"), by: .user("bench"))
        return try [pair.writer, pair.reader].reduce(0) {
          try $0 + timed([Sandbox.binary, "sync"], in: $1).milliseconds
        }
      }
    })
  let row =
    "push one edit, and pull it elsewhere | \(times[0].text()) | \(times[1].text()) | \((times[1] / times[0]).against(2))"
  try printTable(["Sync", "100 tasks ms", "10,000 tasks ms", "Ratio", "Goal"], [row])
}

func measureImport() throws {
  let source = (try Sandbox(), try Sandbox())
  let files = [
    try Workload(total: 10_000, open: 1000).writeTable(in: source.0, linked: true),
    try Workload(total: 100_000, open: 1000).writeTable(in: source.1, linked: true),
  ]
  var peak = 0.0
  let times = try withExtendedLifetime(source) {
    try interleaved(
      rounds: 3,
      files.map { file in
        { _ in
          let run = try timed([Sandbox.binary, "import", file], in: Sandbox())
          peak = max(peak, run.megabytes)
          return run.milliseconds
        }
      })
  }
  let row =
    "CSV with links | \(times[0].text()) | \(times[1].text()) | \((times[1] / times[0]).against(12)) | \(peak.against(1024))"
  try printTable(["Import", "10,000 tasks ms", "100,000 tasks ms", "Ratio", "Goal", "Peak MB", "Goal"], [row])
}
