import JSONKit
import SystemKit
import TransitDomain

/// The program and the variables with which a client starts Transit. The variables select the data folder, because
/// some clients do not pass their environment on.
struct ServerCommand {
  static let folderVariables: [String] = ["TRANSIT_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"]

  let program: String
  var variables: JSONObject = [:]

  /// The command for this program and its data folder.
  init(_ places: Places) {
    let own = FileSystem.resolved(Environment.executable)
    program = Environment.program(named: "transit").map(FileSystem.resolved) == own ? "transit" : own
    variables["TRANSIT_HOME"] = places.home.map(JSON.string)
    for name in Self.folderVariables.dropFirst() where places.home == nil {
      variables[name] = Environment[name].map(JSON.string)
    }
  }

  /// Reads a client's entry. Returns nil unless it runs `transit mcp` on this machine.
  init?(entry: JSON) {
    let words = entry["command"].array ?? [entry["command"]] + (entry["args"].array ?? [])
    guard words.dropFirst() == ["mcp"], let program = words.first?.string, Self.isTransit(program) else { return nil }
    self.program = program
    let given = entry["env"].object ?? entry["environment"].object ?? [:]
    for name in Self.folderVariables { variables[name] = given[name] }
  }

  /// The shell command of a hook.
  var hook: String {
    let settings = variables.members.map { "\($0.key)=\(($0.value.string ?? "").asShellArgument)" }
    return (settings + [program.asShellArgument, "hook"]).joined(separator: " ")
  }

  /// Whether a shell command has the form of `hook`, for any copy of the program and any data folder.
  static func isHook(_ command: String) -> Bool {
    guard let words = shellWords(of: command), words.last == "hook", let program = words.dropLast().last else {
      return false
    }
    return isTransit(program)
      && words.dropLast(2).allSatisfy { word in folderVariables.contains { word.hasPrefix($0 + "=") } }
  }

  private static func isTransit(_ program: String) -> Bool {
    program == "transit" || program.hasSuffix("/transit") || program == FileSystem.resolved(Environment.executable)
  }

  /// Undoes `asShellArgument` for each word. Returns nil if the command does more than list words.
  private static func shellWords(of command: String) -> [String]? {
    var words = [""]
    var isQuoted = false
    var isEscaped = false
    for character in command {
      switch character {
      case _ where isEscaped:
        words[words.count - 1].append(character)
        isEscaped = false
      case "'": isQuoted.toggle()
      case "\\" where !isQuoted: isEscaped = true
      case " " where !isQuoted: words.append("")
      case _ where !isQuoted && ";&|<>$`\"\n".contains(character): return nil
      default: words[words.count - 1].append(character)
      }
    }
    return words
  }
}
