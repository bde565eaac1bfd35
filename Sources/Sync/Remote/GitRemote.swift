import GitKit
import JSONKit
import SystemKit
import TransitDomain

/// A remote that is the branch `transit` of a git repository. A push must fast-forward, so it is a compare-and-swap.
package struct GitRemote: Remote {
  private static let branch: String = "refs/heads/transit"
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
    repository = SyncRepository(git: PrivateRepository(directory: directory))
    try repository.prepare()
    repository.git.variables = try connection?.variables(for: repository) ?? [:]
  }

  package func pull(since known: RemoteHead?) throws -> Pull {
    guard let head = try fetchHead() else { return Pull(head: nil, isComplete: true) }
    if head.commit == known?.commit { return Pull(head: head, isComplete: false) }
    let folder = RemoteFormat.batchFolder
    let added = try repository.use { git in
      try known.flatMap { try git.additions(to: folder, from: $0.commit, to: head.commit) }
    }
    let paths = try added ?? repository.use { try $0.files(at: folder, in: head.commit) }
    let batches = paths.filter { $0.hasSuffix(".jsonl") && !$0.contains(where: \.isNewline) }
    let sizes = try repository.use { try $0.sizes(batches.map { "\(head.commit):\($0)" }) }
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
      guard let object = try objects(["\(parent.commit):\(RemoteFormat.manifestPath)"])[0] else {
        throw SyncRepository.BrokenRepository(reason: "the commit \(parent.commit) is missing")
      }
      previous = try RemoteFormat.manifest(object.content).object
    }
    let manifest = RemoteFormat.manifest(counter: counter, updating: previous)
    let commit = try repository.commit(changes, manifest: manifest, parent: parent?.commit)
    // Git is silent while a slow link sends the end of a push and while the host checks it, so a larger push gets
    // longer.
    let seconds = Self.silenceLimit + min(commit.size / 20_000, 60) + commit.size / 200_000
    let output = try contact(within: seconds) {
      try $0.push(commit.id, to: Self.branch, of: address.url, silenceLimit: $1)
    }
    guard let output else { return .accepted(RemoteHead(commit: commit.id, counter: counter)) }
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
  func tidy() throws { try repository.use { try $0.pack() } }

  /// Fetches the branch in one connection and returns its head, or nil if the remote has no such branch.
  private func fetchHead() throws -> RemoteHead? {
    let fetched = SyncRepository.fetched
    let output = try contact(within: Self.silenceLimit) {
      try $0.fetch(Self.branch, from: address.url, to: fetched, silenceLimit: $1)
    }
    if let output {
      guard output.mentions("couldn't find remote ref") else { throw failure(output) }
      return nil
    }
    let objects = try objects([fetched, "\(fetched):\(RemoteFormat.manifestPath)"])
    guard let commit = objects[0]?.id else {
      throw SyncRepository.BrokenRepository(reason: "the fetched commit is missing")
    }
    // Git reports a damaged local object as missing. If the tree lists the manifest, the damage is on this side.
    if objects[1] == nil, try !repository.use({ try $0.files(at: RemoteFormat.manifestPath, in: commit) }).isEmpty {
      throw SyncRepository.BrokenRepository(reason: "\(RemoteFormat.manifestPath) is missing")
    }
    return RemoteHead(commit: commit, counter: try RemoteFormat.manifest(objects[1]?.content).counter)
  }

  private func read(_ batches: [String], at commit: String, _ take: (Change) throws -> Void) throws {
    for (path, object) in try zip(batches, objects(batches.map { "\(commit):\($0)" })) {
      guard let object else { throw SyncRepository.BrokenRepository(reason: "\(path) is missing") }
      try RemoteFormat.read(batch: object.content, path: path, take)
    }
  }

  private func objects(_ names: [String]) throws -> [(id: String, content: ArraySlice<UInt8>)?] {
    try repository.use { try $0.objects(names) }
  }

  /// Makes a call to the remote. Returns nil if it has succeeded, and otherwise what git has said.
  private func contact(within seconds: Int, _ call: (PrivateRepository, Duration) throws -> PrivateRepository.Contact)
    throws -> GitErrorOutput?
  {
    switch try repository.use({ try call($0, .seconds(seconds)) }) {
    case .succeeded: return nil
    case .failed(let words): return GitErrorOutput(words)
    case .unconfirmed: throw SyncFailure(.failed, .nothingPushed(remote: address.description))
    case .silent(let hadSpoken):
      if address.isHTTP, !hadSpoken, try asksForCredentials() {
        throw SyncFailure(.barred, .credentialHelperTimedOut(remote: address.description, seconds: seconds))
      }
      throw SyncFailure(.offline, .timedOut(remote: address.description, seconds: seconds))
    }
  }

  /// Finds out whether a silent fetch was waiting for a password prompt, by trying again without credential helpers.
  private func asksForCredentials() throws -> Bool {
    let answer = try repository.use {
      try $0.askAnonymously(for: Self.branch, of: address.url, silenceLimit: .seconds(5))
    }
    guard case .failed(let words) = answer else { return false }
    return GitErrorOutput(words).isAboutCredentials
  }

  private func failure(_ output: GitErrorOutput) -> any Error {
    if output.isAboutHash { return SyncRepository.BrokenRepository(reason: output.summary, hasWrongHash: true) }
    let isOurs = output.mentions(
      repository.git.directory.lowercased(), "bad object", "unresolved deltas", "did not send all necessary objects",
      "'refs/sync/"
    )
    return isOurs && !output.isAboutSpace
      ? SyncRepository.BrokenRepository(reason: output.summary) : output.failure(of: address)
  }
}
