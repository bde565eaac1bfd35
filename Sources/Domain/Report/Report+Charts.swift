/// A bar chart as numbers and words, for a front end to draw.
package struct Chart: Sendable {
  package struct Bar: Sendable {
    package let label: String
    package let value: Int
    package let caption: String
    package var color: ProjectColor?
  }

  package let title: String
  package let bars: [Bar]
}

extension Report {
  package var title: String { "\(period.first.text) to \(period.last.text)" }

  /// The main figures, as label and value.
  package var headlines: [(label: String, value: String)] {
    [
      ("Finished", "\(doneCount) done, \(abandonedCount) abandoned"),
      ("Cycle time", Self.summary(cycleTime, of: "task")),
      ("Handoff wait", Self.summary(handoffWait, of: "handoff")),
      ("Still waiting", openHandoffs.counting("handoff")),
    ]
  }

  /// The charts that have something to show.
  package var charts: [Chart] {
    func bar(_ label: String, _ durations: Durations?, color: ProjectColor? = nil) -> Chart.Bar? {
      durations?.median.map {
        Chart.Bar(label: label, value: $0, caption: Timestamp.span(milliseconds: $0), color: color)
      }
    }
    let groups = groups
    let weeks = throughput.map { week, done in
      let label = period.first.parts.year == period.last.parts.year ? week.shortText : week.text
      return Chart.Bar(label: label, value: done, caption: "\(done)")
    }
    let projects = groups.map { group in
      let abandoned = group.abandoned.isEmpty ? "" : " (and \(group.abandoned.count) abandoned)"
      return Chart.Bar(
        label: group.project.name, value: group.done.count, caption: "\(group.done.count)\(abandoned)",
        color: group.project.color)
    }
    return [
      Chart(title: "Done per week", bars: doneCount == 0 ? [] : weeks),
      Chart(title: "Done by project", bars: projects),
      Chart(
        title: "Median cycle time",
        bars: groups.compactMap { bar($0.project.name, $0.cycleTime, color: $0.project.color) }),
      Chart(title: "Median handoff wait", bars: Status.allCases.compactMap { bar($0.title, handoffWaits[$0]) }),
    ].filter { !$0.bars.isEmpty }
  }

  private static func summary(_ durations: Durations, of noun: String) -> String {
    guard let median = durations.median, let longest = durations.longest else { return "nothing to measure" }
    return "median \(Timestamp.span(milliseconds: median)), longest \(Timestamp.span(milliseconds: longest)) "
      + "(\(durations.values.count.counting(noun)))"
  }
}
