/// Tells an agent that it has claimed a task from a repository that is not linked to the task's project.
package struct CheckoutWarning: Equatable, Sendable {
  private let project: String
  private let recordsBranch: Bool

  package init(project: String, recordsBranch: Bool) {
    self.project = project
    self.recordsBranch = recordsBranch
  }

  package var message: String {
    let situation =
      recordsBranch
      ? "This folder is not linked to a project. Transit assumed that it is a checkout of \(project), so make sure that it is."
      : "This folder is not a checkout of \(project), so its branch was not recorded. Work on the task in a checkout of that project."
    return situation
      + " The user can link a checkout with `transit project edit \(project.asShellArgument) --repo PATH`."
  }
}
