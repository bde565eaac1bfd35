import GitKit
import SystemKit
import TransitDomain

/// The ignored files of the user's checkout that its `.worktreeinclude` names, such as `.env`.
struct IncludedFiles {
  private let root: String
  private let paths: [String]

  var isEmpty: Bool { paths.isEmpty }

  init(in checkout: Repository) throws {
    root = FileSystem.resolved(checkout.root ?? checkout.folder)
    let list = root + "/.worktreeinclude"
    // A final slash marks another repository.
    paths =
      try FileSystem.exists(list)
      ? RepositoryWriter(checkout).ignoredFiles(matching: list).filter { !$0.hasSuffix("/") } : []
  }

  /// Copies each file that the worktree lacks. No link is followed, and one is copied only if it stays inside.
  func copy(to worktree: String) throws {
    let wanted = paths.filter { staysInside($0) && isFree($0, in: worktree) }
    // The groups keep each command line short.
    for start in stride(from: 0, to: wanted.count, by: 200) {
      let options = [
        "--parents", "--no-dereference", "--preserve=mode,timestamps", "--reflink=auto", "-t", worktree, "--",
      ]
      let result = try ChildProcess(["cp"] + options + wanted[start...].prefix(200), in: root).run(
        timeout: .seconds(600))
      guard result.status == 0 else {
        throw TransitError.cannotStart(.worktreeFailed(path: worktree, output: result.errors))
      }
    }
  }

  private func staysInside(_ path: String) -> Bool {
    guard let target = FileSystem.target(ofLink: root + "/" + path) else { return true }
    let depth = path.count { $0 == "/" }
    return !target.hasPrefix("/") && target.split(separator: "/").count { $0 == ".." } <= depth
      && FileSystem.exists(root + "/" + path) && FileSystem.resolved(root + "/" + path).hasPrefix(root + "/")
  }

  /// Whether nothing is at the path, and nothing but real folders lead to it.
  private func isFree(_ path: String, in worktree: String) -> Bool {
    FileFacts(of: worktree + "/" + path) == nil
      && path.indices.allSatisfy { path[$0] != "/" || FileFacts(of: worktree + "/" + path[..<$0])?.isFolder != false }
  }
}
