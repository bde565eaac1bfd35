import SystemKit
import TransitDomain
import TransitStore

/// The git checkout that an agent claims from, and which projects it belongs to.
package struct Workplace: Sendable {
  var branch: String?
  let worktree: String
  /// The project whose repository this is. A claim takes only that project's tasks.
  var project: UUID?
  /// If it is no project's, the project that has the folder's name. A claim prefers that project's tasks.
  var namesake: UUID?
  /// The projects that it is known to be a checkout of.
  var linked: Set<UUID> = []
  /// The projects that name no repository, and that it probably is a checkout of.
  var likely: Set<UUID> = []

  /// What a claim records on a task of the project. Another repository's branch is never recorded.
  func metadata(for project: Project) -> [String: String] {
    guard linked.contains(project.id) || likely.contains(project.id) else { return [:] }
    return ["git.branch": branch, "git.worktree": worktree].compactMapValues { $0 }
  }

  func warning(for project: Project) -> CheckoutWarning? {
    linked.contains(project.id)
      ? nil : CheckoutWarning(project: project.name, recordsBranch: likely.contains(project.id))
  }
}

extension AgentService {
  /// Looks at the folder that an agent works in. Returns nil if it is not in a git checkout.
  /// - Parameter folder: By default, this process's own.
  package func workplace(at folder: String?) throws(TransitError) -> Workplace? {
    if let folder, !FileSystem.exists(folder) { throw .badInput(.noSuchFolder(folder)) }
    let checkout = Checkout(at: folder ?? ".")
    guard let worktree = checkout.worktree else { return nil }
    var workplace = Workplace(branch: checkout.branch, worktree: worktree)
    let all = try tasks.store.read { try $0.projects().values.byName }
    if let project = try projects.rememberCheckout(checkout, among: all) {
      let repository = project.repository.map(RepositoryName.init)
      workplace.project = project.id
      workplace.linked = Set(all.filter { $0.repository.map(RepositoryName.init) == repository }.map(\.id))
      return workplace
    }
    let mainFolder = checkout.mainFolder ?? worktree
    let active = all.filter { !$0.isArchived }
    let namesake = active.named(String(mainFolder.split(separator: "/").last ?? "")).first
    let known = try SettingsFile(of: tasks.store).load().checkouts
    workplace.namesake = namesake?.id
    workplace.linked = Set(all.filter { [known[$0.id], $0.repository].contains(mainFolder) }.map(\.id))
    workplace.likely = Set(active.filter { $0.repository == nil && ($0 == namesake || active.count == 1) }.map(\.id))
    return workplace
  }
}
