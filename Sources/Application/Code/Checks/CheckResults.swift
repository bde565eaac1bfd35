import SystemKit
import TransitDomain

/// The results of the checks that have run on this machine. Each belongs to one project, one tree and one pair of commands.
struct CheckResults: Sendable {
  /// For how many milliseconds a result is kept.
  private static let lifetime: Int = 30 * Timestamp.day

  let folder: String

  /// Returns the path that a check's files start with, or nil if the project has no check.
  func stem(for tree: String, of project: Project, _ settings: ProjectSettings) -> String? {
    settings.check.map {
      folder + "/" + UUID(naming: [project.id.text, tree, settings.prepare ?? "", $0].joined(separator: "\n")).text
    }
  }

  /// Returns nil if the check has not run here on this tree.
  func state(of tree: String, of project: Project, _ settings: ProjectSettings) throws -> ChangeSummary.CheckState? {
    guard let stem = stem(for: tree, of: project, settings) else { return nil }
    if let lock = try File.ifPresent(stem + ".lock"), try !FileLock(on: lock).attempt(.shared) { return .running }
    return try result(at: stem)
  }

  func result(at stem: String) throws -> ChangeSummary.CheckState? {
    if let output = try text(of: stem + ".passed") { return .passed(output: output) }
    return try text(of: stem + ".failed").map { .failed(output: $0) }
  }

  func save(output: String, hasPassed: Bool, at stem: String) throws {
    try FileSystem.replace(stem + (hasPassed ? ".passed" : ".failed"), with: Array(output.utf8))
  }

  func removeOld(at now: Timestamp) throws {
    for path in try FileSystem.names(in: folder).map({ folder + "/" + $0 })
    where FileSystem.modificationTime(of: path) ?? .max < now.milliseconds - Self.lifetime {
      guard let file = try File.ifPresent(path), try FileLock(on: file).attempt(.exclusive) else { continue }
      try FileSystem.removeEvenIfReadOnly(path)
    }
  }

  private func text(of path: String) throws -> String? {
    try FileSystem.contents(of: path).map { String(decoding: $0, as: UTF8.self) }
  }
}
