import TransitApplication
import TransitDomain

/// What adding a task remembers between forms.
struct AddTaskState: Sendable {
  /// The project of the checkout that Transit was started in.
  var checkoutProject: UUID?
  /// The project that could be made from that checkout, if Transit was started with no project.
  var suggestedProject: ProjectEdit?
  /// The task that was added last, which the standalone add popup returns.
  var lastCreated: DetailedTask?

  /// Returns the request that finds `checkoutProject` or `suggestedProject`.
  /// - Parameter offersProject: Whether to open the form for a suggested project at once.
  static func inspectCheckout(offersProject: Bool) -> Request {
    Request(kind: .read("checkout")) { workspace in
      // If the store cannot be read, loading the board shows that error, so it is not shown a second time here.
      guard let projects = try? workspace.projects.active() else { return [] }
      if projects.isEmpty, let suggestion = try workspace.projects.suggestFirstProject(from: Checkout()) {
        let offer = Directive.openWith { FormView(ProjectForm(suggesting: suggestion, in: $0)) }
        return [.updateFeatures { $0.addTask.suggestedProject = suggestion }] + (offersProject ? [offer] : [])
      }
      let projectID = try workspace.projects.rememberCheckout(Checkout(), among: projects)?.id
      return [.updateFeatures { $0.addTask.checkoutProject = projectID }]
    }
  }
}
