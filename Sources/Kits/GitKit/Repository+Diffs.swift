import SystemKit

/// The difference between two trees, in git's own formats.
package struct GitDiff: Sendable {
  /// The output of `--numstat -z`.
  package let counts: [UInt8]
  package let patch: [UInt8]
  /// The files that a partial clone has not downloaded, and that the other two leave out.
  package let missing: [String]
}

extension Repository {
  private static let diffCommand: [String] = ["diff-tree", "-r", "-M", "--no-ext-diff", "--no-textconv"]

  /// Compares two trees or commits.
  /// - Parameter patchLimit: How many bytes of the patch to read. With nil, only the files and their counts are read.
  /// - Parameter context: How many unchanged lines the patch has around each change.
  package func diff(from old: String, to new: String, patchLimit: Int?, context: Int = 3) throws(GitError) -> GitDiff {
    func read(leavingOut paths: [String]) throws(GitError) -> GitDiff {
      let range = Self.range(old, new, leavingOut: paths)
      let counts = try git.output(Self.diffCommand + ["--numstat", "-z"] + range)
      guard let patchLimit else { return GitDiff(counts: counts, patch: [], missing: paths) }
      let result = try git.launch(Self.diffCommand + ["--unified=\(context)"] + range, outputLimit: patchLimit)
      guard result.status == 0 || result.output.count > patchLimit else { throw git.failure(result) }
      return GitDiff(counts: counts, patch: result.output, missing: paths)
    }
    do { return try read(leavingOut: []) } catch {
      let missing = try missingFiles(from: old, to: new)
      guard !missing.isEmpty else { throw error }
      return try read(leavingOut: missing)
    }
  }

  /// Returns the whole difference as a patch that `git apply` takes.
  package func patch(from old: String, to new: String, withBinaryFiles: Bool) throws(GitError) -> [UInt8] {
    let options = withBinaryFiles ? ["--patch", "--binary"] : ["--patch"]
    return try git.output(
      Self.diffCommand + options + Self.range(old, new, leavingOut: missingFiles(from: old, to: new)))
  }

  /// Returns a file of a tree, or nil if the tree has none there or it has more bytes than the limit.
  package func text(of path: String, in tree: String, limit: Int) throws(GitError) -> String? {
    let result = try git.launch(["cat-file", "blob", tree + ":" + path], outputLimit: limit)
    return result.status == 0 && result.output.count <= limit ? result.text : nil
  }

  package func changedPaths(from old: String, to new: String) throws(GitError) -> [String] {
    try rawChangedPaths(from: old, to: new).fields
  }

  /// Returns each submodule that is new or has moved, with its new commit.
  package func changedSubmodules(from old: String, to new: String) throws(GitError) -> [(path: String, commit: String)]
  {
    try changes(from: old, to: new).filter { $0.facts[1] == "160000" }.map { ($0.path, String($0.facts[3])) }
  }

  /// Returns the paths of all files in a tree, and the commit of each submodule in it.
  package func entries(of tree: String) throws(GitError) -> (files: [String], submodules: [String: String]) {
    var files: [String] = []
    var submodules: [String: String] = [:]
    for entry in try git.output(["ls-tree", "-r", "-z", "--full-tree", tree]).split(separator: 0) {
      let facts = entry.prefix { $0 != 0x09 }
      let path = entry.dropFirst(facts.count + 1).text
      if facts.starts(with: "160000 commit ".utf8) {
        submodules[path] = facts.dropFirst("160000 commit ".count).text
      } else {
        files.append(path)
      }
    }
    return (files, submodules)
  }

  /// The paths with a null character after each, and as git has them, which need not be UTF-8.
  func rawChangedPaths(from old: String, to new: String) throws(GitError) -> [UInt8] {
    try git.output(["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", old, new])
  }

  private static func range(_ old: String, _ new: String, leavingOut paths: [String]) -> [String] {
    ["--ignore-submodules=none", old, new, "--"] + paths.map { ":(top,exclude,literal)" + $0 }
  }

  /// The facts are the old and the new mode, the old and the new hash, and the kind of change.
  private func changes(from old: String, to new: String) throws(GitError) -> [(facts: [Substring], path: String)] {
    let fields = try git.output(["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", old, new]).fields
    let pairs = stride(from: 1, to: fields.count, by: 2).map { index -> (facts: [Substring], path: String) in
      (fields[index - 1].split(separator: " "), fields[index])
    }
    return pairs.filter { $0.facts.count == 5 }
  }

  private func missingFiles(from old: String, to new: String) throws(GitError) -> [String] {
    guard configuration.keys.contains(where: { $0.hasSuffix(".promisor") }) else { return [] }
    let objects = try git.output(["rev-list", "--objects", "--missing=print", old + "^{tree}", new + "^{tree}"]).lines
    let missing = Set(objects.filter { $0.hasPrefix("?") }.map { $0.dropFirst() })
    return try changes(from: old, to: new).filter { !missing.isDisjoint(with: $0.facts) }.map(\.path)
  }
}

extension Git {
  /// Compares two versions of some texts that are in no repository.
  package static func diff(_ texts: [(name: String, old: String, new: String)], context: Int) throws -> GitDiff {
    try FileSystem.withTemporaryDirectory(named: "transit") { folder in
      let git = Git.readOnly(in: folder).with("GIT_CONFIG_GLOBAL", "/dev/null").with(
        "GIT_CEILING_DIRECTORIES", FileSystem.parent(of: folder))
      var counts: [UInt8] = []
      var patch: [UInt8] = []
      for (name, old, new) in texts where old != new {
        for (file, text) in [("old-" + name, old), (name, new)] {
          try File(folder + "/" + file, .replace).write(text.isEmpty ? "" : text + "\n")
        }
        let options = ["--no-index", "--no-color", "--no-ext-diff", "--text", "--unified=\(context)"]
        let result = try git.attempt(["diff"] + options + ["--", "old-" + name, name])
        guard result.status == 1 else { throw git.failure(result) }
        let signs = result.output.split(separator: 0x0A).drop { !$0.starts(with: "@@".utf8) }.map(\.first)
        counts += "\(signs.count { $0 == 0x2B })\t\(signs.count { $0 == 0x2D })\t\(name)\0".utf8
        patch += result.output
      }
      return GitDiff(counts: counts, patch: patch, missing: [])
    }
  }
}
