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
        "JSONKit", "SystemKit", "TerminalKit", "TransitAPI", "TransitApplication", "TransitDomain",
        "TransitInterchange", "TransitPresentation",
      ], path: "Sources/CLI"),
    .target(
      name: "TransitBoard",
      dependencies: [
        "SystemKit", "TerminalKit", "TransitApplication", "TransitDomain", "TransitPresentation", "YAMLKit",
      ], path: "Sources/Board"),
    .target(
      name: "TransitMCP", dependencies: ["JSONKit", "SystemKit", "TransitAPI", "TransitApplication", "TransitDomain"],
      path: "Sources/MCP",
      resources: ["page.html", "style.css", "host.js", "parts.js", "cards.js", "summary.js", "created.js"].map {
        .embedInCode("Views/" + $0)
      }),
    .target(
      name: "TransitInterchange",
      dependencies: [
        "JSONKit", "MarkdownKit", "SystemKit", "TextKit", "TransitAPI", "TransitApplication", "TransitDomain",
        "YAMLKit",
      ], path: "Sources/Interchange"),
    .target(
      name: "TransitAPI", dependencies: ["JSONKit", "SystemKit", "TransitApplication", "TransitDomain"],
      path: "Sources/API"
    ),
    .target(
      name: "TransitPresentation", dependencies: ["MarkdownKit", "TerminalKit", "TransitApplication", "TransitDomain"],
      path: "Sources/Presentation"),

    .target(
      name: "TransitApplication",
      dependencies: ["GitKit", "SystemKit", "TransitDomain", "TransitStore", "TransitSync"], path: "Sources/Application"
    ),
    .target(
      name: "TransitSync",
      dependencies: ["GitKit", "JSONKit", "SystemKit", "TextKit", "TransitDomain", "TransitStore"],
      path: "Sources/Sync"),
    .target(
      name: "TransitStore", dependencies: ["JSONKit", "SystemKit", "TextKit", "TransitDomain"], path: "Sources/Store"),
    .target(name: "TransitDomain", dependencies: ["JSONKit", "MarkdownKit", "TextKit"], path: "Sources/Domain"),

    .target(name: "GitKit", dependencies: ["SystemKit"], path: "Sources/Kits/GitKit"),
    .target(name: "TerminalKit", dependencies: ["CNcurses", "SystemKit"], path: "Sources/Kits/TerminalKit"),
    .target(name: "TextKit", dependencies: ["CUtf8proc"], path: "Sources/Kits/TextKit"),
    .target(name: "JSONKit", path: "Sources/Kits/JSONKit"),
    .target(name: "MarkdownKit", dependencies: ["CCmark"], path: "Sources/Kits/MarkdownKit"),
    .target(name: "YAMLKit", dependencies: ["CYaml"], path: "Sources/Kits/YAMLKit"),
    .target(name: "SystemKit", dependencies: ["CLinux"], path: "Sources/Kits/SystemKit"),
    .systemLibrary(name: "CNcurses", path: "Sources/Kits/CNcurses"),
    .systemLibrary(name: "CLinux", path: "Sources/Kits/CLinux"),
    .systemLibrary(name: "CYaml", path: "Sources/Kits/CYaml"),
    .systemLibrary(name: "CCmark", path: "Sources/Kits/CCmark"),
    .systemLibrary(name: "CUtf8proc", path: "Sources/Kits/CUtf8proc"),

    .target(
      name: "TestSupport",
      dependencies: ["JSONKit", "SystemKit", "TransitApplication", "TransitDomain", "TransitStore", "TransitSync"],
      path: "Tests/Support"),
    .testTarget(
      name: "UnitTests",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TestSupport", "TransitApplication", "TransitBoard", "TransitDomain",
        "TransitInterchange", "TransitPresentation", "TransitStore", "TransitSync",
      ]),
    .testTarget(
      name: "EndToEndTests",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TestSupport", "TransitApplication", "TransitDomain",
        "TransitInterchange", "TransitStore", "TransitSync",
      ]),
    .testTarget(
      name: "StressTests",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TestSupport", "TransitApplication", "TransitCLI", "TransitDomain",
        "TransitInterchange", "TransitMCP", "TransitPresentation", "TransitStore", "YAMLKit",
      ]),
    .testTarget(name: "InstallTests", dependencies: ["SystemKit", "TestSupport", "TransitDomain"]),
    .testTarget(name: "SSHTests", dependencies: ["TestSupport", "TransitDomain"]),
    .executableTarget(
      name: "Bench",
      dependencies: ["JSONKit", "SystemKit", "TestSupport", "TransitApplication", "TransitDomain", "TransitStore"],
      path: "Tests/Bench"),
    .executableTarget(name: "Floor", path: "Tests/Floor"),
    .testTarget(name: "CompatTests", dependencies: ["JSONKit", "SystemKit", "TestSupport", "TransitDomain"]),
  ]
)
