/// A single task file of Backlog.md. `BacklogFolder` reads a whole project.
struct BacklogFormat: TextFormat {
  let title: String = "Backlog.md"

  func confidence(inText sample: TextSample) -> Confidence? {
    guard let end = FrontMatter.end(in: sample.lines) else { return nil }
    let hasKeys = ["id:", "title:", "status:"].allSatisfy { key in sample.lines[..<end].contains { $0.hasPrefix(key) } }
    return hasKeys ? .certain : nil
  }

  func read(lines: [String], into file: inout SourceFile) throws {
    file.records = [try BacklogTask(lines, log: file.log).record()]
  }
}
