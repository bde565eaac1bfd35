import SystemKit
import TransitDomain

extension Places {
  /// Uses the given folder for everything, or else `TRANSIT_HOME`. Without either, it uses the XDG folders.
  package convenience init(home given: String?) {
    func folder(_ variable: String, _ fallback: String) -> String {
      let base = Environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil }
      return (base ?? Environment.homeDirectory + fallback) + "/transit"
    }
    let home = (given ?? Environment["TRANSIT_HOME"]).map(FileSystem.absolute)
    self.init(
      data: home ?? folder("XDG_DATA_HOME", "/.local/share"),
      configuration: home ?? folder("XDG_CONFIG_HOME", "/.config"), home: home)
  }
}
