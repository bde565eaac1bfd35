extension CodeRecord: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    start = try stored("start", \.start)
    place = try stored("place", \.place)
    handed = try stored("handed", \.handed)
    sentBack = try stored("sentBack", \.sentBack)
    check = try stored("check", \.check)
    awaitsCheck = try stored("checking", \.awaitsCheck)
    isOutdated = try stored("outdated", \.isOutdated)
    pullRequest = try stored("pr", \.pullRequest)
    approval = try stored("approval", \.approval)
    seenOnGitHub = try stored("seen", \.seenOnGitHub)
    let state = try stored("merge") { $0.mergeState?.word }
    let base = try stored("into") { $0.merge?.base }
    let commit = try stored("as") { $0.merge?.commit }?.gitHash
    mergeState = [.untracked, .unmerged, .merged(base: base ?? "", commit: commit)].first { $0.word == state }
  }
}

extension CodeRecord.MergeState {
  fileprivate var word: String {
    switch self {
    case .untracked: "untracked"
    case .unmerged: "unmerged"
    case .merged: "merged"
    }
  }
}

extension CodeRecord.Start: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    commit = try stored("commit", \.commit)?.gitHash
    date = try stored("at", \.date)
  }
}

extension CodeRecord.Place: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    branch = try stored("branch", \.branch)
    worktree = try stored("worktree", \.worktree)
    machine = try stored("machine", \.machine)
    machineID = try stored("machineId", \.machineID)
  }
}

extension CodeRecord.Check: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    tree = try stored("tree", \.tree)
    hasPassed = try stored("passed", \.hasPassed)
  }
}

extension CodeVersion: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    commit = try stored(hash: "commit", \.commit)
    tree = try stored(hash: "tree", \.tree)
    from = try stored(hash: "from", \.from)
    uncommitted = try stored("uncommitted") { Array($0.uncommitted.prefix(Self.pathLimit)) }
  }
}

extension StoredKeys {
  fileprivate mutating func callAsFunction(hash key: String, _ property: (Root) -> String) throws(FormatError) -> String
  {
    try required(self(key, property).gitHash, key)
  }
}

extension String {
  /// A stored hash may have come from a remote, and must never become one of git's options.
  fileprivate var gitHash: String? {
    [40, 64].contains(utf8.count) && allSatisfy { $0.isASCII && $0.isHexDigit } ? self : nil
  }
}
