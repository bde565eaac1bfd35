/// One version of a task's plan: a page of Markdown, and the steps that it proposes.
package struct Spec: Equatable, Sendable {
  /// A part of the work that can be merged by itself. An approval makes it a task.
  package struct Step: Equatable, Sendable {
    /// The id that its task gets, so that every machine creates the same one.
    package let id: UUID
    package let name: String
    package let description: String?
    package let project: UUID

    package init(name: String, description: String?, project: UUID) {
      id = UUID()
      self.name = name
      self.description = description
      self.project = project
    }
  }

  package static let byteLimit: Int = 256 << 10
  package static let stepLimit: Int = 50

  package private(set) var version: UUID = UUID()
  package private(set) var text: String
  package private(set) var steps: [Step]
  /// When it was handed over.
  package let date: Timestamp
  /// Whether the user has changed it since.
  package private(set) var isEdited: Bool = false

  package init(text: String, steps: [Step], date: Timestamp) throws(TransitError) {
    guard steps.count <= Self.stepLimit else { throw .badInput(.tooManySteps(steps.count)) }
    self.text = try Self.cleaned(text)
    self.steps = steps
    self.date = date
  }

  /// Returns the next version, with the user's text.
  package func edited(to text: String) throws(TransitError) -> Spec {
    var spec = nextVersion
    spec.text = try Self.cleaned(text)
    return spec.text == self.text ? self : spec
  }

  /// Returns the next version, without some of the steps.
  package func dropping(_ ids: [UUID]) -> Spec {
    var spec = nextVersion
    spec.steps.removeAll { ids.contains($0.id) }
    return spec
  }

  /// Returns the spec's checklist as Markdown, less the items that a description has. It is nil if none is left.
  package func checklist(missingFrom description: String?) -> String? {
    let known = Set(Checklist(in: description ?? "").items)
    let own = Checklist(in: text)
    let items = zip(own.items, own.ticks).filter { !known.contains($0.0) }
    return items.map { "- [\($0.1 ? "x" : " ")] \($0.0)" }.joined(separator: "\n").unlessBlank
  }

  private var nextVersion: Spec {
    var spec = self
    spec.version = UUID()
    spec.isEdited = true
    return spec
  }

  /// Editors add a byte-order mark, other line endings and a final line break, none of which belongs to the text.
  private static func cleaned(_ text: String) throws(TransitError) -> String {
    var body = text.first == "\u{FEFF}" ? text.dropFirst() : text[...]
    while body.last?.isWhitespace == true { body.removeLast() }
    let cleaned = body.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }.joined(
      separator: "\n")
    guard cleaned.utf8.count <= byteLimit else { throw .badInput(.tooLong("spec", limit: .spec, field: nil)) }
    guard !cleaned.isBlank else { throw .badInput(.blank("spec", field: nil)) }
    return cleaned
  }
}

extension Spec: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    version = try stored("version", \.version)
    date = try stored("at", \.date)
    isEdited = try stored("edited", \.isEdited)
    steps = try stored("steps", \.steps)
    text = try stored("text", \.text)
  }
}

extension Spec.Step: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    id = try stored("id", \.id)
    name = try stored("name", \.name)
    description = try stored("description", \.description)
    project = try stored("project", \.project)
  }
}
