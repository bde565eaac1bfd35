// swift-tools-version: 6.2
import PackageDescription

// Outside the kits and the store, no code may be unsafe, or use a member of a module that it does not import.
let checked: [SwiftSetting] = [.strictMemorySafety(), .enableUpcomingFeature("MemberImportVisibility")]

let package = Package(
  name: "Transit",
  products: [.executable(name: "transit", targets: ["transit"])],
  targets: [
    .executableTarget(name: "transit", dependencies: ["SystemKit", "TransitBoard", "TransitCLI", "TransitMCP"]),

    .target(
      name: "TransitCLI",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TransitAPI", "TransitApplication", "TransitClients", "TransitDomain",
        "TransitInterchange", "TransitPresentation",
      ], path: "Sources/CLI", swiftSettings: checked),
    .target(
      name: "TransitBoard",
      dependencies: [
        "JSONKit", "SystemKit", "TerminalKit", "TransitApplication", "TransitDomain", "TransitPresentation", "YAMLKit",
      ], path: "Sources/Board", swiftSettings: checked),
    .target(
      name: "TransitMCP",
      dependencies: ["JSONKit", "SystemKit", "TransitAPI", "TransitApplication", "TransitClients", "TransitDomain"],
      path: "Sources/MCP",
      resources: ["page.html", "style.css", "host.js", "parts.js", "cards.js", "summary.js", "created.js"].map {
        .embedInCode("Views/" + $0)
      }, swiftSettings: checked),
    .target(
      name: "TransitInterchange",
      dependencies: [
        "JSONKit", "MarkdownKit", "SystemKit", "TextKit", "TransitAPI", "TransitApplication", "TransitDomain",
        "YAMLKit",
      ], path: "Sources/Interchange", swiftSettings: checked),
    .target(
      name: "TransitAPI", dependencies: ["JSONKit", "SystemKit", "TransitApplication", "TransitDomain"],
      path: "Sources/API", swiftSettings: checked
    ),
    .target(
      name: "TransitPresentation", dependencies: ["MarkdownKit", "TerminalKit", "TransitApplication", "TransitDomain"],
      path: "Sources/Presentation", swiftSettings: checked),

    .target(
      name: "TransitApplication",
      dependencies: [
        "GitHubKit", "GitKit", "JSONKit", "SystemKit", "TransitClients", "TransitDomain", "TransitStore", "TransitSync",
        "YAMLKit",
      ],
      path: "Sources/Application", swiftSettings: checked
    ),
    .target(
      name: "TransitClients", dependencies: ["JSONKit", "SystemKit", "TransitDomain"], path: "Sources/Clients",
      swiftSettings: checked),
    .target(
      name: "TransitSync",
      dependencies: ["GitKit", "JSONKit", "SystemKit", "TextKit", "TransitDomain", "TransitStore"],
      path: "Sources/Sync", swiftSettings: checked),
    .target(
      name: "TransitStore", dependencies: ["JSONKit", "SystemKit", "TextKit", "TransitDomain"], path: "Sources/Store"),
    .target(
      name: "TransitDomain", dependencies: ["JSONKit", "MarkdownKit", "TextKit"], path: "Sources/Domain",
      swiftSettings: checked),

    .target(name: "GitHubKit", dependencies: ["GitKit", "JSONKit", "SystemKit"], path: "Sources/Kits/GitHubKit"),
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
        "JSONKit", "SystemKit", "TerminalKit", "TestSupport", "TransitApplication", "TransitBoard", "TransitClients",
        "TransitDomain",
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
    .testTarget(name: "GitKitTests", dependencies: ["GitKit", "SystemKit", "TestSupport"]),
    .testTarget(name: "InstallTests", dependencies: ["SystemKit", "TestSupport", "TransitDomain"]),
    .testTarget(name: "SSHTests", dependencies: ["TestSupport", "TransitDomain"]),
    .executableTarget(
      name: "Bench",
      dependencies: ["JSONKit", "SystemKit", "TestSupport", "TransitApplication", "TransitDomain", "TransitStore"],
      path: "Tests/Bench"),
    .executableTarget(
      name: "Pictures", dependencies: ["SystemKit", "TestSupport", "TransitDomain"], path: "Tests/Pictures"),
    .executableTarget(name: "Floor", path: "Tests/Floor"),
  ]
)
