import TransitDomain
import YAMLKit

extension YAML {
  /// Returns the entries of a mapping, which may be empty. Throws if a name appears twice.
  package func entries(of owner: String) throws(YAMLError) -> [(name: String, line: Int, value: YAML)] {
    guard !isNull else { return [] }
    guard case .mapping(let pairs) = value else {
      throw YAMLError(line: line, "\(owner) must hold lines of the form name: value")
    }
    var seen: Set<String> = []
    return try pairs.map { pair throws(YAMLError) in
      let name = pair.key.text ?? ""
      guard seen.insert(name).inserted else { throw YAMLError(line: pair.key.line, "\(name.quoted) appears twice") }
      return (name, pair.key.line, pair.value)
    }
  }

  package func flag(called name: String) throws(YAMLError) -> Bool {
    let words = ["true": true, "yes": true, "on": true, "false": false, "no": false, "off": false]
    guard let flag = words[text?.lowercased() ?? ""] else {
      throw YAMLError(line: line, "\(name.quoted) must be true or false")
    }
    return flag
  }

  /// Returns the text of a setting, or nil if it is blank. Throws if the setting is a list or a mapping.
  func words(called name: String) throws(YAMLError) -> String? {
    guard !hasMarker else {
      throw YAMLError(line: line, "\(name.quoted) starts with ! or &, which YAML would leave out. Put it in quotes")
    }
    guard isNull || text != nil else {
      throw YAMLError(line: line, "\(name.quoted) must be text. If it starts with [ or {, put it in quotes")
    }
    return text?.unlessBlank
  }
}
