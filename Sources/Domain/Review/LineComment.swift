/// The user's comment on one line of a diff, which has not been sent yet.
package struct LineComment: Equatable, Sendable {
  /// A line of a diff, with enough of its surroundings to find it again after the file has changed.
  package struct Place: Hashable, Sendable {
    package let path: String
    package var line: Int
    let text: String
    let isRemoved: Bool
    var neighbors: [String] = []
    /// Whether the line is in the task's spec or its steps, and not in a file.
    package var isInSpec: Bool = false

    package func isSameLine(as other: Place) -> Bool {
      (path, line, text, isRemoved) == (other.path, other.line, other.text, other.isRemoved)
    }
  }

  package var place: Place
  package let text: String
  /// The handoff that the comment is about. It is sent with the verdict on that one, and no other.
  package let handoff: UUID
  /// Whether the line is no longer in the code, so that only its text can say which one was meant.
  var isAdrift: Bool = false

  package init(place: Place, text: String, handoff: UUID) {
    self.place = place
    self.text = text
    self.handoff = handoff
  }

  /// Returns the comment on the line of a newer diff that its own line has become.
  package func following(_ diff: Diff) -> LineComment {
    guard place.isInSpec == diff.isOfSpec else { return self }
    var comment = self
    let candidates = diff.lines.indices.lazy.filter { diff.lines[$0].text == place.text }.compactMap(diff.place)
      .filter { $0.path == place.path && $0.isRemoved == place.isRemoved }
    func distance(_ other: Place) -> (Int, Int) {
      (zip(other.neighbors, place.neighbors).count { $0 != $1 }, abs(other.line - place.line))
    }
    let best = candidates.min { distance($0) < distance($1) }
    comment.place = best ?? place
    comment.isAdrift = best == nil
    return comment
  }
}

extension LineComment: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    place = Place(
      path: try stored("path", \.place.path), line: min(max(0, try stored("line", \.place.line)), 1 << 40),
      text: try stored("code", \.place.text), isRemoved: try stored("removed", \.place.isRemoved),
      neighbors: try stored("neighbors", \.place.neighbors), isInSpec: try stored("inSpec", \.place.isInSpec))
    text = try stored("text", \.text)
    handoff = try stored("handoff", \.handoff)
    isAdrift = try stored("adrift", \.isAdrift)
  }
}

extension Diff {
  /// Returns nil if there is no line of code at the index.
  package func place(at index: Int) -> LineComment.Place? {
    guard lines.indices.contains(index), case let line = lines[index], line.isCode else { return nil }
    let neighbors = [-2, -1, 1, 2].map {
      lines.indices.contains(index + $0) && lines[index + $0].isCode ? lines[index + $0].text : ""
    }
    return LineComment.Place(
      path: files[line.file].path, line: line.number, text: line.text, isRemoved: line.kind == .removed,
      neighbors: neighbors, isInSpec: isOfSpec)
  }
}

extension [LineComment] {
  /// The comments as one Markdown list, sorted by file and line.
  package var note: String {
    let items = sorted { ($0.place.path, $0.place.line) < ($1.place.path, $1.place.line) }.map { comment in
      let place = comment.place
      // An agent does not have a spec as a file with numbered lines.
      let kind = place.isRemoved ? "removed " : comment.isAdrift ? "earlier " : place.isInSpec ? "" : nil
      let quote = kind.map { " (on the \($0)line \(place.text.trimmed.quoted))" } ?? ""
      return "- `\(place.path):\(place.line)`\(quote) " + comment.text.lines.joined(separator: "\n  ")
    }
    return items.joined(separator: "\n")
  }

  /// The comments on a task's open handoff.
  package func about(_ task: TaskSummary) -> [LineComment] { filter { $0.handoff == task.work.handoff?.id } }
}
