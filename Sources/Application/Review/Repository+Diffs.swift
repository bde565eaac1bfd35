import GitKit
import SystemKit
import TransitDomain

extension Repository {
  private static let diffCommand: [String] = ["diff-tree", "-r", "-M", "--no-ext-diff", "--no-textconv"]

  /// Compares two trees or commits. In a partial clone, the files that have not been downloaded are only named.
  /// - Parameter withLines: Pass false to get only the files and their line counts.
  func diff(from old: String, to new: String, omissions: [Omission], withLines: Bool) throws -> Diff {
    func read(leavingOut paths: [String]) throws -> Diff {
      let range = [old, new, "--"] + paths.map { ":(top,exclude,literal)" + $0 }
      let counts = try run(Self.diffCommand + ["--numstat", "-z"] + range)
      let patch = withLines ? try limitedOutput(of: Self.diffCommand + ["--patch"] + range) : []
      return Diff(counts: counts, patch: patch, omissions: omissions + paths.map { Omission($0, .notDownloaded) })
    }
    do { return try read(leavingOut: []) } catch {
      let missing = try missingFiles(from: old, to: new)
      guard !missing.isEmpty else { throw error }
      return try read(leavingOut: missing)
    }
  }

  /// Returns the whole difference as a patch that `git apply` takes.
  func patch(from old: String, to new: String, withBinaryFiles: Bool) throws -> [UInt8] {
    let missing = try missingFiles(from: old, to: new).map { ":(top,exclude,literal)" + $0 }
    let options = withBinaryFiles ? ["--patch", "--binary"] : ["--patch"]
    return try run(Self.diffCommand + options + [old, new, "--"] + missing)
  }

  private func limitedOutput(of arguments: [String]) throws -> [UInt8] {
    let result = try attempt(arguments, outputLimit: Diff.byteLimit)
    guard result.status == 0 || result.output.count > Diff.byteLimit else {
      throw GitError.failed(folder: folder, status: result.status, errors: result.errors)
    }
    return result.output
  }

  private func missingFiles(from old: String, to new: String) throws -> [String] {
    guard configuration.keys.contains(where: { $0.hasSuffix(".promisor") }) else { return [] }
    let objects = try text(["rev-list", "--objects", "--missing=print", old + "^{tree}", new + "^{tree}"]).lines
    let missing = Set(objects.filter { $0.hasPrefix("?") }.map { $0.dropFirst() })
    // Each file has two fields: its modes and hashes, and its path.
    let fields = try run(["diff-tree", "-r", "-z", "--no-renames", old, new]).split(separator: 0).map {
      String(decoding: $0, as: UTF8.self)
    }
    return stride(from: 1, to: fields.count, by: 2).filter {
      !missing.isDisjoint(with: fields[$0 - 1].split(separator: " "))
    }
    .map { fields[$0] }
  }
}
