import SystemKit

/// Recognizes the folders that a tool can make again.
enum CacheFolder {
  private static let names: Set<Substring> = ["node_modules", "__pycache__"]
  /// The first line of a `CACHEDIR.TAG`, by which a folder declares itself a cache.
  private static let signature: String = "Signature: 8a477f597d28d172789f06886806bc55"

  static func isOne(_ path: String) throws -> Bool {
    if names.contains(path.dropFirst(FileSystem.parent(of: path).count + 1)) { return true }
    // `python -m venv .` also puts its file beside a project's own, so the folder must hold nothing else.
    if FileSystem.kind(of: path + "/pyvenv.cfg") == .file {
      let usual = [
        "pyvenv.cfg", "bin", "lib", "lib64", "include", "share", "etc", "man", ".gitignore", ".lock",
        "CACHEDIR.TAG",
      ]
      return try FileSystem.names(in: path).allSatisfy(usual.contains)
    }
    guard FileSystem.kind(of: path + "/CACHEDIR.TAG") == .file else { return false }
    return try File(path + "/CACHEDIR.TAG").read(upTo: signature.utf8.count).elementsEqual(signature.utf8)
  }
}
