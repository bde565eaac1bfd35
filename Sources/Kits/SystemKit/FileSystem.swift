import Glibc

/// Operations on paths.
package enum FileSystem {
  package enum Kind { case file, folder }

  /// Returns whether a path is a file or a folder. Returns nil if it is missing, or is something else such as a pipe.
  package static func kind(of path: String) -> Kind? {
    var info = stat()
    guard stat(path, &info) == 0 else { return nil }
    return [S_IFREG: .file, S_IFDIR: .folder][info.st_mode & S_IFMT]
  }
  /// Returns the size in bytes of a file, or of a symbolic link itself. Returns nil if the path is missing.
  package static func size(of path: String) -> Int? { FileFacts(of: path)?.size }

  /// Returns when a file was last written, in milliseconds since 1970. Returns nil if the path is missing.
  package static func modificationTime(of path: String) -> Int? { FileFacts(of: path)?.written }

  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  package static func isLink(_ path: String) -> Bool {
    var info = stat()
    return lstat(path, &info) == 0 && info.st_mode & S_IFMT == S_IFLNK
  }

  package static func isWritable(_ path: String) -> Bool { access(path, W_OK) == 0 }

  package static func isExecutable(_ path: String) -> Bool { access(path, X_OK) == 0 }

  package static func parent(of path: String) -> String {
    guard let slash = path.utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
    return slash == path.startIndex ? "/" : String(path[..<slash])
  }

  package static func absolute(_ path: String) -> String {
    path.hasPrefix("/") ? path : resolved(".") + "/" + path
  }

  /// Creates a directory and its missing parents, readable only by the owner. They are flushed to survive a power cut.
  package static func makeDirectory(_ path: String) throws(SystemError) {
    if exists(path) { return }
    let parent = parent(of: path)
    if parent != path { try makeDirectory(parent) }
    if mkdir(path, 0o700) != 0, errno != EEXIST { throw SystemError("create", path) }
    try flushDirectory(parent)
  }

  /// Creates a directory with a unique name, and returns its path.
  /// - Parameter parent: Where it goes, if not in the usual place.
  package static func makeTemporaryDirectory(named prefix: String, in parent: String? = nil) throws(SystemError)
    -> String
  {
    let root = absolute(parent ?? Environment["TMPDIR"] ?? "/tmp")
    var template = Array("\(root)/\(prefix)-XXXXXX".utf8CString)
    guard mkdtemp(&template) != nil else { throw SystemError("create a folder in", root) }
    return String(decoding: template.dropLast().map(UInt8.init(bitPattern:)), as: UTF8.self)
  }

  /// Runs `body` on a new folder, and removes that afterwards whether or not `body` throws.
  package static func withTemporaryDirectory<Value>(named prefix: String, _ body: (String) throws -> Value) throws
    -> Value
  {
    let folder = try makeTemporaryDirectory(named: prefix)
    let result = Result { try body(folder) }
    try remove(folder)
    return try result.get()
  }

  /// Removes a file or a whole directory, if it is there.
  package static func remove(_ path: String) throws(SystemError) {
    if unlink(path) == 0 || errno == ENOENT { return }
    guard errno == EISDIR else { throw SystemError("remove", path) }
    for name in try names(in: path) { try remove(path + "/" + name) }
    try systemCall("remove", path) { rmdir(path) }
  }

  /// Removes a directory if it is empty, and otherwise does nothing.
  package static func removeIfEmpty(_ path: String) { rmdir(path) }

  /// Returns the names in a directory, or none if the directory is missing.
  package static func names(in path: String) throws(SystemError) -> [String] {
    guard let directory = opendir(path) else {
      guard errno == ENOENT else { throw SystemError("read", path) }
      return []
    }
    defer { closedir(directory) }
    var names: [String] = []
    while let entry = readdir(directory) {
      let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
      names.append(String(cString: start.assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }
  }

  package static func contents(of path: String) throws(SystemError) -> [UInt8]? {
    try File.ifPresent(path)?.readToEnd()
  }

  /// Replaces a file atomically. If the path is a symbolic link, its target is replaced.
  ///
  /// Precondition: no other process writes the file meanwhile.
  /// - Parameter draftSuffix: Names the file beside it that is written first. A file of that name is overwritten.
  package static func replace(
    _ path: String, durably: Bool = true, draftSuffix: String = ".new", writing body: (File) throws -> Void
  ) throws {
    let target = resolved(path)
    let draft = target + draftSuffix
    do {
      let file = try File(draft, .replace)
      var old = stat()
      if stat(target, &old) == 0 { try systemCall("write", path) { fchmod(file.descriptor, old.st_mode & 0o777) } }
      try body(file)
      if durably { try file.flush() }
      try systemCall("write", path) { rename(draft, target) }
    } catch {
      unlink(draft)
      throw error
    }
    if durably { try flushDirectory(parent(of: target)) }
  }

  package static func replace(_ path: String, with bytes: [UInt8]) throws {
    try replace(path) { try $0.write(bytes) }
  }

  package static func copyWithItsTime(_ path: String, to target: String) throws(SystemError) {
    let source = try File(path)
    var info = stat()
    try systemCall("read", path) { fstat(source.descriptor, &info) }
    let copy = try File(target, .replace)
    try copy.write(source.readToEnd())
    try systemCall("write", target) { futimens(copy.descriptor, [info.st_atim, info.st_mtim]) }
  }

  package static func move(_ path: String, to target: String) throws(SystemError) {
    try systemCall("move", path) { rename(path, target) }
  }

  package static func resolved(_ path: String) -> String {
    guard let real = realpath(path, nil) else { return path }
    defer { free(real) }
    return String(cString: real)
  }

  private static func flushDirectory(_ path: String) throws(SystemError) {
    let directory = try File(path)
    do { try systemCall("flush", path) { fsync(directory.descriptor) } } catch {
      // Some file systems cannot flush a folder, and do not need to.
      guard [EINVAL, ENOTSUP, ENOSYS].contains(error.code) else { throw error }
    }
  }
}
