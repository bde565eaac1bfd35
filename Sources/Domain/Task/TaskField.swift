import JSONKit

/// A new value for one field of a task. Fields merge independently of each other.
///
/// No switch over it has a `default`, so the compiler lists every place that a new field needs.
package enum TaskField: Equatable, Sendable {
  /// Which field it is, as a change's `set` spells it.
  package enum Kind: String, CaseIterable, Sendable {
    case name, type, project, created, status, number, description, origin, work, deleted, spec, approved, stepOf
    /// A prefix. The stored key is this followed by the metadata key.
    case metadata = "meta:"
    /// A prefix. The stored key is this followed by the UUID of the earlier task.
    case after = "after:"
    /// A prefix. The stored key is this followed by the id of the change that holds the comment.
    case comment = "comment:"
  }

  case name(String)
  case description(String?)
  /// A change to the description that is stored without the whole text.
  indirect case patch(DescriptionPatch)
  case type(TaskType)
  case project(UUID)
  case created(Timestamp)
  case standing(Standing)
  case number(Int)
  /// Identifies the record in another tool that a task was imported from.
  case origin(String)
  case work(WorkEvent)
  /// A nil value removes the key.
  case metadata(String, String?)
  /// Whether the task comes after another. Each link is a field of its own, so links from two machines are both kept.
  case after(UUID, Bool)
  case deleted(Bool)
  indirect case spec(Spec?)
  /// The spec as it was when the user approved it.
  indirect case approved(Spec?)
  case stepOf(UUID?)
  /// A new text for an earlier change's comment. A nil text removes the comment.
  case comment(UUID, String?)

  package static let numberRange: Range<Int> = 1..<1 << 53

  package var kind: Kind {
    switch self {
    case .name: .name
    case .description, .patch: .description
    case .type: .type
    case .project: .project
    case .created: .created
    case .standing: .status
    case .number: .number
    case .origin: .origin
    case .work: .work
    case .metadata: .metadata
    case .after: .after
    case .deleted: .deleted
    case .spec: .spec
    case .approved: .approved
    case .stepOf: .stepOf
    case .comment: .comment
    }
  }

  /// The name of the field in JSON.
  package var title: String { metadataKey ?? String(kind.rawValue.prefix { $0 != ":" }) }

  /// The name of the field in a sentence.
  package var noun: String { [.after: "order", .approved: "steps", .stepOf: "parent"][kind] ?? title }

  private var metadataKey: String? {
    guard case .metadata(let key, _) = self else { return nil }
    return key
  }
}

extension TaskField: StoredField {
  package var key: String {
    if case .after(let id, _) = self { return kind.rawValue + id.text }
    if case .comment(let id, _) = self { return kind.rawValue + id.text }
    return kind.rawValue + (metadataKey ?? "")
  }

  package var value: JSON {
    switch self {
    case .name(let text), .origin(let text): .string(text)
    case .description(let text), .metadata(_, let text), .comment(_, let text): JSON(text)
    case .patch(let patch): patch.json
    case .type(let type): .string(type.rawValue)
    case .project(let id): JSON(id)
    case .created(let date): .string(date.preciseText)
    case .standing(let standing): standing.json
    case .number(let number): .int(number)
    case .work(let event): event.json
    case .spec(let spec), .approved(let spec): spec.json
    case .stepOf(let id): id.json
    case .after(_, let flag), .deleted(let flag): .bool(flag)
    }
  }

  init?(key: String, value: JSON) throws(FormatError) {

    let prefixed = [Kind.metadata, .after, .comment].first { key.utf8.starts(with: $0.rawValue.utf8) }
    guard let kind = prefixed ?? Kind(rawValue: key) else { return nil }
    switch kind {
    case .name: self = .name(try required(value.string, key))
    case .description:
      self =
        if let patch = DescriptionPatch(json: value) { .patch(patch) } else {
          .description(try value.optionalText(key))
        }
    case .type: self = .type(try required(value.string.flatMap(TaskType.init(rawValue:)), key))
    case .project: self = .project(try required(value.uuid, key))
    case .created: self = .created(try required(value.timestamp, key))
    case .status: self = .standing(try required(Standing(json: value), key))
    case .number: self = .number(try required(value.integer(in: Self.numberRange), key))
    case .origin: self = .origin(try required(value.string, key))
    case .work:
      guard let event = WorkEvent(json: value) else { return nil }
      self = .work(event)
    case .after:
      let id = try required(UUID(text: String(key.dropFirst(kind.rawValue.count))), key)
      self = .after(id, try required(value.bool, key))
    case .deleted: self = .deleted(try required(value.bool, key))
    case .spec: self = .spec(value.isNull ? nil : try required(Spec(json: value), key))
    case .approved: self = .approved(value.isNull ? nil : try required(Spec(json: value), key))
    case .stepOf: self = .stepOf(value.isNull ? nil : try required(value.uuid, key))
    case .comment:
      self = .comment(
        try required(UUID(text: String(key.dropFirst(kind.rawValue.count))), key), try value.optionalText(key))
    case .metadata:
      let name = String(decoding: key.utf8.dropFirst(kind.rawValue.count), as: UTF8.self)
      self = .metadata(name, try value.optionalText(key))
    }
  }
}

extension Standing {
  fileprivate init?(json: JSON) {
    guard let parts = json.array, parts.count == 3, let status = parts[0].string.flatMap(Status.init(rawValue:)),
      let changed = parts[1].timestamp
    else { return nil }
    let completed = parts[2].timestamp
    guard completed != nil || parts[2].isNull else { return nil }
    self.init(status: status, changed: changed, completed: completed)
  }

  fileprivate var json: JSON { [.string(status.rawValue), .string(changed.preciseText), JSON(completed?.preciseText)] }
}
