import SystemKit
import TransitDomain
import YAMLKit

/// The settings in `config.yml`. If the file has a mistake, the board still opens, and uses the defaults for
/// everything.
package struct Configuration: Equatable, Sendable {
  private static let byteLimit: Int = 256 << 10
  private static let sections: [String] = ["keys", "bell", "commands"]

  private(set) var keymap: Keymap = Keymap()
  private(set) var ringsBell: Bool = false
  private(set) var commands: [CustomCommand] = []
  /// A message that says what is wrong with the file, and what Transit does about it.
  package private(set) var problem: String?

  init() {}

  package init(path: String) {
    let outcome = "The defaults apply."
    do {
      guard let file = try File.ifPresent(path) else { return }
      guard let bytes = try file.readToEnd(limit: Self.byteLimit) else {
        problem = "config.yml is past the limit of 256 KiB. \(outcome)"
        return
      }
      self = try Configuration(reading: YAML.read(bytes))
    } catch let error as YAMLError {
      problem = "config.yml, line \(error.line): \(error.reason.asSentence) \(outcome)"
    } catch {
      problem = "\(TransitError(error).message) \(outcome)"
    }
  }

  private init(reading document: YAML) throws(YAMLError) {
    var keys: YAML?
    for (name, line, value) in try document.entries(of: "the file") {
      if name == "keys" {
        keys = value
      } else if name == "bell" {
        ringsBell = try value.flag(called: name)
      } else if name == "commands" {
        commands = try CustomCommand.list(in: value)
      } else if let meant = name.closest(among: Self.sections) {
        throw YAMLError(line: line, "there is no setting \(name.quoted). Did you mean \(meant.quoted)?")
      } else {
        // An unknown setting is only a warning, because the file may be shared with a machine that has a later version.
        problem = problem ?? "config.yml, line \(line): This version has no setting \(name.quoted), and leaves it out."
      }
    }
    keymap = try Keymap(reading: keys, commands: commands)
  }
}

extension YAML {
  /// Returns the entries of a mapping, which may be empty. Throws if a name appears twice.
  func entries(of owner: String) throws(YAMLError) -> [(name: String, line: Int, value: YAML)] {
    guard !isNull else { return [] }
    guard case .mapping(let pairs) = value else {
      throw YAMLError(line: line, "\(owner) must hold lines of the form name: value")
    }
    var seen: Set<String> = []
    return try pairs.map { pair throws(YAMLError) in
      let name = pair.key.text ?? ""
      guard seen.insert(name).inserted else { throw YAMLError(line: pair.key.line, "\(name.quoted) is there twice") }
      return (name, pair.key.line, pair.value)
    }
  }

  func flag(called name: String) throws(YAMLError) -> Bool {
    let words = ["true": true, "yes": true, "on": true, "false": false, "no": false, "off": false]
    guard let flag = words[text?.lowercased() ?? ""] else {
      throw YAMLError(line: line, "\(name.quoted) must be true or false")
    }
    return flag
  }
}
