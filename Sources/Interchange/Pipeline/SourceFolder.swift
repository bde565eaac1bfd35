import SystemKit
import TransitDomain

/// A folder to import from. It never reads anything outside itself, even through a symbolic link.
package struct SourceFolder {
  private let root: String

  init(_ path: String) { root = FileSystem.resolved(path) }

  /// Returns the real path of an entry. Returns nil if it is missing or of another kind, or if a link leads out of the
  /// folder.
  func path(of name: String, ifItIs kind: FileSystem.Kind) -> String? {
    let path = FileSystem.resolved(root + "/" + name)
    return path.hasPrefix(root == "/" ? root : root + "/") && FileSystem.kind(of: path) == kind ? path : nil
  }

  func has(_ name: String) -> Bool { FileSystem.exists(root + "/" + name) }

  /// Returns the names in a subfolder in natural order, so that `task-2` comes before `task-10`.
  func names(in folder: String) throws(TransitError) -> [String] {
    guard let path = path(of: folder, ifItIs: .folder) else { return [] }
    let names: [String]
    do { names = try FileSystem.names(in: path) } catch { throw .unreadableSource(error) }
    let keyed = names.map { name in
      (numbers: name.prefix { $0 != " " }.split { !$0.isNumber }.compactMap { Int($0) }, name: name)
    }
    return keyed.sorted {
      $0.numbers == $1.numbers ? $0.name < $1.name : $0.numbers.lexicographicallyPrecedes($1.numbers)
    }.map(\.name)
  }
}
