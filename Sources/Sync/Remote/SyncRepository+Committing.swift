import GitKit
import SystemKit
import TransitDomain

extension SyncRepository {
  /// Commits the changes as new batch files, together with the manifest.
  /// - Returns: The commit's id, and the bytes of its new files.
  func commit(_ changes: @escaping ChangeSource, manifest: [UInt8], parent: String?) throws -> (id: String, size: Int) {
    var size = manifest.count
    let id = try use { git in
      try git.commit(on: Self.outgoing, after: parent, by: committer()) { add in
        try add(RemoteFormat.manifestPath, manifest)
        let count = try RemoteFormat.writeBatches(changes) { path, content in
          size += content.count
          try add(path, content)
        }
        // Two machines must never build the same commit: both pushes of it would succeed.
        return "\(count.counting("change"))\n\nRound: \(UUID().text)\n"
      }
    }
    return (id, size)
  }

  /// Returns the user's own git identity if they have one, because some hosts reject any other.
  private func committer() throws -> String {
    let settings = try git.settings(["user.name", "user.email", "committer.name", "committer.email"])
    func value(_ key: String) -> String? {
      let chosen =
        Environment["GIT_COMMITTER_" + key.uppercased()] ?? settings["committer." + key] ?? settings["user." + key]
      return chosen?.filter { !$0.isNewline && $0 != "<" && $0 != ">" }.trimmed.unlessBlank
    }
    return "\(value("name") ?? "Transit") <\(value("email") ?? "transit@localhost")>"
  }
}
