import SystemKit
import TransitDomain
import TransitStore

extension ProjectService {
  /// The project that a new task goes to when none is named: the checkout's project, or else the only one.
  package func defaultProject(in checkout: Checkout = Checkout()) throws(TransitError) -> Project {
    let projects = try active()
    if let project = projects.count == 1 ? projects[0] : checkout.project(among: projects) { return project }
    throw projects.isEmpty ? .noProjectYet : .projectNotNamed(choices: projects.map(\.name))
  }

  /// Finds the project whose repository a checkout is, and saves the folder as that project's on this machine.
  package func rememberCheckout(_ checkout: Checkout, among candidates: [Project]) throws(TransitError) -> Project? {
    guard let project = checkout.project(among: candidates) else { return nil }
    if let folder = checkout.mainFolder { try remember(folder, asCheckoutOf: project) }
    return project
  }

  func remember(_ folder: String, asCheckoutOf project: Project) throws(TransitError) {
    let settings = SettingsFile(of: store)
    guard try settings.load().checkouts[project.id] != folder else { return }
    try settings.update { $0.checkouts[project.id] = folder }
  }
}
