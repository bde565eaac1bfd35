import TerminalKit
import TransitDomain

/// Lays out the report of completed tasks, with bar charts, for the board and `transit report`.
package struct ReportLayout {
  private let report: Report
  private let palette: Palette

  package init(_ report: Report, palette: Palette) {
    self.report = report
    self.palette = palette
  }

  package func lines(width: Int) -> [Line] {
    var lines = report.headlines.flatMap { palette.entry($0.label, $0.value, indent: 15, width: width) }
    let charts = report.charts
    let bars = charts.flatMap(\.bars)
    let labelWidth = min(width / 3, bars.map(\.label.displayWidth).max() ?? 0)
    let room = min(width, 100) - labelWidth - 3 - (bars.map(\.caption.displayWidth).max() ?? 0)
    for chart in charts {
      let longest = max(1, chart.bars.map(\.value).max() ?? 0)
      lines += [Line(), palette.heading(chart.title, width: width)]
      for bar in chart.bars {
        let label = Line(bar.label.truncated(to: labelWidth).padded(to: labelWidth + 2), palette.secondary)
        let blocks = Self.blocks(cells: Double(max(1, room)) * Double(bar.value) / Double(longest))
        let color = bar.color.map(palette.project) ?? palette.accent
        lines.append(label + Line(blocks, color) + Line((blocks.isEmpty ? "" : " ") + bar.caption, palette.text))
      }
    }
    for group in report.groups {
      lines += [Line(), palette.heading(group.project.name.truncated(to: width - 2), width: width)]
      lines += (group.done + group.abandoned).map { task in
        let isDone = task.status == .done
        let line = palette.lead(forFinished: task)
        let date = Line((isDone ? "" : "abandoned ") + report.zone.day(of: task.finished).shortText, palette.secondary)
        let name = Line(task.name, isDone ? palette.text : palette.secondary)
        return (line + name).spread(date, over: min(width, max(100, line.width + name.width + date.width + 1)))
      }
    }
    return lines
  }

  /// A bar is drawn a little lower than a full row, so that neighbouring bars do not touch.
  private static func blocks(cells: Double) -> String {
    String(repeating: "▆", count: cells > 0 ? max(1, Int(cells.rounded())) : 0)
  }
}
