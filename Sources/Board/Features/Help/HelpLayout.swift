import TerminalKit
import TransitDomain
import TransitPresentation

/// Lays out groups of keys and the legend of symbols, in as many columns as fit.
struct HelpLayout {
  private struct Group {
    let title: String
    var entries: [(key: Line, meaning: String)]
  }

  private static let columnWidth: Int = 34
  /// What a newcomer needs first.
  private static let essentials: [Action] = [.add, .moveLeft, .done, .filter, .search, .undo, .palette]
  private static let gap: Int = 2

  let scope: KeyScope
  /// The words to look for among the keys of all views. If it is blank, only the keys of `scope` are listed.
  let search: String
  let context: Context

  func lines(width: Int) -> [Line] {
    let groups = search.isBlank ? ownGroups : matchingGroups
    guard !groups.isEmpty else { return [Line("No key matches.", context.palette.secondary)] }
    let count = max(1, min(groups.count, (width + Self.gap) / (Self.columnWidth + Self.gap)))
    let columnWidth = (width + Self.gap) / count - Self.gap
    let columns = balance(groups.map { lines(for: $0, width: columnWidth) }, over: count)
    return (0..<(columns.map(\.count).max() ?? 0)).map { row in
      columns.map { ($0.dropFirst(row).first ?? Line()).padded(to: columnWidth) }.joined(by: .spaces(Self.gap))
    }
  }

  private var commands: KeySection {
    KeySection(scope: .customCommands, rows: context.data.configuration.commands.map(\.row), takesText: false)
  }

  private var ownGroups: [Group] {
    var sections = KeySection.all.filter { $0.scope == scope }
    if sections.contains(where: \.runsCommands) { sections.append(commands) }
    let all = scope == .board || scope == .table ? sections.flatMap(\.rows) : []
    let first = Self.essentials.compactMap { action in all.first { $0.actions.contains(action) } }
    var groups =
      first.isEmpty ? [] : [Group(title: "Start here", entries: first.map(entry)), Group(title: "Tasks", entries: [])]
    for section in sections + [GlobalKeys.table.section] {
      for row in section.rows where isShown(row) && !first.contains(where: { $0.actions == row.actions }) {
        let title = row.group ?? (row.isNavigation ? "Move around" : section.title)
        if let index = groups.firstIndex(where: { $0.title == title }) {
          groups[index].entries.append(entry(for: row))
        } else {
          groups.append(Group(title: title, entries: [entry(for: row)]))
        }
      }
    }
    return groups.filter { !$0.entries.isEmpty } + [legend]
  }

  private var matchingGroups: [Group] {
    let words = search.lowercased().split(separator: " ")
    let all =
      (KeySection.all + [commands]).filter { context.hasAgents || $0.scope != .agents }.map {
        Group(title: $0.title, entries: $0.rows.filter(isShown).map(entry))
      } + [legend]
    let narrowed = all.map { group in
      let entries = group.entries.filter { words.allSatisfy("\($0.key.text) \($0.meaning)".lowercased().contains) }
      return Group(title: group.title, entries: entries)
    }
    return narrowed.filter { !$0.entries.isEmpty }
  }

  private func isShown(_ row: KeyRow) -> Bool { context.hasAgents || !row.isAboutAgents }

  private func entry(for row: KeyRow) -> (key: Line, meaning: String) {
    // A row of several actions shows only the first key of each, to save room.
    let keys = row.actions.count == 1 ? context.keymap.spelling(of: row) : context.keymap.shortSpelling(of: row)
    return (Line(keys, context.palette.accent.bold), row.meaning)
  }

  private var legend: Group {
    let palette = context.palette
    let priorities = [Priority.urgent, .high, .low].reduce(Line()) { $0 + palette.mark(for: $1) }
    let atWork = Line("● ", palette.success) + Line("○ ", palette.secondary) + Line("?", palette.warning.bold)
    let entries: [(key: Line, meaning: String)] = [
      (priorities, "urgent, high, low"), (Line("◆", palette.warning.bold), "a task needs you"),
      (Line("■", palette.accent.bold), "marked"), (Line("✎ 2", palette.secondary), "two comments"),
      (Line("1/3", palette.secondary), "checklist items done"),
      (Line("T-•", palette.secondary), "no number until it syncs"),
    ]
    let ofAgents = [
      (atWork, "agent works, waits, asks"),
      (Line("◌ ", palette.warning) + Line("✗", palette.danger), "agent stalled, or gone"),
    ]
    return Group(title: "Symbols", entries: entries + (context.hasAgents ? ofAgents : []))
  }

  private func lines(for group: Group, width: Int) -> [Line] {
    let indent = min(width / 2, (group.entries.map(\.key.width).max() ?? 0) + 1)
    let rows = group.entries.flatMap { entry in
      context.palette.paragraph(entry.meaning, width: width - indent).enumerated().map { index, line in
        (index == 0 ? entry.key : Line()).padded(to: indent) + line
      }
    }
    return [context.palette.heading(group.title, width: width)] + rows
  }

  /// Deals the blocks out in order to at most `count` columns, so that the longest column is as short as it can be.
  private func balance(_ blocks: [[Line]], over count: Int) -> [[Line]] {
    var limit = blocks.map(\.count).max() ?? 0
    while true {
      var columns: [[Line]] = []
      for block in blocks {
        if let last = columns.last, last.count + 1 + block.count <= limit {
          columns[columns.count - 1] += [Line()] + block
        } else {
          columns.append(block)
        }
      }
      if columns.count <= count { return columns }
      limit += 1
    }
  }
}
