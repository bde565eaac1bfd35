import Glibc

/// What the system knows of one path. A symbolic link is not followed.
package struct FileFacts: Equatable, Sendable {
  package let isFolder: Bool
  package let size: Int
  /// When its content was last written, in milliseconds since 1970. A copy or a move can keep this time.
  package let written: Int
  /// When it was last written, renamed or created here. No program can set this time.
  package let touched: Int

  /// Returns nil if the path is missing.
  package init?(of path: String) {
    var info = stat()
    guard lstat(path, &info) == 0 else { return nil }
    isFolder = info.st_mode & S_IFMT == S_IFDIR
    size = info.st_size
    written = info.st_mtim.tv_sec * 1000 + info.st_mtim.tv_nsec / 1_000_000
    touched = info.st_ctim.tv_sec * 1000 + info.st_ctim.tv_nsec / 1_000_000
  }
}

extension FileSystem {
  /// Lets the owner list, change and enter a folder, or run a file.
  package static func giveOwnerAllRights(to path: String) throws(SystemError) {
    var info = stat()
    try systemCall("read", path) { stat(path, &info) }
    guard info.st_mode & 0o700 != 0o700 else { return }
    try systemCall("change the rights of", path) { chmod(path, info.st_mode | 0o700) }
  }

  /// Whether this process may change a path's rights, and so can always get at it.
  package static func isOwn(_ path: String) -> Bool {
    var info = stat()
    return lstat(path, &info) == 0 && (info.st_uid == geteuid() || geteuid() == 0)
  }

  /// Removes a folder in which a build tool may have left read-only ones.
  package static func removeEvenIfReadOnly(_ path: String) throws(SystemError) {
    guard FileFacts(of: path)?.isFolder == true else { return try remove(path) }
    _ = try ChildProcess(["chmod", "-R", "u+rwX", "--", path]).run(timeout: .seconds(600))
    let result = try ChildProcess(["rm", "-rf", "--", path]).run(timeout: .seconds(600))
    // This gives the system's own reason.
    if result.status != 0 { try remove(path) }
  }

  package static func setModificationTime(of path: String, to milliseconds: Int) throws(SystemError) {
    let time = timespec(tv_sec: milliseconds / 1000, tv_nsec: milliseconds % 1000 * 1_000_000)
    try systemCall("write", path) { utimensat(AT_FDCWD, path, [time, time], 0) }
  }

  /// Returns what a symbolic link says, or nil if the path is none.
  package static func target(ofLink path: String) -> String? {
    var buffer = [CChar](repeating: 0, count: Int(PATH_MAX))
    let count = readlink(path, &buffer, buffer.count)
    return count < 0 ? nil : String(decoding: buffer.prefix(count).map(UInt8.init(bitPattern:)), as: UTF8.self)
  }

  package static func makeLink(at path: String, to target: String) throws(SystemError) {
    try systemCall("write", path) { symlink(target, path) }
  }

  /// Returns the bytes that a folder takes on the disk.
  package static func diskUsage(of path: String) throws(SystemError) -> Int {
    let output = try ChildProcess(["du", "-sk", "--", path]).run(timeout: .seconds(600)).text
    return (Int(output.prefix(while: \.isNumber)) ?? 0) * 1024
  }
}
