import SystemKit
import TerminalKit
import TransitApplication
import TransitDomain
import TransitInterchange
import TransitPresentation

extension Command {
  static var dataCommands: [Command] { [report, importFile, export, doctor, config] }

  private static var report: Command {
    let since = Parameter.option("since", .when, help: "the first day; by default, the period is four weeks")
    let until = Parameter.option("until", .when, help: "the last day; by default, today")
    let project = Parameter.option("project", short: "p", .project(), help: "only this project")
    let milestone = Parameter.option("milestone", .milestone, help: "only this milestone")
    let markdown = Parameter.flag("markdown", help: "print Markdown")
    return Command(
      "report", "Show what was finished in a period, and where the time went",
      takes: [since.form, until.form, project.form, milestone.form, markdown.form],
      examples: ["report", "report --since 2026-02-01 --until 2026-02-28 --markdown"]
    ) { call in
      if call.wantsJSON, try call[markdown] { throw call.reading.error("Choose --json or --markdown.") }
      let when = call.when
      let days = try [call[since], call[until]].map { try $0.map { try when.day($0, looking: .back) } }
      let period = try Report.Period(since: days[0], until: days[1], today: when.today)
      var search = TaskSearch(project: try call[project])
      search.milestone = try call[milestone]
      let report = try call.workspace.tasks.report(period, zone: when.zone, of: search)
      guard try !call[markdown] else { return try call.console.print(report.markdown) }
      let title = Line("Report: " + report.title, call.console.palette.accent.bold)
      try call.answer(
        report.json,
        [title] + ReportLayout(report, palette: call.console.palette).lines(width: call.console.layoutWidth)
      )
    }
  }

  private static var export: Command {
    let format = Parameter<Exporter.Format?>.option("format", .choice("json|csv"), help: "by default, json")
    return Command(
      "export", "Print everything as JSON, or the tasks as CSV", takes: [format.form],
      examples: ["export > transit.json", "export --format csv > tasks.csv"]
    ) { call in
      let chosen = try call[format] ?? .json
      let console = call.console
      // A file gets the exact text, and a terminal only what is safe to show.
      var output = OutputBuffer { bytes in
        try console.width == nil
          ? File.standardOutput.write(bytes) : console.print(String(decoding: bytes, as: UTF8.self))
      }
      try Exporter.write(call.workspace.transfer.contents(), as: chosen, to: &output)
    }
  }

  private static var doctor: Command {
    let repair = Parameter.flag("repair", help: "repair damaged data, and keep a copy of the original")
    return Command(
      "doctor", "Check your data, your terminal, git and the sync remote", takes: [repair.form],
      examples: ["doctor", "doctor --repair"]
    ) { call in
      let doctor = Doctor(
        workspace: call.workspace, repairs: try call[repair], configurationProblem: call.frontEnds.configurationProblem)
      try call.answer(doctor.json, doctor.lines(call.console))
      if !doctor.isHealthy { throw CommandLineTool.Exit(status: CommandLineTool.failureStatus) }
    }
  }
}
