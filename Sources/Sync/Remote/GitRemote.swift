import JSONKit
import SystemKit
import TransitDomain

/// A remote that is the branch `transit` of a git repository. A push must fast-forward, so it is a compare-and-swap.
package struct GitRemote: Remote {
  private static let branch: String = "refs/heads/transit"
  private static let fetched: String = "refs/sync/remote"
  /// Seconds of silence after which the remote counts as gone.
  private static let silenceLimit: Int = 15
  /// How many bytes of batches are read at a time.
  private static let readSize: Int = 2 << 20

  private let address: RemoteAddress
  private(set) var repository: SyncRepository

  /// Prepares the private repository for talking to `address`.
  /// - Parameter directory: The private bare repository, which only the holder of the sync lock may use.
  package init(_ address: RemoteAddress, directory: String, through connection: SharedConnection? = nil) throws {
    self.address = address
    repository = SyncRepository(directory: directory)
    try repository.prepare()
    repository.variables = try connection?.variables(for: repository) ?? [:]
  }

  package func pull(since known: RemoteHead?) throws -> Pull {
    guard let head = try fetchHead() else { return Pull(head: nil, isComplete: true) }
    if head.commit == known?.commit { return Pull(head: head, isComplete: false) }
    let added = try known.flatMap { try additions(from: $0.commit, to: head.commit) }
    let paths =
      try added
      ?? fields(repository.run(["ls-tree", "-r", "-z", "--name-only", head.commit, RemoteFormat.batchFolder]))
    let batches = paths.filter { $0.hasSuffix(".jsonl") && !$0.contains(where: \.isNewline) }
    let sizes = try repository.sizes(batches.map { "\(head.commit):\($0)" })
    return Pull(head: head, isComplete: added == nil, size: sizes.reduce(0, +)) { take in
      var group: [String] = []
      var groupSize = 0
      for (path, size) in zip(batches, sizes) {
        group.append(path)
        groupSize += size
        guard groupSize > Self.readSize || path == batches.last else { continue }
        try read(group, at: head.commit, take)
        group = []
        groupSize = 0
      }
    }
  }

  package func push(_ changes: @escaping ChangeSource, counter: Int, onto parent: RemoteHead?) throws -> PushResult {
    var previous = JSONObject()
    if let parent {
      guard let object = try repository.objects(["\(parent.commit):\(RemoteFormat.manifestPath)"])[0] else {
        throw SyncRepository.BrokenRepository(reason: "the commit \(parent.commit) is missing")
      }
      previous = try RemoteFormat.manifest(object.content).object
    }
    let manifest = RemoteFormat.manifest(counter: counter, updating: previous)
    let commit = try CommitScript(repository: repository).commit(changes, manifest: manifest, parent: parent?.commit)
    let move = "\(commit.id):\(Self.branch)"
    // Git is silent while a slow link sends the end of a push and while the host checks it, so a larger push gets
    // longer.
    let result = try contact(
      ["push", "--porcelain", "--progress", "--no-verify", "--recurse-submodules=no", "--", address.url, move],
      seconds: Self.silenceLimit + min(commit.size / 20_000, 60) + commit.size / 200_000)
    guard result.status != 0 else {
      // Some settings make git succeed without pushing, so look for the remote's confirmation of this branch.
      guard result.text.contains("\t\(move)\t") else {
        throw SyncFailure(.failed, .nothingPushed(remote: address.description))
      }
      return .accepted(RemoteHead(commit: commit.id, counter: counter))
    }
    let output = GitErrorOutput(result.errors + result.text)
    guard output.mayBeRace else { throw failure(output) }
    return .overtaken(reason: output.summary)
  }

  /// Checks that the remote can be read and written, by pushing a commit that changes nothing.
  func probe() throws {
    let head = try fetchHead()
    guard case .overtaken(let reason) = try push({ _ in }, counter: head?.counter ?? 0, onto: head),
      try fetchHead() == head
    else { return }
    throw SyncFailure.rejectsEveryPush(reason)
  }

  /// Lets git pack the private repository if it needs that. A failure to pack is harmless, and is ignored.
  func tidy() throws(SyncFailure) { _ = try repository.attempt(["gc", "--auto", "--quiet"]) }

  /// Fetches the branch in one connection and returns its head, or nil if the remote has no such branch.
  private func fetchHead() throws -> RemoteHead? {
    let options = ["--progress", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules"]
    let result = try contact(
      ["fetch"] + options + ["--", address.url, "+\(Self.branch):\(Self.fetched)"], seconds: Self.silenceLimit)
    guard result.status == 0 else {
      let output = GitErrorOutput(result.errors)
      guard output.mentions("couldn't find remote ref") else { throw failure(output) }
      return nil
    }
    let objects = try repository.objects([Self.fetched, "\(Self.fetched):\(RemoteFormat.manifestPath)"])
    guard let commit = objects[0]?.id else {
      throw SyncRepository.BrokenRepository(reason: "the fetched commit is missing")
    }
    // Git reports a damaged local object as missing. If the tree lists the manifest, the damage is on this side.
    if objects[1] == nil, try !repository.run(["ls-tree", commit, RemoteFormat.manifestPath]).isEmpty {
      throw SyncRepository.BrokenRepository(reason: "\(RemoteFormat.manifestPath) is missing")
    }
    return RemoteHead(commit: commit, counter: try RemoteFormat.manifest(objects[1]?.content).counter)
  }

  private func read(_ batches: [String], at commit: String, _ take: (Change) throws -> Void) throws {
    for (path, object) in try zip(batches, repository.objects(batches.map { "\(commit):\($0)" })) {
      guard let object else { throw SyncRepository.BrokenRepository(reason: "\(path) is missing") }
      try RemoteFormat.read(batch: object.content, path: path, take)
    }
  }

  /// Returns the batch files that were added between two commits. Returns nil if an earlier file was changed or
  /// removed, or if the old commit is unknown.
  private func additions(from old: String, to new: String) throws -> [String]? {
    let result = try repository.attempt([
      "diff-tree", "-r", "-z", "--no-renames", "--name-status", old, new, "--", RemoteFormat.batchFolder,
    ])
    let pairs = fields(result.output)
    let marks = stride(from: 0, to: pairs.count - 1, by: 2)
    return result.status == 0 && marks.allSatisfy { pairs[$0] == "A" } ? marks.map { pairs[$0 + 1] } : nil
  }

  private func contact(_ arguments: [String], seconds: Int) throws(SyncFailure) -> ChildProcess.Result {
    let result = try repository.attempt(arguments, timeout: .seconds(seconds))
    guard result.timedOut else { return result }
    if address.isHTTP, result.errors.isEmpty, try asksForCredentials() {
      throw SyncFailure(
        .barred,
        .credentialHelperTimedOut(remote: address.description, seconds: seconds)
      )
    }
    throw SyncFailure(.offline, .timedOut(remote: address.description, seconds: seconds))
  }

  /// Finds out whether a silent fetch was waiting for a password prompt, by trying again without credential helpers.
  private func asksForCredentials() throws(SyncFailure) -> Bool {
    var withoutHelpers = repository
    withoutHelpers.variables["GIT_ASKPASS"] = ""
    let result = try withoutHelpers.attempt(
      ["-c", "credential.helper=", "ls-remote", "--", address.url, Self.branch], timeout: .seconds(5))
    return GitErrorOutput(result.errors).isAboutCredentials
  }

  private func failure(_ output: GitErrorOutput) -> any Error {
    if output.isAboutHash { return SyncRepository.BrokenRepository(reason: output.summary, hasWrongHash: true) }
    let isOurs = output.mentions(
      repository.directory.lowercased(), "bad object", "unresolved deltas", "did not send all necessary objects",
      "'refs/sync/"
    )
    return isOurs && !output.isAboutSpace
      ? SyncRepository.BrokenRepository(reason: output.summary) : output.failure(of: address)
  }

  private func fields(_ output: [UInt8]) -> [String] {
    output.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
  }
}
