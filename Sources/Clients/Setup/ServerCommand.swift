import JSONKit
import SystemKit
import TransitDomain

/// The program and the variables with which a client starts Transit. The variables select the data folder, because
/// some clients do not pass their environment on.
package struct ServerCommand {
  /// The variables that the server needs to sync over ssh and to know its tmux pane.
  static let sessionVariables: [String] = ["SSH_AUTH_SOCK", "TMUX", "TMUX_PANE"]
  static var thisProgram: String { Environment.programPath }

  let program: String
  package var variables: JSONObject = [:]

  /// The command for this program and its data folder.
  package init(_ places: Places) {
    program =
      Environment.program(named: "transit").map(FileSystem.resolved) == Self.thisProgram ? "transit" : Self.thisProgram
    variables["TRANSIT_HOME"] = places.home.map(JSON.string)
    for name in Places.folderVariables.dropFirst() where places.home == nil {
      variables[name] = Environment[name].map(JSON.string)
    }
  }

  /// Reads a client's entry. Returns nil unless it runs `transit mcp` on this machine.
  package init?(entry: JSON) {
    let words = entry["command"].array ?? [entry["command"]] + (entry["args"].array ?? [])
    guard words.dropFirst() == ["mcp"], let program = words.first?.string, Self.isTransit(program) else { return nil }
    self.program = program
    let given = entry["env"].object ?? entry["environment"].object ?? [:]
    for name in Places.folderVariables { variables[name] = given[name] }
  }

  /// The command as most clients list it.
  var entry: JSONObject {
    var entry: JSONObject = ["command": .string(program), "args": ["mcp"]]
    entry["env"] = variables.members.isEmpty ? nil : .object(variables)
    return entry
  }

  /// The command for a client that holds variables back from a server unless its entry refers to them.
  var askingForSession: ServerCommand {
    var command = self
    for name in Self.sessionVariables { command.variables[name] = .string("${\(name)}") }
    return command
  }

  /// The shell command of a hook.
  package var hook: String {
    let settings = variables.members.map { "\($0.key)=\(($0.value.string ?? "").asShellArgument)" }
    return (settings + [program.asShellArgument, "hook"]).joined(separator: " ")
  }

  /// Whether a shell command has the form of `hook`, for any copy of the program and any data folder.
  static func isHook(_ command: String) -> Bool {
    guard let words = shellWords(of: command), words.last == "hook", let program = words.dropLast().last else {
      return false
    }
    return isTransit(program)
      && words.dropLast(2).allSatisfy { word in Places.folderVariables.contains { word.hasPrefix($0 + "=") } }
  }

  private static func isTransit(_ program: String) -> Bool {
    program == "transit" || program.hasSuffix("/transit") || program == thisProgram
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
