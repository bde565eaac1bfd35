// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "Transit",
  products: [.executable(name: "transit", targets: ["transit"])],
  targets: [
    .executableTarget(name: "transit", dependencies: ["TransitCLI", "TransitTUI", "TransitMCP"]),

    .target(name: "TransitCLI", dependencies: ["TransitIntents", "TransitInterchange", "TransitPresentation"]),
    .target(name: "TransitTUI", dependencies: ["TransitPresentation", "TransitSync"]),
    .target(name: "TransitMCP", dependencies: ["TransitIntents"]),

    .target(name: "TransitPresentation", dependencies: ["TerminalKit", "TransitCore"]),
    .target(name: "TransitIntents", dependencies: ["TransitSync"]),
    .target(name: "TransitInterchange", dependencies: ["TransitServices"]),
    .target(name: "TransitSync", dependencies: ["TransitServices"]),
    .target(name: "TransitServices", dependencies: ["TransitStore"]),
    .target(name: "TransitStore", dependencies: ["TransitCore", "SystemKit"]),
    .target(name: "TransitCore", dependencies: ["JSONKit"]),

    .target(name: "TerminalKit", dependencies: ["CNcurses", "SystemKit"]),
    .target(name: "JSONKit"),
    .target(name: "SystemKit", dependencies: ["CLinux"]),
    .systemLibrary(name: "CNcurses"),
    .systemLibrary(name: "CLinux"),

    .target(name: "TestSupport", dependencies: ["TransitSync"], path: "Tests/Support"),
    .testTarget(name: "UnitTests", dependencies: ["TestSupport", "TransitTUI", "TransitInterchange"]),
    .testTarget(name: "EndToEndTests", dependencies: ["TestSupport", "TerminalKit", "TransitInterchange"]),
    .testTarget(name: "StressTests", dependencies: ["TestSupport", "TransitCLI", "TransitMCP"]),
    .testTarget(name: "InstallTests", dependencies: ["TestSupport"]),
    .testTarget(name: "SSHTests", dependencies: ["TestSupport"]),
    .executableTarget(name: "Bench", dependencies: ["TestSupport"], path: "Tests/Bench"),
  ]
)
