import JSONKit
import TerminalKit
import TransitAPI
import TransitApplication
import TransitDomain
import TransitInterchange
import TransitPresentation

/// What an import did, and how it read its source.
struct ImportResult {
  let plan: Importer.Plan
  let outcome: TransferService.Outcome
  let isDryRun: Bool

  private var log: ImportLog { plan.log }
  private var skipped: [(key: String, value: Int)] { log.skipped.sorted { $0.key < $1.key } }
  var notes: [String] {
    let cycles = outcome.cycles.prefix(10).map {
      "Skipped a link, because putting \($0.later.quoted) after \($0.earlier.quoted) would make a cycle."
    }
    let more = outcome.cycles.count > 10 ? ["Skipped \(outcome.cycles.count - 10) more links for the same reason."] : []
    return log.notes.map { $0.text(advising: \.shellAdvice) } + cycles + more
  }

  private var skippedCount: Int { log.skipped.values.reduce(0, +) }
  private var leftOut: [(key: String, value: Int)] { log.leftOut.sorted { $0.key < $1.key } }
  private var statuses: [(key: String, value: Status)] { log.statuses.sorted { $0.key < $1.key } }
  /// Transit's own export has all its fields.
  private var missing: [SourceField] { log.uses.isEmpty ? [] : log.missingFields }

  func lines(_ console: Console, _ when: When) -> [Line] {
    let palette = console.palette
    let headline =
      "\(plan.format.title): \(outcome.added) added, \(outcome.alreadyThere) already there, \(skippedCount) skipped."
    var lines =
      [Line(headline, palette.text.bold)] + sentences.flatMap { palette.paragraph($0, width: console.layoutWidth) }
    let facts = reading.filter { !$0.items.isEmpty }.flatMap {
      palette.entry(
        $0.label, $0.items.joined(separator: ", "), $0.isLoss ? palette.warning : nil, indent: 11,
        width: console.layoutWidth)
    }
    if !facts.isEmpty { lines += [Line()] + facts }
    if console.width != nil, !notes.isEmpty {
      lines += [Line()] + notes.flatMap { palette.paragraph($0, palette.warning, width: console.layoutWidth) }
    }
    guard isDryRun else { return lines }
    for (task, project) in outcome.first { lines += [Line()] + preview(of: task, in: project, console, when) }
    return lines + [Line(), Line("This was a dry run: nothing was written.", palette.text)]
  }

  var json: JSON {
    let columns: [JSON] = log.uses.map { ["column": .string($0.title), "field": .string($0.field.rawValue)] }
    return [
      "format": .string(plan.format.rawValue), "added": .int(outcome.added), "alreadyThere": .int(outcome.alreadyThere),
      "skipped": .int(skippedCount), "skippedReasons": .object(JSONObject(skipped.map { ($0.key, .int($0.value)) })),
      "newProjects": .array(outcome.newProjects.map(JSON.string)), "renumbered": .int(outcome.renumbered),
      "completed": .int(outcome.completed), "linked": .int(outcome.linked), "dryRun": .bool(isDryRun),
      "columns": .array(columns),
      "statuses": .object(JSONObject(statuses.map { ($0.key, .string($0.value.rawValue)) })),
      "missingFields": .array(missing.map { .string($0.rawValue) }),
      "leftOut": .object(JSONObject(leftOut.map { ($0.key, .int($0.value)) })),
      "notes": .array(notes.map(JSON.string)),
      "preview": .array(isDryRun ? outcome.first.map(TaskJSON.preview.json) : []),
    ]
  }

  private var sentences: [String] {
    var lines = skipped.map { "Skipped \($0.value): \($0.key)" }
    if !outcome.newProjects.isEmpty { lines.append("New projects: " + outcome.newProjects.joined(separator: ", ")) }
    if outcome.linked > 0 { lines.append("Added \(outcome.linked.counting("link")) to put tasks in order.") }
    if outcome.completed > 0 {
      lines.append("Of the tasks that were already there, \(outcome.completed) got changes that were missing here.")
    }
    if outcome.renumbered > 0 {
      lines.append(
        "Renumbered \(outcome.renumbered.counting("task")), as the numbers were in use. The history keeps the old ones."
      )
    }
    return lines
  }

  private var reading: [(label: String, items: [String], isLoss: Bool)] {
    func few(_ items: [String]) -> [String] {
      items.count > 24 ? items.prefix(20) + ["and \(items.count - 20) more, which --json lists"] : items
    }
    let own = SourceField.allCases.filter { $0 != .metadata }.flatMap { field in
      log.uses.filter { $0.field == field }
    }
    let absent = missing.map {
      $0 == .status ? "status (so every task is an idea; name the column with --column HEADER=status)" : $0.rawValue
    }
    return [
      ("Read", own.map { "\($0.title) → \($0.field.rawValue)" }, false),
      (
        "Statuses",
        few(statuses.filter { Status(spelled: $0.key) != $0.value }.map { "\($0.key) → \($0.value.rawValue)" }), false
      ),
      ("Metadata", few(log.uses.filter { $0.field == .metadata }.map(\.title)), false),
      ("Not found", absent, missing.contains(.status)),
      ("Left out", few(shortLeftOut), true),
    ]
  }

  /// Many parts of one thing, such as of a user, are named together.
  private var shortLeftOut: [String] {
    Dictionary(grouping: leftOut) { $0.key.prefix { $0 != "." } }.sorted { $0.key < $1.key }.flatMap { whole, parts in
      parts.count > 3 ? ["\(parts.count) keys of \(whole)"] : parts.map { "\($0.key) (\($0.value))" }
    }
  }

  private func preview(of task: TaskSummary, in project: Project, _ console: Console, _ when: When) -> [Line] {
    let palette = console.palette
    let dates = ["created " + when.zone.text(task.created), task.due(in: when.zone).map { "due " + $0.text }]
    let plan = [
      task.chosenPriority?.rawValue, task.milestoneName, Labels.joined(task.labels),
      task.checklist.total > 0 ? task.checklist.text : nil,
    ]
    let facts = ([task.type.rawValue, project.name] + plan + dates).compactMap { $0 }.joined(separator: " · ")
    let text = task.description?.lines.first { !$0.isBlank && !$0.hasPrefix("#") }
    let lines = [
      Line(task.name, palette.text.bold),
      Line("  " + task.status.rawValue, palette.status(task.status)) + Line(" · " + facts, palette.secondary),
      text.map { Line("  " + $0, palette.text) },
    ]
    return lines.compactMap { $0?.truncated(to: console.width ?? 200) }
  }
}
