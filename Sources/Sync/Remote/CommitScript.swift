import SystemKit
import TransitDomain

/// Builds a commit with `git fast-import`, so that no signing, filter or work tree is involved.
struct CommitScript {
  let repository: SyncRepository

  /// Commits the changes as new batch files, together with the manifest.
  /// - Returns: The commit's id, and the bytes of its new files.
  func commit(_ changes: @escaping ChangeSource, manifest: [UInt8], parent: String?) throws -> (id: String, size: Int) {
    let path = repository.directory + "/outgoing"
    let file = try File(path, .replace)
    let input = try File(path)
    try FileSystem.remove(path)
    var script = OutputBuffer { try file.write($0) }
    var entries: [String] = []
    var size = 0
    func add(_ path: String, _ content: [UInt8]) throws {
      // Mark 1 is reserved for the commit.
      let mark = entries.count + 2
      entries.append("M 100644 :\(mark) \(path)\n")
      size += content.count
      try script.write { $0 += "blob\nmark :\(mark)\ndata \(content.count)\n".utf8 + content + [0x0A] }
    }
    try add(RemoteFormat.manifestPath, manifest)
    let count = try RemoteFormat.writeBatches(changes, add)
    // Two machines must never build the same commit: both pushes of it would succeed.
    let message = "\(count.counting("change"))\n\nRound: \(UUID().text)\n"
    try script.write("commit refs/sync/outgoing\nmark :1\n")
    try script.write("committer \(committer()) \(Environment.millisecondsSince1970 / 1000) +0000\n")
    try script.write("data \(message.utf8.count)\n\(message)")
    if let parent { try script.write("from \(parent)\n") }
    try script.write(entries.joined() + "\nget-mark :1\ndone\n")
    try script.drain()
    let id = try repository.run(["fast-import", "--quiet", "--force", "--done"], inputFile: input)
    return (String(decoding: id, as: UTF8.self).trimmed, size)
  }

  /// Returns the user's own git identity if they have one, because some hosts reject any other.
  private func committer() throws -> String {
    let settings = try repository.settings(["user.name", "user.email", "committer.name", "committer.email"])
    func value(_ key: String) -> String? {
      let chosen =
        Environment["GIT_COMMITTER_" + key.uppercased()] ?? settings["committer." + key] ?? settings["user." + key]
      return chosen?.filter { !$0.isNewline && $0 != "<" && $0 != ">" }.trimmed.unlessBlank
    }
    return "\(value("name") ?? "Transit") <\(value("email") ?? "transit@localhost")>"
  }
}
