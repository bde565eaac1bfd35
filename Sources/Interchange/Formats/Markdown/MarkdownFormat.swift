import TransitDomain

/// A Markdown list, with or without checkboxes.
struct MarkdownFormat: TextFormat {
  private static let openings: [String] = ["# ", "## ", "### ", "- ", "* ", "---", "<!--"]

  let title: String = "Markdown"

  func confidence(inText sample: TextSample) -> Confidence? {
    let firstLine = sample.lines.first?.trimmed ?? ""
    let isMarkdown = sample.fileName.hasSuffix(".md") || Self.openings.contains(where: firstLine.hasPrefix)
    let hasBoxes = sample.lines.contains { ChecklistLine($0)?.box != nil || ChecklistLine(bare: $0) != nil }
    if hasBoxes { return isMarkdown ? .certain : .likely }
    return isMarkdown && sample.lines.contains { ChecklistLine($0) != nil } ? .likely : nil
  }

  func read(lines: [String], into file: inout SourceFile) throws {
    file.records = try ChecklistReader(lines, log: file.log).records()
  }
}
