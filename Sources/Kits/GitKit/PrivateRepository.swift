import SystemKit

/// A bare repository that belongs to the program, and carries data to and from one branch of a remote.
///
/// Git runs in it with the user's credentials, but without their hooks, signing or prompts.
package struct PrivateRepository: Sendable {
  /// What git made of a call to a remote.
  package enum Contact: Sendable {
    case succeeded
    /// Git ended well, but the remote has not confirmed the branch. Some settings make a push do nothing.
    case unconfirmed
    case failed(words: String)
    case silent(hadSpoken: Bool)
  }

  private static let overrides: [String] = [
    "core.hooksPath=/dev/null", "core.fsmonitor=false", "core.askPass=", "push.gpgSign=false", "push.followTags=false",
    "push.pushOption=", "push.negotiate=false", "protocol.ext.allow=never", "gc.autoDetach=false", "gc.auto=1000",
    "maintenance.auto=false", "core.logAllRefUpdates=false",
    // This makes git report progress within a large object, so a slow link does not look like a dead one.
    "fetch.unpackLimit=1",
    // The files have nothing in common, so a search for deltas between them only costs time and memory.
    "core.bigFileThreshold=512k", "pack.threads=1", "core.packedGitWindowSize=8m", "core.packedGitLimit=32m",
  ]

  package let directory: String
  /// Further variables for git's environment.
  package var variables: [String: String] = [:]

  package init(directory: String) { self.directory = directory }

  private var git: Git {
    let own = variables.merging(["GIT_DIR": directory, "LC_ALL": "C"]) { $1 }
    return Git(
      folder: "/", settings: Self.overrides, variables: Git.noPrompts.merging(own) { $1 }, silenceLimit: .seconds(120))
  }

  /// Creates the repository in one step. The formats are explicit, because the user's defaults may not suit the remote.
  package func create(usingSHA256: Bool) throws {
    let draft = directory + ".new"
    try FileSystem.remove(draft)
    try git.with("GIT_DIR", draft).with("GIT_DEFAULT_REF_FORMAT", "files").output(
      ["init", "--quiet", "--bare", "--template=", "--object-format=" + (usingSHA256 ? "sha256" : "sha1"), draft])
    try FileSystem.move(draft, to: directory)
  }

  /// This works even if the repository is too damaged for git to open.
  package func usesSHA256() throws -> Bool {
    try FileSystem.contents(of: directory + "/config")?.text.contains("sha256") == true
  }

  /// Removes the locks that a killed git has left on some references. Precondition: no git is using the repository.
  package func unlock(_ references: [String]) throws {
    for name in references + ["packed-refs", "reftable/tables.list"] {
      try FileSystem.remove("\(directory)/\(name).lock")
    }
  }

  /// Returns the user's git settings with these lower-case names. A setting without a value is left out.
  package func settings(_ names: [String]) throws(GitError) -> [String: String] {
    let pattern = "^(\(names.joined(separator: "|")))$"
    let pairs = try git.attempt(["config", "-z", "--get-regexp", pattern]).output.fields.map {
      $0.split(separator: "\n", maxSplits: 1)
    }
    return Dictionary(pairs.filter { $0.count == 2 }.map { (String($0[0]), String($0[1])) }) { $1 }
  }

  /// Returns the size of each object, or 0 for one that is missing.
  package func sizes(_ names: [String]) throws(GitError) -> [Int] {
    names.isEmpty
      ? []
      : try git.output(["cat-file", "--batch-check=%(objectsize)"], input: names.asLines).lines.map { Int($0) ?? 0 }
  }

  /// Returns the id and content of each object, or nil for one that is missing. A name may be any git revision.
  package func objects(_ names: [String]) throws(GitError) -> [(id: String, content: ArraySlice<UInt8>)?] {
    guard !names.isEmpty else { return [] }
    var rest = try git.output(["cat-file", "--batch"], input: names.asLines)[...]
    return names.map { _ in
      let header = rest.prefix { $0 != 0x0A }
      let words = header.text.split(separator: " ")
      rest = rest.dropFirst(header.count + 1)
      guard words.count == 3, let size = Int(words[2]) else { return nil }
      defer { rest = rest.dropFirst(size + 1) }
      return (String(words[0]), rest.prefix(size))
    }
  }

  /// Returns the files of a commit at or below a path.
  package func files(at path: String, in commit: String) throws(GitError) -> [String] {
    try git.output(["ls-tree", "-r", "-z", "--name-only", commit, path]).fields
  }

  /// Returns the files that were added to a folder between two commits. Returns nil if an earlier file was changed or
  /// removed, or if the old commit is unknown.
  package func additions(to folder: String, from old: String, to new: String) throws(GitError) -> [String]? {
    let result = try git.attempt(["diff-tree", "-r", "-z", "--no-renames", "--name-status", old, new, "--", folder])
    let pairs = result.output.fields
    let marks = stride(from: 0, to: pairs.count - 1, by: 2)
    return result.status == 0 && marks.allSatisfy { pairs[$0] == "A" } ? marks.map { pairs[$0 + 1] } : nil
  }

  /// Makes a commit with `git fast-import`, so that no signing, filter or work tree is involved, and returns its id.
  /// - Parameter addFiles: Gives each file to the function that it is passed, and returns the commit's message.
  package func commit(
    on reference: String, after parent: String?, by committer: String,
    addFiles: ((_ path: String, _ content: [UInt8]) throws -> Void) throws -> String
  ) throws -> String {
    let path = directory + "/outgoing"
    let file = try File(path, .replace)
    let input = try File(path)
    try FileSystem.remove(path)
    var script = OutputBuffer { try file.write($0) }
    var entries: [String] = []
    let message = try addFiles { path, content in
      // Mark 1 is reserved for the commit.
      let mark = entries.count + 2
      entries.append("M 100644 :\(mark) \(path)\n")
      try script.write { $0 += "blob\nmark :\(mark)\ndata \(content.count)\n".utf8 + content + [0x0A] }
    }
    try script.write("commit \(reference)\nmark :1\n")
    try script.write("committer \(committer) \(Environment.millisecondsSince1970 / 1000) +0000\n")
    try script.write("data \(message.utf8.count)\n\(message)")
    if let parent { try script.write("from \(parent)\n") }
    try script.write(entries.joined() + "\nget-mark :1\ndone\n")
    try script.drain()
    let result = try git.launch(["fast-import", "--quiet", "--force", "--done"], inputFile: input)
    guard result.status == 0 else { throw git.failure(result) }
    return result.output.line
  }

  /// Lets git pack the repository if it needs that. A failure to pack is harmless, and is ignored.
  package func pack() throws(GitError) { _ = try git.launch(["gc", "--auto", "--quiet"]) }

  package func fetch(_ branch: String, from url: String, to reference: String, silenceLimit: Duration) throws(GitError)
    -> Contact
  {
    let options = ["--progress", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules"]
    return try contact(["fetch"] + options + ["--", url, "+\(branch):\(reference)"], with: git, within: silenceLimit)
  }

  /// Moves a branch of a remote forward.
  package func push(_ commit: String, to branch: String, of url: String, silenceLimit: Duration) throws(GitError)
    -> Contact
  {
    let move = "\(commit):\(branch)"
    let options = ["--porcelain", "--progress", "--no-verify", "--recurse-submodules=no"]
    return try contact(
      ["push"] + options + ["--", url, move], with: git, within: silenceLimit, expecting: "\t\(move)\t")
  }

  /// Asks a remote for a branch without any credential helper.
  package func askAnonymously(for branch: String, of url: String, silenceLimit: Duration) throws(GitError) -> Contact {
    try contact(
      ["ls-remote", "--", url, branch], with: git.with("GIT_ASKPASS", "").setting("credential.helper="),
      within: silenceLimit)
  }

  private func contact(
    _ arguments: [String], with git: Git, within limit: Duration, expecting confirmation: String? = nil
  )
    throws(GitError) -> Contact
  {
    var git = git
    git.silenceLimit = limit
    let result = try git.launch(arguments)
    if result.timedOut { return .silent(hadSpoken: !result.errors.isEmpty) }
    guard result.status == 0 else { return .failed(words: result.errors + result.text) }
    return confirmation.map(result.text.contains) == false ? .unconfirmed : .succeeded
  }
}
