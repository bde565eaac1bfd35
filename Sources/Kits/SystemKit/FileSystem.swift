import Glibc

/// Operations on paths.
package enum FileSystem {
  package enum Kind { case file, folder }

  /// Nil for anything else, such as a pipe, and for what is not there.
  package static func kind(of path: String) -> Kind? {
    var info = stat()
    guard stat(path, &info) == 0 else { return nil }
    return [S_IFREG: .file, S_IFDIR: .folder][info.st_mode & S_IFMT]
  }
  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  package static func isWritable(_ path: String) -> Bool { access(path, W_OK) == 0 }

  package static func parent(of path: String) -> String {
    guard let slash = path.utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
    return slash == path.startIndex ? "/" : String(path[..<slash])
  }

  package static func absolute(_ path: String) -> String {
    path.hasPrefix("/") ? path : resolved(".") + "/" + path
  }

  /// Makes a directory and its missing parents, for the owner alone, so that they survive a power cut.
  package static func makeDirectory(_ path: String) throws(SystemError) {
    if exists(path) { return }
    let parent = parent(of: path)
    if parent != path { try makeDirectory(parent) }
    if mkdir(path, 0o700) != 0, errno != EEXIST { throw SystemError("create", path) }
    try flushDirectory(parent)
  }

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

  /// What is in a directory, or nothing if there is none.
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

  /// Replaces a file whole or not at all, through a symbolic link if it is one. The caller keeps other writers away.
  package static func replace(_ path: String, durably: Bool = true, writing body: (File) throws -> Void) throws {
    let target = resolved(path)
    let draft = target + ".new"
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
      // Some file systems have no such call for a folder, and need none.
      guard [EINVAL, ENOTSUP, ENOSYS].contains(error.code) else { throw error }
    }
  }
}
