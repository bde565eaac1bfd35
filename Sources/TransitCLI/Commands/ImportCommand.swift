import JSONKit
import SystemKit
import TerminalKit
import TransitCore
import TransitInterchange
import TransitServices

extension Command {
  static var importFile: Command {
    let path = Parameter.operand(.path("FILE"))
    let format = Parameter<ImportFormat?>.option(
      "format", .choice("F"), help: "one of " + ImportFormat.allCases.map(\.rawValue).joined(separator: ", "))
    let project = Parameter.option("project", short: "p", .project(), help: "the project for records that name none")
    let dryRun = Parameter.flag("dry-run", help: "say what would happen, and write nothing")
    let order = Parameter<DateOrder?>.option(
      "date-order", .choice("ORDER"), help: "dmy, mdy or ymd, for dates like 01/02/2026")
    let statuses = Parameter.pairs("status", placeholder: "WORD=STATUS", help: "what one of the file's statuses means")
    return Command(
      "import", "Bring in tasks from another tool or an export; FILE may be -",
      takes: [path.form, format.form, project.form, dryRun.form, order.form, statuses.form],
      examples: ["import jira.csv --dry-run", #"import backlog.csv -p Orbit --status "In QA=ready-for-review""#]
    ) { call in
      let workspace = call.workspace
      var importer = Importer(zone: .local, now: workspace.store.now(), user: workspace.user)
      importer.format = try call[format]
      importer.dateOrder = try call[order]
      importer.statuses = try call[statuses].mapValues(Status.init(reading:))
      importer.project = try call[project]
      if importer.project == nil { importer.lastResortProject = try? .id(workspace.projects.implied().id) }
      importer.projectNames = try workspace.projects.active().byID.mapValues(\.name)
      let result = try run(importer, on: call[path], dryRun: call[dryRun], call)
      for note in result.plan.notes { call.console.note(note) }
      guard result.isDryRun else { return call.confirm(result.json, result.sentences) }
      try call.answer(result.json, result.sentences.map { Line($0) })
    }
  }

  private static func run(_ importer: Importer, on path: String, dryRun: Bool, _ call: Invocation) throws
    -> ImportResult
  {
    let bar = ProgressBar("Importing")
    defer { bar.finish() }
    let plan = try importer.plan(contents(of: path)) { bar.show($0 * 0.7) }
    let count = Double(plan.batch.tasks.count)
    let outcome = try call.workspace.transfer.add(plan.batch, dryRun: dryRun, by: call.workspace.user) {
      bar.show(0.7 + 0.25 * Double($0) / count)
    }
    return ImportResult(plan: plan, outcome: outcome, isDryRun: dryRun)
  }

  private static func contents(of path: String) throws(TransitError) -> [UInt8] {
    let bytes: [UInt8]?
    do { bytes = try (path == "-" ? File.standardInput : File(path)).readToEnd(limit: Limits.importBytes) } catch {
      throw .invalid(error.description.asSentence)
    }
    guard let bytes else { throw .invalid("The file is past the limit of 512 MiB.") }
    return bytes
  }
}

private struct ImportResult {
  let plan: Importer.Plan
  let outcome: TransferService.Outcome
  let isDryRun: Bool

  private var skipped: [(key: String, value: Int)] { plan.skipped.sorted { $0.key < $1.key } }
  private var skippedCount: Int { plan.skipped.values.reduce(0, +) }

  var sentences: [String] {
    var lines = [
      "\(plan.format.title): \(outcome.added) added, \(outcome.alreadyThere) already there, \(skippedCount) skipped."
    ]
    lines += skipped.map { "Skipped \($0.value): \($0.key)" }
    if !outcome.newProjects.isEmpty { lines.append("New projects: " + outcome.newProjects.joined(separator: ", ")) }
    if outcome.completed > 0 {
      lines.append("Of those already there, \(outcome.completed) got changes that were missing here.")
    }
    if outcome.renumbered > 0 {
      lines.append(
        "Renumbered \(outcome.renumbered.counting("task")), as the numbers were in use. The history keeps the old ones."
      )
    }
    if isDryRun { lines.append("This was a dry run: nothing was written.") }
    return lines
  }

  var json: JSON {
    [
      "format": .string(plan.format.rawValue), "added": .int(outcome.added), "alreadyThere": .int(outcome.alreadyThere),
      "skipped": .int(skippedCount), "skippedReasons": .object(JSONObject(skipped.map { ($0.key, .int($0.value)) })),
      "newProjects": .array(outcome.newProjects.map(JSON.string)), "renumbered": .int(outcome.renumbered),
      "completed": .int(outcome.completed), "dryRun": .bool(isDryRun),
    ]
  }
}
