import JSONKit
import SystemKit
import TestSupport

/// Times the hook for a finished tool call, on a machine where twelve other agents hold tasks.
func measureHooks() throws {
  let box = try Sandbox()
  for number in 1...1000 { try box.seed("Task \(number)") }
  for number in 1...12 { try HookClient(box, conversation: "agent \(number)").claim(number) }
  func hook(in conversation: String) throws -> (Int) throws -> Double {
    let event = HookClient(box, conversation: conversation).event("PostToolUse", HookClient.bash("make test"))
    let path = try box.write(conversation, event.text)
    return { _ in try timed([Sandbox.binary, "hook"], in: box, input: path).milliseconds }
  }
  func command(_ words: String...) -> (Int) throws -> Double {
    { _ in try timed([Sandbox.binary] + words, in: box).milliseconds }
  }
  let times = try interleaved(
    rounds: 101, [hook(in: "idle"), command("--version"), hook(in: "agent 1"), command("show", "1")])
  let rows = [("no task, against --version", 0, 1.3), ("a task, against show", 2, 1.5)]
  try printTable(
    ["A hook in a client that holds", "Time (ms)", "Against (ms)", "Ratio", "Goal"],
    rows.map { name, at, goal in
      "\(name) | \(times[at].text(2)) | \(times[at + 1].text(2)) | \((times[at] / times[at + 1]).against(goal))"
    })
}
