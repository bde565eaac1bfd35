import SystemKit
import TransitDomain

/// What is to be imported: the bytes of one file, or a folder of Backlog.md.
package enum ImportSource {
  /// The file's name is only used to recognise the format.
  case file([UInt8], name: String = "")
  case folder(SourceFolder)

  /// The files in which other tools keep a whole project, relative to the project's folder.
  private static let projectFiles: [String] = TaskMasterFormat.projectFiles + BeadsFormat.projectFiles

  /// Loads a file, or finds what there is to import in a folder.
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
      throw .importFailed(.noTasksInFolder(path: path))
    }
  }

  static func contents(at path: String) throws(TransitError) -> [UInt8] {
    let file: File
    do { file = try File(path) } catch { throw .unreadableSource(error) }
    return try contents(of: file)
  }

  private static func contents(of file: File) throws(TransitError) -> [UInt8] {
    let bytes: [UInt8]?
    do { bytes = try file.readToEnd(limit: Limits.importBytes) } catch { throw .unreadableSource(error) }
    guard let bytes else { throw .importFailed(.fileTooLarge) }
    return bytes
  }
}
