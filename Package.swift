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
  ]
)
