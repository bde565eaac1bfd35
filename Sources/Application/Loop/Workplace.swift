import SystemKit
import TransitDomain
import TransitStore

/// The git checkout that an agent claims from, and which projects it belongs to.
package struct Workplace: Sendable {
  var branch: String?
  let worktree: String
  var commit: String?
  /// The project whose repository this is. A claim takes only that project's tasks.
  var project: UUID?
  /// If it is no project's, the project that has the folder's name. A claim prefers that project's tasks.
  var projectOfSameName: UUID?
  /// The projects that it is known to be a checkout of.
  var linked: Set<UUID> = []
  /// The projects that name no repository, and that it probably is a checkout of.
  var likely: Set<UUID> = []

  /// Whether it is a checkout of the project. Another repository's branch is never recorded on a task.
  func belongs(to project: Project) -> Bool { linked.contains(project.id) || likely.contains(project.id) }

  func warning(for project: Project) -> CheckoutWarning? {
    linked.contains(project.id)
      ? nil : CheckoutWarning(project: project.name, recordsBranch: likely.contains(project.id))
  }
}

extension ProjectService {
  /// Looks at the folder that an agent works in. Returns nil if it is not in a git checkout.
  package func workplace(at folder: String) throws(TransitError) -> Workplace? {
    guard var workplace = try workplaceWithoutHead(at: folder) else { return nil }
    let checkout = Checkout(at: folder)
    (workplace.branch, workplace.commit) = (try checkout.branch(), try checkout.commit())
    return workplace
  }

  /// The same without the branch and the commit, for a caller that reads the repository itself.
  func workplaceWithoutHead(at folder: String) throws(TransitError) -> Workplace? {
    if !FileSystem.exists(folder) { throw .badInput(.noSuchFolder(folder)) }
    let checkout = Checkout(at: folder)
    guard let worktree = try checkout.worktree() else { return nil }
    var workplace = Workplace(worktree: worktree)
    let all = try store.read { try $0.projects().values.byName }
    if let project = try rememberCheckout(checkout, among: all) {
      let repository = project.repository.map(RepositoryName.init)
      workplace.project = project.id
      workplace.linked = Set(all.filter { $0.repository.map(RepositoryName.init) == repository }.map(\.id))
      return workplace
    }
    let mainFolder = try checkout.mainFolder() ?? worktree
    let active = all.filter { !$0.isArchived }
    let projectOfSameName = active.named(Self.name(of: mainFolder)).first
    let known = try SettingsFile(of: store).load().checkouts
    workplace.projectOfSameName = projectOfSameName?.id
    workplace.linked = Set(
      all.filter { [known[$0.id], $0.repository].contains { Checkout.isSameRepository($0, mainFolder) } }.map(\.id))
    workplace.likely = Set(
      active.filter { $0.repository == nil && ($0 == projectOfSameName || active.count == 1) }.map(\.id))
    return workplace
  }
}
