import GitKit
import SystemKit
import TransitDomain

/// Sorts the files of a worktree into those that can be deleted without loss, and the rest.
///
/// A file can be deleted only for a reason that is known: git has it, `prepare` has made it, or it is in a cache. So
/// whatever is written meanwhile, or is not understood, belongs to the rest.
struct WorktreeContents {
  private let root: String
  private let prepared: PreparedFiles?
  /// When git was asked, in milliseconds. A file that was touched later may differ from what git has.
  private let time: Int
  /// The paths whose contents git has.
  private var saved: Set<String> = []
  /// The uncommitted files that a review shows. They are work, even in a folder that looks like a cache.
  private var edited: Set<String> = []
  /// The folders that are worktrees, and so may hold a `.git` file.
  private var worktrees: Set<String> = []

  /// - Parameter merged: The tree that was merged, if there is one. Files that equal it or the latest commit are saved.
  init(of repository: Repository, merged: String?, prepared: PreparedFiles?, keptObjects: [String]) throws {
    root = repository.root ?? repository.folder
    self.prepared = prepared
    // The times of files lag behind the clock by a few milliseconds.
    time = Environment.millisecondsSince1970 - 12
    try add(repository, at: "", merged: merged, keptObjects: keptObjects)
  }

  /// Returns the files and folders that would be left.
  func rest() throws -> [String] { try sort("", isDisposable: false, isPrepared: false, deleting: false) }

  /// Deletes all that can be deleted, and returns the files and folders that are left.
  func deleteSaved() throws -> [String] { try sort("", isDisposable: false, isPrepared: false, deleting: true) }

  private mutating func add(_ original: Repository, at prefix: String, merged: String?, keptObjects: [String]) throws {
    worktrees.insert(prefix)
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      var repository = original
      try repository.keepObjects(in: scratch, reading: keptObjects)
      let files = try WorkingFiles.read(from: repository, leavingOut: nil)
      let (unwatched, submodules) = try WorktreeReader.reading(repository) {
        (try $0.unwatchedPaths(), try $0.submodules())
      }
      let unread = try unwatched + files.omissions.differingPaths(in: repository)
      var changed: Set<String>?
      for tree in try [repository.head(), merged].compactMap({ $0 }).filter(repository.has) {
        let differing = Set(try repository.changedPaths(from: tree, to: files.tree))
        changed = changed?.intersection(differing) ?? differing
      }
      if let changed {
        edited.formUnion(changed.map { prefix + $0 })
        saved.formUnion(
          Set(try repository.entries(of: files.tree).files).subtracting(changed).subtracting(unread).map { prefix + $0 }
        )
      }
      // A submodule with a git folder of its own is a clone like any other.
      for (path, inner) in submodules where inner.gitFolder.hasPrefix(original.gitFolder + "/") {
        try add(inner, at: prefix + path + "/", merged: nil, keptObjects: [])
      }
    }
  }

  /// - Parameter folder: A path below the root with a final slash, or nothing for the root itself.
  private func sort(_ folder: String, isDisposable isCache: Bool, isPrepared: Bool, deleting: Bool) throws -> [String] {
    let place = root + "/" + folder
    if deleting { try FileSystem.giveOwnerAllRights(to: place) }
    var rest: [String] = []
    var names = try FileSystem.names(in: place).sorted()
    if worktrees.contains(folder) { names.removeAll { $0 == ".git" } }
    for name in names {
      let path = folder + name
      guard let facts = FileFacts(of: place + name) else {
        // Its name is not UTF-8, or it has just gone.
        rest.append(path)
        continue
      }
      let isFromPrepare = isPrepared || prepared?.includes(path) == true
      if !facts.isFolder {
        let isSaved =
          (saved.contains(path) && facts.touched < time) || (isFromPrepare && facts.touched <= prepared?.time ?? 0)
        let canGo = isSaved || (isCache && !edited.contains(path))
        if !canGo { rest.append(path) } else if deleting { try FileSystem.remove(place + name) }
      } else if try isAnothers(path, isPrepared: isFromPrepare) {
        rest.append(path + "/")
      } else {
        let isCache = try isCache || (!worktrees.contains(path + "/") && CacheFolder.isOne(place + name))
        rest += try sort(path + "/", isDisposable: isCache, isPrepared: isFromPrepare, deleting: deleting)
      }
    }
    guard deleting else { return rest }
    // The top one goes last, so that git can open the worktree again if this is interrupted.
    if worktrees.contains(folder) { try FileSystem.remove(place + ".git") }
    FileSystem.removeIfEmpty(place)
    return rest
  }

  /// Whether a folder must stay whole: it is another user's, or a clone that someone may have worked in.
  private func isAnothers(_ path: String, isPrepared: Bool) throws -> Bool {
    guard FileSystem.isOwn(root + "/" + path) else { return true }
    guard !worktrees.contains(path + "/"), FileFacts(of: "\(root)/\(path)/.git") != nil else { return false }
    return try !isPrepared || wasTouched(root + "/" + path, after: prepared?.time ?? 0)
  }

  private func wasTouched(_ path: String, after moment: Int) throws -> Bool {
    guard let facts = FileFacts(of: path), facts.touched <= moment else { return true }
    return try facts.isFolder && FileSystem.names(in: path).contains { try wasTouched(path + "/" + $0, after: moment) }
  }
}
