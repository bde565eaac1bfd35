// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "Transit",
  products: [.executable(name: "transit", targets: ["transit"])],
  targets: [
    .executableTarget(name: "transit", dependencies: ["SystemKit", "TransitBoard", "TransitCLI", "TransitMCP"]),

    .target(
      name: "TransitCLI",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TransitCore", "TransitIntents", "TransitInterchange", "TransitJSON",
        "TransitPresentation", "TransitServices", "TransitStore", "TransitSync", "TransitWorkspace",
      ]),
    .target(
      name: "TransitBoard",
      dependencies: [
        "SystemKit", "TerminalKit", "TransitCore", "TransitPresentation", "TransitServices", "TransitStore",
        "TransitSync", "TransitWorkspace", "YAMLKit",
      ]),
    .target(
      name: "TransitMCP",
      dependencies: [
        "JSONKit", "SystemKit", "TransitCore", "TransitIntents", "TransitJSON", "TransitStore", "TransitSync",
        "TransitWorkspace",
      ],
      resources: ["page.html", "style.css", "host.js", "parts.js", "cards.js", "summary.js", "created.js"].map {
        .embedInCode("Views/" + $0)
      }),

    .target(name: "TransitPresentation", dependencies: ["MarkdownKit", "TerminalKit", "TransitCore"]),
    .target(
      name: "TransitIntents",
      dependencies: [
        "JSONKit", "SystemKit", "TransitCore", "TransitJSON", "TransitServices", "TransitStore", "TransitWorkspace",
      ]),
    .target(
      name: "TransitInterchange",
      dependencies: [
        "JSONKit", "MarkdownKit", "SystemKit", "TransitCore", "TransitJSON", "TransitServices", "TransitStore",
        "YAMLKit",
      ]),
    .target(name: "TransitJSON", dependencies: ["JSONKit", "TransitCore", "TransitServices", "TransitStore"]),
    .target(
      name: "TransitWorkspace",
      dependencies: ["SystemKit", "TransitCore", "TransitServices", "TransitStore", "TransitSync"]),
    .target(
      name: "TransitSync", dependencies: ["JSONKit", "SystemKit", "TransitCore", "TransitServices", "TransitStore"]),
    .target(name: "TransitServices", dependencies: ["SystemKit", "TransitCore", "TransitStore"]),
    .target(name: "TransitStore", dependencies: ["JSONKit", "SystemKit", "TransitCore"]),
    .target(name: "TransitCore", dependencies: ["CUtf8proc", "JSONKit", "MarkdownKit"]),

    .target(name: "TerminalKit", dependencies: ["CNcurses", "SystemKit"]),
    .target(name: "JSONKit"),
    .target(name: "MarkdownKit", dependencies: ["CCmark"]),
    .target(name: "YAMLKit", dependencies: ["CYaml"]),
    .target(name: "SystemKit", dependencies: ["CLinux"]),
    .systemLibrary(name: "CNcurses"),
    .systemLibrary(name: "CLinux"),
    .systemLibrary(name: "CYaml"),
    .systemLibrary(name: "CCmark"),
    .systemLibrary(name: "CUtf8proc"),

    .target(
      name: "TestSupport",
      dependencies: [
        "JSONKit", "SystemKit", "TransitCore", "TransitServices", "TransitStore", "TransitSync", "TransitWorkspace",
      ], path: "Tests/Support"),
    .testTarget(
      name: "UnitTests",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TestSupport", "TransitBoard", "TransitCore", "TransitInterchange",
        "TransitPresentation", "TransitServices", "TransitStore", "TransitSync", "TransitWorkspace",
      ]),
    .testTarget(
      name: "EndToEndTests",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TestSupport", "TransitCore", "TransitInterchange", "TransitServices",
        "TransitStore", "TransitSync", "TransitWorkspace",
      ]),
    .testTarget(
      name: "StressTests",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TestSupport", "TransitCLI", "TransitCore", "TransitInterchange",
        "TransitMCP", "TransitPresentation", "TransitServices", "TransitStore", "YAMLKit",
      ]),
    .testTarget(name: "InstallTests", dependencies: ["SystemKit", "TestSupport", "TransitCore"]),
    .testTarget(name: "SSHTests", dependencies: ["TestSupport", "TransitCore"]),
    .executableTarget(
      name: "Bench",
      dependencies: [
        "JSONKit", "SystemKit", "TestSupport", "TransitCore", "TransitServices", "TransitStore", "TransitWorkspace",
      ], path: "Tests/Bench"),
    .executableTarget(name: "Floor", path: "Tests/Floor"),
    .testTarget(name: "CompatTests", dependencies: ["JSONKit", "SystemKit", "TestSupport", "TransitCore"]),
  ]
)
