import TerminalKit
import TransitApplication
import TransitDomain
import YAMLKit

extension Keymap {
  /// Reads the `keys` section, which maps an action's name to a key or a list of keys.
  init(reading section: YAML?, commands: [CustomCommand]) throws(YAMLError) {
    guard section != nil || !commands.isEmpty else {
      self.init()
      return
    }
    // The global keys are added to every section, because they can conflict with the keys of any view.
    let sections = KeySection.all.map {
      KeySection(
        scope: $0.scope, rows: $0.rows + GlobalKeys.table.section.rows + ($0.runsCommands ? commands.map(\.row) : []),
        takesText: $0.takesText)
    }
    let names = Set(KeySection.all.flatMap(\.actions).map(\.name)).sorted()
    var chosen: [String: [Key]] = [:]
    let ofCommands = commands.map { (name: $0.action.name, line: $0.line, keys: $0.action.defaultKeys) }
    let ofActions = try (section?.entries(of: "\"keys\"") ?? []).map { name, line, value throws(YAMLError) in
      guard names.contains(name) else {
        throw YAMLError(line: line, "there is no action \(name.quoted).\(name.suggestion(from: names))")
      }
      return (name: name, line: line, keys: try Self.keys(in: value, line: line))
    }
    for (name, line, keys) in ofActions + ofCommands {
      for section in sections where section.actions.contains(where: { $0.name == name }) {
        try Self.check(keys, of: name, in: section, beside: chosen, line: line)
      }
      chosen[name] = keys
    }
    self.init(chosen, among: sections)
  }

  static func keys(in value: YAML, line: Int) throws(YAMLError) -> [Key] {
    var items = [value]
    if case .list(let list) = value.value { items = list }
    return try items.map { item throws(YAMLError) in
      guard let text = item.text else {
        throw YAMLError(
          line: line, "expected a key, a list of keys, or [] for none. Put a symbol such as ! or # in quotes")
      }
      guard let key = Key(name: text) else {
        throw YAMLError(
          line: item.line, "\(text.quoted) is not a key that a terminal sends.\(text.suggestion(from: Key.names))")
      }
      return key
    }
  }

  private static func check(
    _ keys: [Key], of name: String, in section: KeySection, beside chosen: [String: [Key]], line: Int
  ) throws(YAMLError) {
    for key in keys {
      var field = TextField()
      if section.takesText, field.receive(key) {
        throw YAMLError(line: line, "\(key.name.quoted) cannot be the key of \(name), because text fields use that key")
      }
      if let other = section.actions.first(where: { chosen[$0.name]?.contains(key) == true }) {
        throw YAMLError(line: line, "\(key.name.quoted) is given to both \(other.name) and \(name)")
      }
    }
  }
}
