import TransitApplication
import TransitDomain
import YAMLKit

/// The board's own settings in `config.yml`. If the file has a mistake, the board still opens, and uses its defaults.
package struct Configuration: Equatable, Sendable {
  private(set) var keymap: Keymap = Keymap()
  private(set) var ringsBell: Bool = false
  private(set) var namesAgent: Bool = false
  private(set) var commands: [CustomCommand] = []
  /// A message that says what is wrong with the file, and what Transit does about it.
  package private(set) var problem: String?

  init() {}

  package init(path: String) {
    do {
      self = try Configuration(ConfigurationFile(path: path))
    } catch let error as YAMLError {
      let failure = TransitError.badConfiguration(line: error.line, reason: error.reason)
      problem = failure.message + " The board uses its defaults."
    } catch {
      problem = TransitError(error).message + " The board uses its defaults, and nothing can be started or merged."
    }
  }

  private init(_ file: ConfigurationFile) throws(YAMLError) {
    ringsBell = try file.sections["bell"]?.flag(called: "bell") ?? false
    if let section = file.sections["commands"] { commands = try CustomCommand.list(in: section) }
    keymap = try Keymap(reading: file.sections["keys"], commands: commands)
    namesAgent = file.sections["agent"] != nil || file.sections["agents"] != nil
    problem = file.warning
  }
}
