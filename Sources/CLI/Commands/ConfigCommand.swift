import JSONKit
import SystemKit
import TerminalKit
import TransitApplication
import TransitDomain

extension Command {
  static var config: Command {
    let start = Parameter.flag("init", help: "create the file with every setting explained, unless it exists")
    return Command(
      "config", "Print the path of config.yml, and check it for mistakes", takes: [start.form],
      examples: ["config", "config --init"]
    ) { call in
      let places = call.workspace.places
      let path = places.configurationFile
      if try call[start] {
        guard !FileSystem.exists(path) else {
          throw TransitError.badInput(.fileExists(path))
        }
        try FileSystem.makeDirectory(places.configuration)
        try FileSystem.replace(path, with: Array(call.frontEnds.starterConfiguration().utf8))
      }
      // The path is printed even then, so that `$EDITOR "$(transit config)"` can mend the file.
      let problem = try call.frontEnds.configurationProblem(path) ?? call.workspace.settings.unusedSettings()
      if let problem { call.console.note("transit: " + problem) }
      try call.answer(
        ["path": .string(path), "exists": .bool(FileSystem.exists(path)), "problem": JSON(problem)], [Line(path)])
    }
  }
}
