import TransitApplication
import TransitDomain

/// What adding a task remembers between forms.
struct AddTaskState: Sendable {
  /// The project of the checkout that Transit was started in.
  var checkoutProject: UUID?
  /// The task that was added last, which the standalone add popup returns.
  var lastCreated: DetailedTask?

  /// The request that finds `checkoutProject`.
  static var findCheckoutProject: Request {
    Request(kind: .read("checkout")) { workspace in
      // If the store cannot be read, loading the board shows that error, so it is not shown a second time here.
      let projects = (try? workspace.projects.active()) ?? []
      let projectID = try workspace.projects.rememberCheckout(Checkout(), among: projects)?.id
      return [.updateFeatures { $0.addTask.checkoutProject = projectID }]
    }
  }
}
