import GitKit
import SystemKit
import TransitDomain

/// Finds the files that were written for a task and that a merge leaves out.
enum IgnoredWork {
  /// A folder with more such files than this is named in their place.
  private static let filesPerFolder: Int = 3

  /// - Parameter start: When the work began, in milliseconds. Older files are not the agent's.
  static func paths(in repository: Repository, since start: Int, prepared: PreparedFiles?) throws -> [String] {
    try WorktreeReader.reading(repository) { reader in
      let ignored = try reader.ignoredPaths()
      // Git lists a folder that holds only ignored files together with those files.
      let outermost = zip(ignored, ignored.dropFirst() + [""]).filter { !$0.hasSuffix("/") || !$1.hasPrefix($0) }.map(
        \.0)
      return try (outermost + (prepared?.created.sorted() ?? [])).flatMap { path in
        var found: [String] = []
        try collect(path.withoutFinalSlash, in: reader.root, after: prepared?.time ?? start, into: &found)
        return found.count > filesPerFolder ? [path] : found
      }
    }
  }

  private static func collect(_ path: String, in root: String, after start: Int, into found: inout [String]) throws {
    guard found.count <= filesPerFolder, let facts = FileFacts(of: root + "/" + path) else { return }
    guard facts.isFolder else { return found += facts.touched > start ? [path] : [] }
    guard !FileSystem.exists("\(root)/\(path)/.git") else { return found += facts.touched > start ? [path + "/"] : [] }
    guard try !CacheFolder.isOne(root + "/" + path), FileSystem.isExecutable(root + "/" + path) else { return }
    for name in try FileSystem.names(in: root + "/" + path).sorted() {
      try collect(path + "/" + name, in: root, after: start, into: &found)
    }
  }
}

extension String {
  var withoutFinalSlash: String { hasSuffix("/") ? String(dropLast()) : self }
}
