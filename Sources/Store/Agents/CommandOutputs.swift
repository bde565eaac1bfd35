import SystemKit
import TransitDomain

/// The output of failed commands, for the user and the agents on this machine. It can hold secrets, so the journal only
/// says that a command has failed. A file that cannot be read counts as missing.
package struct CommandOutputs: Sendable {
  private let folder: String

  package init(in places: Places) { folder = places.checks }

  /// Saves the output of the check that is about to send a handoff back.
  package func save(_ output: String, ofCheckOn handoff: UUID) throws {
    try save("Its output ends with:\n\n" + output.asOutputBlock(lines: 60), as: handoff.text + ".sent")
  }

  /// Saves the logs of the checks on GitHub that are about to send a handoff back.
  package func save(_ logs: [(name: String, output: String)], sentWith handoff: UUID) throws {
    let texts = logs.map { "\($0.name) has failed:\n\n" + $0.output.asOutputBlock(lines: 60) }
    try save(texts.joined(separator: "\n\n"), as: handoff.text + ".sent")
  }

  /// Saves the output of the command that is about to give a task up. With nil, it forgets an earlier one.
  package func save(_ output: String?, ofStartOf task: UUID) throws {
    guard let output = output?.unlessBlank else { return try FileSystem.remove("\(folder)/\(task.text).start") }
    try save(output.asOutputBlock(lines: 20), as: task.text + ".start")
  }

  /// - Parameter moment: When the task was given up. An older output belongs to an earlier start.
  func output(ofStartOf task: UUID, at moment: Timestamp) -> String? {
    let name = task.text + ".start"
    let saved = FileSystem.modificationTime(of: folder + "/" + name) ?? 0
    return abs(moment.milliseconds - saved) < 60_000 ? text(of: name) : nil
  }

  /// Adds the check's output to the note with which it has sent work back.
  func adding(to change: Change) -> Change {
    guard change.author.role == .transit, let handoff = change.repliesTo else { return change }
    return text(of: handoff.text + ".sent").map { change.withComment((change.comment ?? "") + "\n\n" + $0) } ?? change
  }

  private func save(_ text: String, as name: String) throws {
    try FileSystem.makeDirectory(folder)
    try FileSystem.replace(folder + "/" + name, with: Array(text.utf8))
  }

  private func text(of name: String) -> String? {
    (try? FileSystem.contents(of: folder + "/" + name)).map { String(decoding: $0, as: UTF8.self) }
  }
}
