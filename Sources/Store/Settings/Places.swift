import SystemKit

/// Where the data and the settings are kept.
package struct Places: Sendable {
  package let data: String
  package let configuration: String
  /// The one folder that holds everything, if there is one.
  package let home: String?

  /// `home`, else `TRANSIT_HOME`, else the XDG folders.
  package init(home given: String?) {
    func folder(_ variable: String, _ fallback: String) -> String {
      let base = Environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil }
      return (base ?? Environment.homeDirectory + fallback) + "/transit"
    }
    home = (given ?? Environment["TRANSIT_HOME"]).map(FileSystem.absolute)
    data = home ?? folder("XDG_DATA_HOME", "/.local/share")
    configuration = home ?? folder("XDG_CONFIG_HOME", "/.config")
  }

  package var journal: String { data + "/journal.jsonl" }
  package var cache: String { data + "/cache" }
  package var sync: String { data + "/sync" }
  package var settings: String { configuration + "/settings.json" }

  package var configurationFile: String { configuration + "/config.yml" }

  package var sessions: String { data + "/sessions" }
  package var reviews: String { data + "/reviews" }
}
