import TestSupport

func measurePlanning(_ stores: Stores) throws {
  let box = try stores.transit(10_000, open: 10_000)
  let plain = try RunningBoard(box)
  let searching = try RunningBoard(box)
  _ = try searching.press("/")
  // A common word, which keeps nearly all tasks, and a rare one, which is looked for in all of every text.
  let keys = ["retry", Workload.searchWord].flatMap { $0.map(String.init) + $0.map { _ in "\u{7F}" } }
  let presses = try interleaved(
    rounds: 3 * keys.count, [{ _ in try plain.press("j") }, { try searching.press(keys[$0 % keys.count]) }])

  let thousand = (1...1000).map(String.init)
  func move(_ tasks: [String]) -> (Int) throws -> Double {
    {
      try timed([Sandbox.binary, "move"] + tasks + [$0.isMultiple(of: 2) ? "spec" : "planning"], in: box).milliseconds
    }
  }
  let moves = try interleaved(rounds: 7, [move(["5000"]), move(thousand)])
  try printTable(
    ["10,000 open", "Plain ms", "This ms", "Ratio", "Goal"],
    [
      "a key in the search, against j | \(presses[0].text(2)) | \(presses[1].text(2)) | \((presses[1] / presses[0]).against(3))",
      "moving 1,000 tasks, against one | \(moves[0].text()) | \(moves[1].text()) | \((moves[1] / moves[0]).against(40))",
    ])
}
