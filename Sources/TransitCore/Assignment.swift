import JSONKit

/// A new value for one field. Fields merge independently of each other.
package enum Assignment: Equatable, Sendable {
  case name(String)
  case description(String?)
  case type(TaskType)
  case project(UUID)
  case created(Timestamp)
  case standing(Standing)
  case number(Int)
  /// A nil value removes the key.
  case metadata(String, String?)
  /// Identifies the record in another tool that a task was imported from.
  case origin(String)
  case color(ProjectColor)
  case repository(String?)
  case archived(Bool)
  /// A field of a later version, kept as it came.
  case unknown(String, JSON)

  package static let numberRange: Range<Int> = 1..<1 << 53
  private static let metadataPrefix: String = "meta:"

  package var key: String {
    switch self {
    case .name: "name"
    case .description: "description"
    case .type: "type"
    case .project: "project"
    case .created: "created"
    case .standing: "status"
    case .number: "number"
    case .metadata(let key, _): Self.metadataPrefix + key
    case .origin: "origin"
    case .color: "color"
    case .repository: "repository"
    case .archived: "archived"
    case .unknown(let key, _): key
    }
  }

  /// The field as people know it.
  package var fieldName: String { if case .metadata(let key, _) = self { key } else { key } }

  package var value: JSON {
    switch self {
    case .name(let text), .origin(let text): .string(text)
    case .description(let text), .repository(let text), .metadata(_, let text): JSON(text)
    case .type(let type): .string(type.rawValue)
    case .project(let id): JSON(id)
    case .created(let date): .string(date.preciseText)
    case .standing(let standing):
      [.string(standing.status.rawValue), .string(standing.changed.preciseText), JSON(standing.completed?.preciseText)]
    case .number(let number): .int(number)
    case .color(let color): .string(color.text)
    case .archived(let flag): .bool(flag)
    case .unknown(_, let value): value
    }
  }

  /// A key that is not one of its subject's fields is unknown, even where the other kind of subject has such a field.
  init(key: String, value: JSON, of subject: Change.Subject) throws(FormatError) {
    func optionalText() throws(FormatError) -> String? { value.isNull ? nil : try required(value.string, key) }
    switch (subject, key) {
    case (.unknown, _): self = .unknown(key, value)
    case (_, "name"): self = .name(try required(value.string, key))
    case (_, "description"): self = .description(try optionalText())
    case (.task, "type"): self = .type(try required(value.string.flatMap(TaskType.init(rawValue:)), key))
    case (.task, "project"): self = .project(try required(value.uuid, key))
    case (.task, "created"): self = .created(try required(value.timestamp, key))
    case (.task, "status"):
      let parts = try required(value.array.flatMap { $0.count == 3 ? $0 : nil }, key)
      self = .standing(
        Standing(
          status: try required(parts[0].string.flatMap(Status.init(rawValue:)), key),
          changed: try required(parts[1].timestamp, key),
          completed: parts[2].isNull ? nil : try required(parts[2].timestamp, key)))
    case (.task, "number"):
      self = .number(try required(value.int.flatMap { Self.numberRange.contains($0) ? $0 : nil }, key))
    case (.task, "origin"): self = .origin(try required(value.string, key))
    case (.project, "color"): self = .color(try required(value.string.flatMap { try? ProjectColor(reading: $0) }, key))
    case (.project, "repository"): self = .repository(try optionalText())
    case (.project, "archived"): self = .archived(try required(value.bool, key))
    case (.task, _) where key.utf8.starts(with: Self.metadataPrefix.utf8):
      let name = String(decoding: key.utf8.dropFirst(Self.metadataPrefix.utf8.count), as: UTF8.self)
      self = .metadata(name, try optionalText())
    default: self = .unknown(key, value)
    }
  }
}
