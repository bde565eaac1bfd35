import GitKit
import JSONKit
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

  /// Whether `prepare` has made or changed a path. Only what has not been touched since `time` is still its work.
  func includes(_ path: String) -> Bool {
    created.contains(path) || created.contains(path + "/") || edited.contains(path) || ignored.contains(path)
  }
}

extension PreparedFiles {
  init?(json: JSON) {
    guard let time = json["time"].int else { return nil }
    self.time = time
    created = Set(json["created"].strings)
    edited = Set(json["edited"].strings)
    ignored = Set(json["ignored"].strings)
  }

  var json: JSON {
    [
      "time": .int(time), "created": JSON(created.sorted()), "edited": JSON(edited.sorted()),
      "ignored": JSON(ignored.sorted()),
    ]
  }
}
