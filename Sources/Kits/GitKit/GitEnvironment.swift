import SystemKit

package enum GitEnvironment {
  /// What git sets for its hooks, and would point our commands at the hook's repository.
  private static let inherited: [String] = [
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_QUARANTINE_PATH", "GIT_CONFIG", "GIT_CONFIG_PARAMETERS",
    "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_REPLACE_REF_BASE", "GIT_DEFAULT_HASH", "GIT_DEFAULT_REF_FORMAT",
    "GIT_PROTOCOL", "SSH_ASKPASS", "GIT_DIFF_OPTS",
  ]

  /// This process's own, without those.
  package static var variables: [String: String] { Environment.all.filter { !inherited.contains($0.key) } }
}
