import SystemKit
import TransitDomain
import TransitStore

extension ProjectService {
  /// The project that a new task goes to when none is named: the checkout's project, or else the only one.
  package func defaultProject(in checkout: Checkout = Checkout()) throws(TransitError) -> Project {
    let projects = try active()
    if let project = try projects.count == 1 ? projects[0] : checkout.project(among: projects) { return project }
    throw projects.isEmpty ? .noProjectYet : .projectNotNamed(choices: projects.map(\.name))
  }

  /// Finds the project whose repository a checkout is, and saves the folder as that project's on this machine.
  package func rememberCheckout(_ checkout: Checkout, among candidates: [Project]) throws(TransitError) -> Project? {
    guard let project = try checkout.project(among: candidates) else { return nil }
    if let folder = try checkout.mainFolder() { try remember(folder, asCheckoutOf: project) }
    return project
  }

  func remember(_ folder: String, asCheckoutOf project: Project) throws(TransitError) {
    let settings = SettingsFile(of: store)
    let known = try settings.load().checkouts[project.id]
    // From an added worktree, git may name only the git folder. That must not replace the checkout which it belongs to.
    let isOnlyGitFolder = !FileSystem.exists(folder + "/.git") && Checkout.isSameRepository(known, folder)
    guard known != folder, !isOnlyGitFolder else { return }
    try settings.update { $0.checkouts[project.id] = folder }
  }
}
