import SystemKit

/// The environment that every git command starts from.
package enum GitEnvironment {
  /// The variables that are never passed on. Git sets most of them for its hooks, so if a hook runs Transit, they would
  /// point Transit's commands at the hook's repository.
  private static let removed: [String] = [
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_QUARANTINE_PATH", "GIT_CONFIG", "GIT_CONFIG_PARAMETERS",
    "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_REPLACE_REF_BASE", "GIT_DEFAULT_HASH", "GIT_DEFAULT_REF_FORMAT",
    "GIT_PROTOCOL", "SSH_ASKPASS", "GIT_DIFF_OPTS",
  ]

  /// This process's environment without the removed variables.
  package static var inherited: [String: String] { Environment.all.filter { !removed.contains($0.key) } }
}
