import JSONKit
import SystemKit
import TransitCore

/// The branch `transit` of a git repository. A push that must fast-forward is the compare-and-swap.
package struct GitRemote: Remote {
  private static let branch: String = "refs/heads/transit"
  private static let fetched: String = "refs/sync/remote"
  private static let patience: Int = 10

  private let address: RemoteAddress
  private let git: Git

  /// - Parameter directory: The private bare repository, which only the holder of the sync lock may use.
  package init(_ address: RemoteAddress, directory: String) {
    self.address = address
    git = Git(directory: directory)
  }

  package func pull(since known: RemoteHead?) throws -> Pull {
    guard let listed = try listedCommit() else { return Pull(head: nil, changes: [], isComplete: true) }
    if listed == known?.commit { return Pull(head: known, changes: [], isComplete: false) }
    let head = try fetchHead()
    let added = try known.flatMap { try additions(from: $0.commit, to: head.commit) }
    let paths =
      try added ?? fields(git.run(["ls-tree", "-r", "-z", "--name-only", head.commit, RemoteFormat.batchFolder]))
    let batches = paths.filter { $0.hasSuffix(".jsonl") && !$0.contains(where: \.isNewline) }
    let changes = try zip(batches, git.objects(batches.map { "\(head.commit):\($0)" })).flatMap { path, object in
      guard let object else { throw Git.BrokenRepository(reason: "\(path) is missing") }
      return try RemoteFormat.changes(inBatch: object.content, path: path)
    }
    return Pull(head: head, changes: changes, isComplete: added == nil)
  }

  package func push(_ changes: [Change], counter: Int, onto parent: RemoteHead?) throws -> PushResult {
    try git.prepare()
    var previous = JSONObject()
    if let parent {
      guard let object = try git.objects(["\(parent.commit):\(RemoteFormat.manifestPath)"])[0] else {
        throw Git.BrokenRepository(reason: "the commit \(parent.commit) is missing")
      }
      previous = try RemoteFormat.manifest(object.content).object
    }
    let manifest = (RemoteFormat.manifestPath, RemoteFormat.manifest(counter: counter, updating: previous))
    let files = [manifest] + RemoteFormat.batches(changes)
    let commit = try commit(files, message: changes.count.counting("change"), parent: parent?.commit)
    // A host says nothing while it checks a large push.
    let seconds = Self.patience + 5 + files.reduce(0) { $0 + $1.1.count } / 200_000
    let result = try contact(
      ["push", "--porcelain", "--progress", "--no-verify", "--", address.url, "\(commit):\(Self.branch)"],
      seconds: seconds)
    if result.status == 0 { return .accepted(RemoteHead(commit: commit, counter: counter)) }
    let said = result.errors + result.text
    let races = [
      "[rejected]", "cannot lock ref", "failed to update ref", "incorrect old value", "reference already exists",
    ]
    guard races.contains(where: said.contains), !said.contains("Permission denied") else { throw failure(said) }
    return .overtaken(reason: SyncFailure.essence(of: said))
  }

  /// Makes sure, with a commit that changes nothing, that the remote can be read and written.
  func probe() throws {
    let head = try listedCommit() == nil ? nil : try fetchHead()
    _ = try push([], counter: head?.counter ?? 0, onto: head)
  }

  /// Packs the private repository if it needs it. It does no harm if that fails.
  func tidy() throws(SyncFailure) { _ = try git.attempt(["gc", "--auto", "--quiet"]) }

  private func listedCommit() throws -> String? {
    try git.prepare()
    let result = try contact(["ls-remote", "--", address.url, Self.branch], seconds: Self.patience)
    guard result.status == 0 else { throw failure(result.errors) }
    let lines = result.text.split(separator: "\n").map { $0.split(separator: "\t") }
    return lines.first { $0.last == Self.branch[...] }?.first.map(String.init)
  }

  private func fetchHead() throws -> RemoteHead {
    let options = ["--progress", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules"]
    let result = try contact(
      ["fetch"] + options + ["--", address.url, "+\(Self.branch):\(Self.fetched)"], seconds: 2 * Self.patience)
    guard result.status == 0 else { throw failure(result.errors) }
    let objects = try git.objects([Self.fetched, "\(Self.fetched):\(RemoteFormat.manifestPath)"])
    guard let commit = objects[0]?.id else { throw Git.BrokenRepository(reason: "the fetched commit is missing") }
    return RemoteHead(commit: commit, counter: try RemoteFormat.manifest(objects[1]?.content).counter)
  }

  /// The new batch files, or nil if any earlier one was changed or removed, or the old commit is unknown.
  private func additions(from old: String, to new: String) throws -> [String]? {
    let result = try git.attempt([
      "diff-tree", "-r", "-z", "--no-renames", "--name-status", old, new, "--", RemoteFormat.batchFolder,
    ])
    let pairs = fields(result.output)
    let marks = stride(from: 0, to: pairs.count - 1, by: 2)
    return result.status == 0 && marks.allSatisfy { pairs[$0] == "A" } ? marks.map { pairs[$0 + 1] } : nil
  }

  private func commit(_ files: [(String, [UInt8])], message: String, parent: String?) throws -> String {
    // Two machines must never build the same commit: both pushes of it would succeed.
    let text = "\(message)\n\nRound: \(UUID().text)\n"
    var script = Array(
      """
      commit refs/sync/outgoing
      mark :1
      committer Transit <transit@localhost> \(Environment.millisecondsSince1970 / 1000) +0000
      data \(text.utf8.count)
      \(text)\(parent.map { "from \($0)\n" } ?? "")
      """.utf8)
    for (path, content) in files {
      script += "M 100644 inline \(path)\ndata \(content.count)\n".utf8
      script += content
    }
    script += "\nget-mark :1\ndone\n".utf8
    return String(decoding: try git.run(["fast-import", "--quiet", "--force", "--done"], input: script), as: UTF8.self)
      .trimmed
  }

  private func contact(_ arguments: [String], seconds: Int) throws(SyncFailure) -> ChildProcess.Result {
    let result = try git.attempt(arguments, timeout: .seconds(seconds))
    guard !result.timedOut else {
      throw SyncFailure(.offline, "Cannot reach \(address): it did not answer in \(seconds) seconds.")
    }
    return result
  }

  private func failure(_ errors: String) -> any Error {
    let signs = [git.directory, "bad object", "unresolved deltas", "did not send all necessary objects"]
    return signs.contains(where: errors.contains)
      ? Git.BrokenRepository(reason: SyncFailure.essence(of: errors)) : SyncFailure(gitErrors: errors, remote: address)
  }

  private func fields(_ output: [UInt8]) -> [String] {
    output.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
  }
}
