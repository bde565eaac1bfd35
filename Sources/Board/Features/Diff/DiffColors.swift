import TransitDomain

/// The syntax colours of a diff. They are loaded a piece at a time, and only for the lines that come into view.
struct DiffColors: Sendable {
  /// The most lines that are loaded at once.
  private static let pieceSize: Int = 150
  /// How many earlier lines of the hunk are read too, so that a comment or a string that began there is recognized.
  private static let leadIn: Int = 100

  /// The coloured parts of each line that has been loaded, by its index in the diff.
  private(set) var runs: [Int: [SyntaxRun]] = [:]
  private var isLoading: Bool = false
  private var hasFailed: Bool = false

  /// Returns the next lines to load, which are all in one hunk. Returns nil if the visible ones need nothing now.
  mutating func startLoading(_ visible: Range<Int>, of diff: Diff) -> Range<Int>? {
    guard !isLoading, !hasFailed else { return nil }
    func isMissing(_ index: Int) -> Bool { diff.lines[index].isCode && runs[index] == nil }
    guard let first = visible.clamped(to: diff.lines.indices).first(where: isMissing) else { return nil }
    isLoading = true
    let before = (0..<first).suffix(Self.pieceSize / 3).reversed().prefix(while: isMissing).count
    let after = (first..<diff.lines.count).prefix(Self.pieceSize - before).prefix(while: isMissing).count
    return first - before..<first + after
  }

  /// Keeps loaded colours. After nil, which means that the highlighter failed, no more are asked for.
  mutating func take(_ loaded: [Int: [SyntaxRun]]?) {
    // A result that nobody is waiting for was loaded for an earlier diff.
    guard isLoading else { return }
    isLoading = false
    hasFailed = loaded == nil
    runs.merge(loaded ?? [:]) { $1 }
  }

  /// Runs the highlighter on a piece. The old and the new code are read apart, because only then are they valid code.
  static func load(_ piece: Range<Int>, of diff: Diff, with highlighter: SyntaxHighlighter) throws -> [Int:
    [SyntaxRun]]?
  {
    let earlier = diff.lines[..<piece.lowerBound].suffix(leadIn).reversed().prefix(while: \.isCode).count
    let path = diff.files[diff.lines[piece.lowerBound].file].path
    let hasRemoved = diff.lines[piece].contains { $0.kind == .removed }
    var loaded = Dictionary(uniqueKeysWithValues: piece.map { ($0, [SyntaxRun]()) })
    for otherSide in hasRemoved ? [Diff.Line.Kind.added, .removed] : [.removed] {
      let side = (piece.lowerBound - earlier..<piece.upperBound).filter { diff.lines[$0].kind != otherSide }
      guard let runs = try highlighter.runs(in: side.map { diff.lines[$0].text }, of: path) else { return nil }
      for (index, own) in zip(side, runs) where piece.contains(index) { loaded[index] = own }
    }
    return loaded
  }
}
