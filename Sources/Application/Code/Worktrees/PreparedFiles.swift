import GitKit
import SystemKit
import TransitDomain

/// What `prepare` has made in a worktree. That is not the agent's work, so it is never committed and need not be kept.
struct PreparedFiles: Equatable, Sendable {
  /// When it had ended, in milliseconds.
  let time: Int
  /// The new files that git does not ignore.
  let created: Set<String>
  /// The tracked files that it has changed.
  private let edited: Set<String>
  /// The files and folders that git ignores.
  private let ignored: Set<String>

  /// Takes what a worktree holds now, less the paths that differed from its commit before `prepare` ran.
  init(in repository: Repository, besides earlier: PreparedFiles? = nil) throws {
    let (changed, ignored) = try WorktreeReader.reading(repository) { (try $0.changedPaths(), try $0.ignoredPaths()) }
    created = Set(changed.new.map(\.text)).subtracting(earlier?.created ?? [])
    edited = Set(changed.modified.map(\.text)).subtracting(earlier?.edited ?? [])
    self.ignored = Set(ignored.map(\.withoutFinalSlash)).subtracting(earlier?.ignored ?? [])
    time = Environment.millisecondsSince1970
    // The times of files lag behind the clock by a few milliseconds, and the agent's files must count as later.
    Deadline(after: .milliseconds(12)).sleep()
  }

  /// Whether a tracked file is as `prepare` has changed it.
  func hasEdited(_ path: String, in root: String) -> Bool {
    edited.contains(path) && FileFacts(of: root + "/" + path)?.written ?? 0 <= time
  }

  var hasMadeAnything: Bool { !created.isEmpty || !ignored.isEmpty }

  /// Whether a path was there and ignored after the set-up, or lies in such a folder. It may hold secrets, whatever `.gitignore` says now.
  func wasIgnored(_ path: String) -> Bool {
    ignored.contains(path) || path.indices.contains { path[$0] == "/" && ignored.contains(String(path[..<$0])) }
  }

  /// Whether an untracked file is still the set-up's own.
  func owns(_ path: String, in root: String) -> Bool {
    created.contains(path) || ignored.contains(path)
      || (wasIgnored(path) && FileFacts(of: root + "/" + path)?.written ?? 0 <= time)
  }

  /// Whether `prepare` has made or changed a path. Only what has not been touched since `time` is still its work.
  func includes(_ path: String) -> Bool {
    created.contains(path) || created.contains(path + "/") || edited.contains(path) || ignored.contains(path)
  }
}

extension PreparedFiles: StoredObject {
  init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    time = try stored("time", \.time)
    created = Set(try stored("created") { $0.created.sorted() })
    edited = Set(try stored("edited") { $0.edited.sorted() })
    ignored = Set(try stored("ignored") { $0.ignored.sorted() })
  }
}

extension ReviewService {
  /// Returns the variables that keep `git add` in a task's worktree away from the files that `prepare` has made.
  func variablesThatHidePreparedFiles(of task: UUID) throws -> [String: String] {
    guard let made = try worktrees.records.record(of: task), let created = made.prepared?.created, !created.isEmpty,
      let worktree = try Repository(worktreeAt: made.path)
    else { return [:] }
    return try RepositoryWriter(worktree).variables(
      ignoring: created.sorted(), listedIn: worktrees.file(of: task, ".ignored"))
  }
}
