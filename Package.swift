// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "Transit",
  targets: [
    .systemLibrary(name: "CLinux"),
    .target(name: "SystemKit", dependencies: ["CLinux"]),
    .target(name: "JSONKit"),
    .target(name: "TransitCore", dependencies: ["JSONKit"]),
    .target(name: "TransitStore", dependencies: ["TransitCore", "SystemKit"]),
    .target(name: "TransitServices", dependencies: ["TransitStore"]),
    .target(name: "TransitSync", dependencies: ["TransitServices"]),
    .systemLibrary(name: "CNcurses"),
    .target(name: "TerminalKit", dependencies: ["CNcurses", "SystemKit"]),
    .target(name: "TransitPresentation", dependencies: ["TerminalKit", "TransitCore"]),
    .target(name: "TransitTUI", dependencies: ["TransitPresentation", "TransitSync"]),
    .target(name: "TransitIntents", dependencies: ["TransitSync"]),
    .target(name: "TransitInterchange", dependencies: ["TransitServices"]),
    .target(name: "TransitMCP", dependencies: ["TransitIntents"]),
    .target(name: "TransitCLI", dependencies: ["TransitIntents", "TransitInterchange", "TransitPresentation"]),
    .executableTarget(name: "transit", dependencies: ["TransitCLI", "TransitTUI", "TransitMCP"]),
  ]
)
