import JSONKit
import SystemKit
import TerminalKit
import TransitCore
import TransitInterchange
import TransitPresentation
import TransitServices

extension Command {
  static let dataCommands: [Command] = [
    Command(
      "report", "Show what was finished in a period, and where the time went",
      options: [
        Option("since", value: "DATE", help: "the first day; by default, the period is four weeks"),
        Option("until", value: "DATE", help: "the last day; by default, today"),
        Option("project", "p", value: "PROJECT", .project, help: "only this project"),
        Option("markdown", help: "print Markdown"),
      ], examples: ["report", "report --since 2026-02-01 --until 2026-02-28 --markdown"], run: report),
    Command(
      "import", "Bring in tasks from another tool or an export; FILE may be -",
      operands: [Operand(name: "FILE", values: .file)],
      options: [
        Option(
          "format", value: "F", .words(ImportFormat.allCases.map(\.rawValue)),
          help: "one of " + ImportFormat.allCases.map(\.rawValue).joined(separator: ", ")),
        Option("project", "p", value: "PROJECT", .project, help: "the project for records that name none"),
        Option("dry-run", help: "say what would happen, and write nothing"),
        Option(
          "date-order", value: "ORDER", .words(DateOrder.allCases.map(\.rawValue)),
          help: "dmy, mdy or ymd, for dates like 01/02/2026"),
        Option("status", value: "WORD=STATUS", repeatable: true, help: "what one of the file's statuses means"),
      ], examples: ["import jira.csv --dry-run", #"import backlog.csv -p Orbit --status "In QA=ready-for-review""#],
      run: importFile),
    Command(
      "export", "Print everything as JSON, or the tasks as CSV",
      options: [
        Option("format", value: "json|csv", .words(Exporter.Format.allCases.map(\.rawValue)), help: "by default, json")
      ],
      examples: ["export > transit.json", "export --format csv > tasks.csv"]
    ) { call in
      let format: Exporter.Format = try call["format"].map(call.choice) ?? .json
      let bytes = Exporter.bytes(of: try call.workspace.transfer.contents(), as: format)
      // A file gets the exact text, and a terminal only what is safe to show.
      guard call.console.width == nil else { return try call.console.print(String(decoding: bytes, as: UTF8.self)) }
      try File.standardOutput.write(bytes)
    },
    Command(
      "doctor", "Check the store, the terminal, git and the remote",
      options: [Option("repair", help: "mend a damaged store, keeping a copy")],
      examples: ["doctor", "doctor --repair"]
    ) { call in
      let doctor = Doctor(workspace: call.workspace, repairs: call.has("repair"))
      try call.answer(doctor.json, doctor.lines(call.console))
      if !doctor.isHealthy { throw CommandLineTool.Exit(status: TransitError.Code.storeError.exitStatus) }
    },
  ]

  private static func report(_ call: Invocation) throws {
    guard !(call.has("json") && call.has("markdown")) else { throw call.reading.error("Choose --json or --markdown.") }
    let today = Zone.local.day(of: call.workspace.store.now())
    func day(_ option: String) throws -> Day? {
      guard let text = call[option] else { return nil }
      if let daysAgo = ["today", "yesterday"].firstIndex(of: text.lowercased()) { return today.adding(-daysAgo) }
      guard let day = Timestamp(text: text + "T00:00:00Z").map(Zone.utc.day), day.parts.year >= 1900 else {
        throw TransitError.invalid(
          "--\(option) \(text.quoted) is not a date. Expected a real day from 1900 on, such as 2026-02-08, today or yesterday."
        )
      }
      return day
    }
    let period = try Report.Period(since: day("since"), until: day("until"), today: today)
    let report = try call.workspace.tasks.report(period, zone: .local, project: call.project)
    guard !call.has("markdown") else { return try call.console.print(report.markdown) }
    let title = Line("Report: " + report.title, call.console.palette.accent.bold)
    try call.answer(
      report.json, [title] + ReportSheet(report, palette: call.console.palette).lines(width: call.console.layoutWidth))
  }

  private static func importFile(_ call: Invocation) throws {
    let (workspace, isDryRun) = (call.workspace, call.has("dry-run"))
    var importer = Importer(zone: .local, now: workspace.store.now(), user: workspace.user)
    (importer.format, importer.dateOrder) = (
      try call["format"].map(call.choice), try call["date-order"].map(call.choice)
    )
    importer.statuses = try call.pairs("status").mapValues(Status.init(reading:))
    importer.project = call.project
    if call.project == nil { importer.lastResortProject = try? .id(workspace.projects.implied().id) }
    importer.projectNames = try workspace.projects.active().byID.mapValues(\.name)
    let bar = ProgressBar("Importing")
    let (plan, outcome): (Importer.Plan, TransferService.Outcome)
    do {
      defer { bar.finish() }
      plan = try importer.plan(contents(of: call.operands[0])) { bar.show($0 * 0.7) }
      let count = Double(plan.batch.tasks.count)
      outcome = try workspace.transfer.add(plan.batch, dryRun: isDryRun, by: workspace.user) {
        bar.show(0.7 + 0.25 * Double($0) / count)
      }
    }
    for note in plan.notes { call.console.note(note) }
    let skipped = plan.skipped.sorted { $0.key < $1.key }
    let skippedCount = skipped.reduce(0) { $0 + $1.value }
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
    let json: JSON = [
      "format": .string(plan.format.rawValue), "added": .int(outcome.added), "alreadyThere": .int(outcome.alreadyThere),
      "skipped": .int(skippedCount), "skippedReasons": .object(JSONObject(skipped.map { ($0.key, .int($0.value)) })),
      "newProjects": .array(outcome.newProjects.map(JSON.string)), "renumbered": .int(outcome.renumbered),
      "completed": .int(outcome.completed), "dryRun": .bool(isDryRun),
    ]
    try call.answer(json, lines.map { Line($0) })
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
