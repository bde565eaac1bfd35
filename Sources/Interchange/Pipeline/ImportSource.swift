import SystemKit
import TransitDomain

/// What is to be imported: the bytes of one file, or a folder of Backlog.md.
package enum ImportSource {
  /// The name only helps to tell the format.
  case file([UInt8], name: String = "")
  case folder(SourceFolder)

  /// The files in which other tools keep a whole project.
  private static let projectFiles: [String] = [
    ".taskmaster/tasks/tasks.json", "tasks/tasks.json", ".beads/issues.jsonl",
  ]

  /// - Parameter path: `-` is standard input.
  package init(path: String) throws(TransitError) {
    guard path != "-" else {
      self = .file(try Self.contents(of: .standardInput))
      return
    }
    guard FileSystem.kind(of: path) == .folder else {
      self = .file(try Self.contents(at: path), name: path.split(separator: "/").last.map(String.init) ?? "")
      return
    }
    let folder = SourceFolder(path)
    if let backlog = try BacklogFolder.root(in: folder) {
      self = .folder(backlog)
    } else if let file = Self.projectFiles.lazy.compactMap({ folder.path(of: $0, ifItIs: .file) }).first {
      self = .file(try Self.contents(at: file))
    } else {
      throw .invalid("\(path.quoted) holds no tasks of Backlog.md, Task Master or beads. Name the file to import.")
    }
  }

  static func contents(at path: String) throws(TransitError) -> [UInt8] {
    let file: File
    do { file = try File(path) } catch { throw .invalid(error.description.asSentence) }
    return try contents(of: file)
  }

  private static func contents(of file: File) throws(TransitError) -> [UInt8] {
    let bytes: [UInt8]?
    do { bytes = try file.readToEnd(limit: Limits.importBytes) } catch { throw .invalid(error.description.asSentence) }
    guard let bytes else { throw .invalid("The file is past the limit of 512 MiB.") }
    return bytes
  }
}

/// A folder that nothing outside of is read through.
package struct SourceFolder {
  private let root: String

  init(_ path: String) { root = FileSystem.resolved(path) }

  /// Nil if there is no such thing, or if a link leads out of the folder.
  func path(of name: String, ifItIs kind: FileSystem.Kind) -> String? {
    let path = FileSystem.resolved(root + "/" + name)
    return path.hasPrefix(root == "/" ? root : root + "/") && FileSystem.kind(of: path) == kind ? path : nil
  }

  func has(_ name: String) -> Bool { FileSystem.exists(root + "/" + name) }

  /// What is in one of its folders, in the order that people count.
  func names(in folder: String) throws(TransitError) -> [String] {
    guard let path = path(of: folder, ifItIs: .folder) else { return [] }
    let names: [String]
    do { names = try FileSystem.names(in: path) } catch { throw .invalid(error.description.asSentence) }
    let keyed = names.map { name in
      (numbers: name.prefix { $0 != " " }.split { !$0.isNumber }.compactMap { Int($0) }, name: name)
    }
    return keyed.sorted {
      $0.numbers == $1.numbers ? $0.name < $1.name : $0.numbers.lexicographicallyPrecedes($1.numbers)
    }.map(\.name)
  }
}
