import JSONKit
import TransitDomain

extension Report {
  package var json: JSON {
    func figures(_ durations: Durations) -> JSON {
      [
        "count": .int(durations.values.count), "medianSeconds": JSON(durations.median.map { $0 / 1000 }),
        "meanSeconds": JSON(durations.mean.map { $0 / 1000 }),
        "longestSeconds": JSON(durations.longest.map { $0 / 1000 }),
      ]
    }
    func rows(_ tasks: [TaskSummary]) -> JSON {
      .array(
        tasks.map {
          [
            "taskId": JSON($0.id), "displayId": JSON($0.number), "name": .string($0.name),
            "type": .string($0.type.rawValue),
            "completionDate": .string($0.finished.text),
          ]
        })
    }
    let projects = groups.map { group -> JSON in
      [
        "projectId": JSON(group.project.id), "name": .string(group.project.name), "done": rows(group.done),
        "abandoned": rows(group.abandoned), "cycleTime": figures(group.cycleTime),
      ]
    }
    return [
      "since": .string(period.first.text), "until": .string(period.last.text), "done": .int(doneCount),
      "abandoned": .int(abandonedCount),
      "throughput": .array(throughput.map { ["week": .string($0.week.text), "done": .int($0.done)] }),
      "cycleTime": figures(cycleTime), "handoffWait": figures(handoffWait), "openHandoffs": .int(openHandoffs),
      "projects": .array(projects),
    ]
  }

  package var markdown: String {
    var lines = ["# Report: \(title)", ""] + headlines.map { "- **\($0.label):** \($0.value)" }
    for chart in charts {
      lines +=
        ["", "| \(chart.title) | |", "|---|--:|"] + chart.bars.map { "| \(Self.escaped($0.label)) | \($0.caption) |" }
    }
    for group in groups {
      lines += ["", "## \(Self.escaped(group.project.name))", ""]
      lines += (group.done + group.abandoned).map { task in
        "- \(task.label) \(Self.escaped(task.name)) (\(task.status.rawValue) \(zone.day(of: task.finished).text))"
      }
    }
    return lines.joined(separator: "\n") + "\n"
  }

  /// Escapes every character that Markdown would treat as markup.
  private static func escaped(_ text: String) -> String {
    String(
      String.UnicodeScalarView(
        text.unicodeScalars.flatMap { #"\`*_[]<>|#~&!$"#.unicodeScalars.contains($0) ? ["\\", $0] : [$0] }))
  }
}
