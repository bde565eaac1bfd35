import TerminalKit
import TransitDomain

/// Lays out everything about one task, for the board and `transit show`. Whatever needs the user comes first.
///
/// The initializer wraps all the text, which may be megabytes, so keep the value. `rows` only recomputes the ages.
package struct TaskLayout: Sendable {
  package struct Look: Equatable, Sendable {
    package let palette: Palette
    package let width: Int
    /// Whether to leave Markdown unformatted, for output to a pipe.
    package var isPlain: Bool = false
    /// Whether to show every commit, file, metadata key and edit, and the earlier descriptions.
    package var isUnfolded: Bool = false
    /// The key or the option that unfolds the task.
    package var unfoldKey: String = "--full"
    /// Whether to show other people's comments on its pull request, which only the user may read.
    package var showsFeedback: Bool = false
    /// How many lines of a spec are shown while it is folded.
    package var specRows: Int = 80
    /// The projects that a spec's steps may be in.
    package var projects: [UUID: Project] = [:]

    package init(palette: Palette, width: Int) {
      self.palette = palette
      self.width = width
    }
  }

  /// The starts of the metadata keys that Transit keeps for its own use.
  private static let bookkeepingKeys: [String] = ["import.", "git.branch", "git.worktree"]

  package let look: Look
  private let task: TaskRecord
  private let project: Project
  private let zone: Zone
  private let note: Comment?
  private let requestRows: [TextRow]
  private var noteRows: [TextRow] = []
  private var specRows: [TextRow] = []
  private var descriptionRows: [TextRow] = []
  private var historyRows: [TextRow] = []

  private var palette: Palette { look.palette }
  private var width: Int { look.width }

  package init(_ task: TaskRecord, in project: Project, zone: Zone, look: Look) {
    self.task = task
    self.project = project
    self.zone = zone
    self.look = look
    requestRows = look.palette.request(of: task.summary, width: look.width).map(TextRow.init)
    note = task.summary.status.isHandoff ? task.handoffNote : nil
    noteRows = question() ?? note.map { commentRows($0.text, width: width - 2) } ?? []
    specRows = SpecLayout(task: task.summary, look: look).rows.map(TextRow.init)
    descriptionRows = task.summary.description.map { text($0, width: width) } ?? []
    let timeline = look.isUnfolded || look.isPlain ? task.timeline : task.timeline.folded
    historyRows =
      (metadata() + [Line(), palette.heading("Timeline", width: width)]).map(TextRow.init) + timeline.flatMap(item)
  }

  /// Returns all rows below the title.
  /// - Parameter changes: The commits and files of the task's branch, once they are known.
  package func rows(at now: Timestamp, changes: ChangeSummary? = nil) -> [TextRow] {
    let agent = agentRows(at: now)
    // A planner has a branch too, which is of no interest while it is empty.
    let hasOnlyPlan =
      task.summary.spec != nil && (task.summary.isInPlanningColumns || !task.summary.stepIDs.isEmpty)
      && changes?.files.isEmpty != false
    let code = hasOnlyPlan ? [] : codeRows(changes: changes)
    let documents = (changes?.documents ?? [:]).sorted { $0.key < $1.key }.map {
      SpecLayout.document($0.value, titled: $0.key, look: look).map(TextRow.init)
    }
    let isReview =
      (task.summary.status == .readyForReview && task.summary.work.question == nil) || task.summary.isUnmerged
    let pullRequest = palette.pullRequest(of: task.summary, showsFeedback: look.showsFeedback, at: now, width: width)
    let blocks =
      [requestRows, pullRequest.map(TextRow.init)] + (isReview ? [code, agent] : [agent, code])
      + [descriptionRows, specRows] + documents
      + [facts(at: now).map(TextRow.init)]
    return blocks.filter { !$0.isEmpty }.joined(separator: [TextRow()]) + historyRows
  }

  /// How many of the first rows show a request for permission.
  package var requestHeight: Int { requestRows.count }

  /// The link to open for this task: a pull request, or else the first in the agent's note, the description or the
  /// metadata.
  package var mainLink: Hyperlink? {
    let written = (noteRows + descriptionRows).lazy.flatMap(\.line.spans).compactMap(\.style.link).first
    return pullRequest ?? written ?? task.summary.sortedMetadata.lazy.compactMap { Hyperlink($0.value) }.first
  }

  private var ciKey: String? { ["ci.status", "ci.result", "ci.build"].first { task.metadata[$0] != nil } }

  private var pullRequest: Hyperlink? {
    let links = task.summary.sortedMetadata.filter { key, value in
      key.hasPrefix("git.") || ["/pull/", "/pulls/", "/merge_requests/"].contains(where: value.contains)
    }
    return task.summary.pullRequest.flatMap { Hyperlink($0.url) } ?? links.lazy.compactMap { Hyperlink($0.value) }.first
  }

  private func text(_ source: String, width: Int) -> [TextRow] {
    guard !look.isPlain else { return palette.paragraph(source, width: width).map(TextRow.init) }
    return MarkdownLayout.rows(of: source, palette: palette, width: width)
  }

  /// Lays out a comment or a note. Its checkboxes are not part of the task's checklist, so they cannot be ticked.
  private func commentRows(_ source: String, width: Int) -> [TextRow] {
    text(source, width: width).map { TextRow($0.line) }
  }

  private func question() -> [TextRow]? {
    guard let question = task.summary.work.question else { return nil }
    let choices = question.choices.enumerated().flatMap { index, choice in
      palette.paragraph(choice, width: width - 5).map(TextRow.init).prefixed(
        Line("\(index + 1)  ", palette.accent.bold), .spaces(3))
    }
    return commentRows(question.text, width: width - 2) + (choices.isEmpty ? [] : [TextRow()]) + choices
  }

  /// Returns the agent's question or handoff note, or else what the agent is doing.
  private func agentRows(at now: Timestamp) -> [TextRow] {
    let summary = task.summary
    let name = (summary.work.claim?.agent ?? note.map { Agent($0.author.name) })?.shortName ?? "An agent"
    var rows: [TextRow] = []
    if summary.work.question != nil || note != nil {
      let age = (summary.work.question?.asked ?? note?.date ?? now).age(at: now)
      let author = note.map { Agent($0.author.name).shortName } ?? name
      let byline =
        Line(summary.work.question == nil ? author : name + " asks", palette.text.bold)
        + Line(", " + age, palette.secondary)
      rows = [TextRow(byline.truncated(to: width - 2))] + noteRows
    } else if let givenUp = summary.work.givenUp {
      let byline =
        Line(givenUp.agentName + " gave up", palette.text.bold)
        + Line(", " + givenUp.date.age(at: now), palette.secondary)
      rows = ([byline] + palette.paragraph(givenUp.explanation ?? "It gave no reason.", width: width - 2)).map(
        TextRow.init)
    } else if let claim = summary.work.claim, !claim.needsPermission {
      let machine = Line(claim.agent.machine.map { " · on " + $0 } ?? "", palette.secondary)
      let lines = [(palette.holder(of: summary, at: now, width: width - 2) + machine).truncated(to: width - 2)]
      rows = (lines + ((claim.pause?.summary ?? claim.activity).map { palette.paragraph($0, width: width - 2) } ?? []))
        .map(TextRow.init)
    }
    let proposal =
      summary.work.isProposed ? "An agent has queued this task. Queue it yourself, and the runner will start it." : nil
    let warnings =
      summary.work.overruled.map(\.message) + [summary.deadlock, proposal, task.handoffSurprise].compactMap { $0 }
    rows = warnings.flatMap { palette.paragraph($0, palette.warning, width: width - 2) }.map(TextRow.init) + rows
    return rows.prefixed(Line("┃ ", summary.need(at: now) == nil ? palette.faint : palette.warning))
  }

  /// Returns the rows with the branch, the size of the diff, the CI result, the pull request, the commits and the files.
  private func codeRows(changes: ChangeSummary?) -> [TextRow] {
    guard !look.isPlain else { return [] }
    var parts = [(changes?.branch ?? task.summary.branch).map { Line($0, palette.code) } ?? Line()]
    if let changes { parts.append(palette.size(of: changes.files)) }
    if let result = ciKey.flatMap({ task.metadata[$0] }) {
      let styles = [
        "pass": palette.success, "succ": palette.success, "fail": palette.danger.bold, "erro": palette.danger.bold,
      ]
      parts.append(Line("CI " + result, styles[result.prefix(4).lowercased()] ?? palette.secondary))
    }
    if let pullRequest { parts.append(Line(pullRequest.shortName, palette.link(pullRequest))) }
    var lines: [Line] = []
    for part in parts.map({ $0.truncated(to: width) }) where part.width > 0 {
      if let last = lines.last, last.width + 3 + part.width <= width {
        lines[lines.count - 1] += .spaces(3) + part
      } else {
        lines.append(part)
      }
    }
    if let changes { lines += ChangeSummaryLayout(changes, look: look).lines }
    return lines.map(TextRow.init)
  }

  private func facts(at now: Timestamp) -> [Line] {
    let summary = task.summary
    var lines: [Line] = []
    func add(_ label: String, _ value: String?, _ style: Style? = nil) {
      if let value { lines += palette.entry(label, value, style, indent: 14, width: width) }
    }
    func moment(_ date: Timestamp?) -> String? { date.map { "\(zone.text($0)) · \($0.age(at: now))" } }
    if let from = task.abandonedFrom { lines.append(Line("Abandoned from: \(from.title)", palette.secondary)) }
    add(
      "Priority", summary.chosenPriority?.rawValue,
      summary.priority < .standard ? palette.priority(summary.priority) : nil)
    add("Milestone", summary.milestoneName)
    add("Labels", Labels.joined(summary.labels))
    let isLate = summary.isOverdue(on: zone.day(of: now), in: zone)
    add(
      "Due", summary.due(in: zone).map { $0.longText + (isLate ? " · overdue" : "") },
      isLate ? palette.danger.bold : nil)
    add("After", summary.prerequisites.links.map(\.text).joined(separator: ", ").unlessBlank)
    add("Step of", summary.prerequisites.parent?.typedID)
    add("Checklist", summary.checklist.total > 0 ? summary.checklist.text : nil)
    // On a screen, the timeline below has these dates.
    guard look.isPlain else { return lines }
    add(summary.work.isProposed ? "Proposed" : "Queued", project.isArchived ? nil : moment(summary.work.queue?.since))
    add("Created", moment(summary.created))
    add("Status since", moment(summary.standing.changed))
    add("Completed", moment(summary.standing.completed))
    return lines
  }

  private func metadata() -> [Line] {
    let all = task.summary.otherMetadata.sorted { $0.key < $1.key }
    let pairs = all.filter { key, value in
      let isShownWithCode = key == ciKey || (pullRequest != nil && Hyperlink(value) == pullRequest)
      return look.isUnfolded || look.isPlain
        || !(isShownWithCode || Self.bookkeepingKeys.contains(where: key.hasPrefix))
    }
    let hidden = all.count - pairs.count
    let note = "\(hidden.counting("more detail")) (\(look.unfoldKey) to show)"
    let folded = hidden == 0 ? [] : palette.paragraph(note, palette.secondary, width: width)
    guard !pairs.isEmpty else { return folded }
    let indent = min(24, max(14, (pairs.map(\.key.displayWidth).max() ?? 0) + 2))
    return [Line(), palette.heading("Metadata", width: width)]
      + pairs.flatMap {
        palette.entry($0.key, $0.value, Hyperlink($0.value).map(palette.link), indent: indent, width: width)
      } + folded
  }

  private func isShownAbove(_ item: TimelineItem) -> Bool {
    let open = task.summary.work.question?.id ?? note?.id
    return task.comments.contains { $0.id == open && $0.date == item.date && $0.text == item.comment }
  }

  private func item(for item: TimelineItem) -> [TextRow] {
    let byline = "\(item.author.label) · \(zone.text(item.date))"
    var lines = palette.paragraph(item.headline, width: width - 2)
    if lines.count == 1, lines[0].width + byline.displayWidth + 4 <= width {
      lines[0] = lines[0].spread(
        Line(byline, palette.secondary), over: max(min(width, 100) - 2, lines[0].width + byline.displayWidth + 2))
    } else {
      lines += palette.paragraph(byline, palette.secondary, width: width - 2)
    }
    var rows = lines.map(TextRow.init)
    if let comment = item.comment, look.isPlain || !isShownAbove(item) {
      rows += commentRows(comment, width: width - 4).prefixed(Line("▎ ", palette.accent))
    }
    for earlier in look.isUnfolded ? item.earlierValues : [] {
      let text = "The \(earlier.field) before: \(earlier.text)"
      rows += palette.paragraph(text, palette.secondary, width: width - 2).map { TextRow($0) }
    }
    if look.isUnfolded, let earlier = item.earlierDescription {
      rows.append(TextRow(Line("The description before:", palette.secondary)))
      rows += commentRows(earlier, width: width - 4).prefixed(Line("▎ ", palette.secondary))
    }
    return rows.prefixed(palette.mark(for: item), Line("│ ", palette.faint))
  }
}
