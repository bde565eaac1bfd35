import JSONKit

/// A new value for one field of a project. Fields merge independently of each other.
package enum ProjectField: Equatable, Sendable {
  /// Which field it is, as a change's `set` spells it.
  private enum Kind: String {
    case name, description, color, repository, archived, deleted
  }

  case name(String)
  case description(String?)
  case color(ProjectColor)
  case repository(String?)
  case archived(Bool)
  case deleted(Bool)

  private var kind: Kind {
    switch self {
    case .name: .name
    case .description: .description
    case .color: .color
    case .repository: .repository
    case .archived: .archived
    case .deleted: .deleted
    }
  }
}

extension ProjectField: StoredField {
  var key: String { kind.rawValue }

  var value: JSON {
    switch self {
    case .name(let text): .string(text)
    case .description(let text), .repository(let text): JSON(text)
    case .color(let color): .string(color.text)
    case .archived(let flag), .deleted(let flag): .bool(flag)
    }
  }

  init?(key: String, value: JSON) throws(FormatError) {
    guard let kind = Kind(rawValue: key) else { return nil }
    switch kind {
    case .name: self = .name(try required(value.string, key))
    case .description: self = .description(try value.optionalText(key))
    case .color: self = .color(try required(value.string.flatMap { try? ProjectColor(reading: $0) }, key))
    case .repository: self = .repository(try value.optionalText(key))
    case .deleted: self = .deleted(try required(value.bool, key))
    case .archived: self = .archived(try required(value.bool, key))
    }
  }
}
