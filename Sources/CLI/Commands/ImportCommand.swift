import JSONKit
import SystemKit
import TransitApplication
import TransitDomain
import TransitInterchange

extension Command {
  static var importFile: Command {
    let path = Parameter.operand(.path("PATH"))
    let format = Parameter<ImportFormat?>.option(
      "format", .choice("F"), help: "one of " + ImportFormat.allCases.map(\.rawValue).joined(separator: ", "))
    let project = Parameter.option(
      "project", short: "p", .project(), help: "the project for tasks that have none in the file")
    let dryRun = Parameter.flag("dry-run", help: "show what would happen, and change nothing")
    let order = Parameter<DateOrder?>.option(
      "date-order", .choice("ORDER"), help: "dmy, mdy or ymd, for dates like 01/02/2026")
    let encoding = Parameter.option(
      "encoding", .text("NAME"), help: "the file's encoding, such as Windows-1251, if it is not Unicode")
    let statuses = Parameter.pairs(
      "status", placeholder: "WORD=STATUS", help: "treat this status in the file as that Transit status")
    let undo = Parameter.flag(
      "undo", help: "delete the tasks that this file added, unless they have been changed since")
    let fields = SourceField.allCases.map(\.rawValue).joined(separator: ", ")
    let columns = Parameter.pairs("column", placeholder: "HEADER=FIELD", help: "read this column as one of: " + fields)
    return Command(
      "import", "Import tasks from a file, a folder or standard input (-)",
      takes: [
        path.form, format.form, project.form, dryRun.form, order.form, encoding.form, statuses.form, columns.form,
        undo.form,
      ],
      examples: [
        "import jira.csv --dry-run", #"import backlog.csv -p Orbit --status "In QA=ready-for-review""#,
        #"import list.csv --column "Was=name" --column "Bis=due""#,
      ]
    ) { call in
      let workspace = call.workspace
      var importer = Importer(zone: .local, now: workspace.now, user: try workspace.actor().author)
      importer.format = try call[format]
      importer.dateOrder = try call[order]
      importer.encoding = try call[encoding]
      importer.statuses = try call[statuses].mapValues(Status.init(reading:))
      importer.columns = try call[columns].mapValues { word in
        guard let field = SourceField(rawValue: word.trimmed.lowercased()) else {
          throw TransitError.unknownWord(
            word, noun: "field", choices: SourceField.allCases.map(\.rawValue), code: .invalidInput)
        }
        return field
      }
      importer.project = try call[project]
      if case .name(let name) = importer.project { try call.workspace.projects.checkIsNoTypo(name) }
      if importer.project == nil { importer.lastResortProject = try? .id(workspace.projects.defaultProject().id) }
      importer.projectNames = try workspace.projects.active().byID.mapValues(\.name)
      guard try !call[undo] else { return try takeBack(importer, on: call[path], dryRun: call[dryRun], call) }
      let result = try run(importer, on: call[path], dryRun: call[dryRun], call)
      // A person reads them as a part of the account.
      for note in result.notes where !call.isForPerson { call.console.note(note) }
      func print() throws { try call.answer(result.json, result.lines(call.console, call.when)) }
      guard result.isDryRun else { return call.afterSaving(print) }
      try print()
    }
  }

  private static func takeBack(_ importer: Importer, on path: String, dryRun: Bool, _ call: Invocation) throws {
    let batch = try importer.plan(ImportSource(path: path)).batch
    let undone = try call.workspace.transfer.undo(batch, dryRun: dryRun, by: call.workspace.actor())
    let verb = dryRun ? "Would delete" : "Deleted"
    var sentences =
      ["\(verb) \(undone.deleted.counting("task"))."]
      + undone.deletedProjects.map { "\(verb) the project \($0), which the import had made." }
    if !undone.changed.isEmpty {
      sentences.append("These have been changed since, and stay: \(undone.changed.map(\.fullLabel).listed).")
    }
    if undone.deleted + undone.changed.count == 0 {
      sentences = ["No task is from this file. Give the same options as when you imported it."]
    }
    let json: JSON = [
      "deleted": .int(undone.deleted), "kept": JSON(undone.changed.map(\.id)),
      "deletedProjects": JSON(undone.deletedProjects), "dryRun": .bool(dryRun),
    ]
    call.confirm(json, sentences)
  }

  private static func run(_ importer: Importer, on path: String, dryRun: Bool, _ call: Invocation) throws
    -> ImportResult
  {
    let bar = ProgressBar("Importing")
    defer { bar.finish() }
    let plan = try importer.plan(ImportSource(path: path)) { bar.show($0 * 0.7) }
    let count = Double(plan.batch.tasks.count)
    let outcome = try call.workspace.transfer.add(plan.batch, dryRun: dryRun, by: call.workspace.actor()) {
      bar.show(0.7 + 0.25 * Double($0) / count)
    }
    return ImportResult(plan: plan, outcome: outcome, isDryRun: dryRun)
  }
}
