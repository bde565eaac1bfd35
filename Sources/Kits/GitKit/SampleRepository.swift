import SystemKit

/// Makes a repository of sample data, which works whatever the user's own git configuration says.
package enum SampleRepository {
  package static func create(at folder: String, branch: String, author: String) throws {
    try FileSystem.makeDirectory(folder)
    try git(in: folder).output(["init", "--template=", "--initial-branch=" + branch])
    let settings = [
      "user.name": author, "user.email": author + "@localhost", "commit.gpgSign": "false",
      "core.hooksPath": "/dev/null",
      "merge.verifySignatures": "false",
    ]
    for (name, value) in settings { try git(in: folder).output(["config", name, value]) }
  }

  /// Commits every file of a worktree.
  package static func commitAll(in folder: String, message: String) throws(GitError) {
    try git(in: folder).output(["add", "."])
    try git(in: folder).output(["commit", "-m", message])
  }

  private static func git(in folder: String) -> Git {
    Git(folder: folder, variables: ["GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"])
  }
}
