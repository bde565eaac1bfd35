/// Why a folder cannot be linked to a project.
package enum LinkProblem: Equatable, Sendable {
  case notACheckout(folder: String)
  case severalProjects(folder: String, names: [String])
  /// The project that has the folder's name belongs to another repository.
  case otherRepository(folder: String, project: String, repository: String)

  var remedy: Remedy? {
    switch self {
    case .notACheckout: nil
    case .otherRepository(let folder, _, _): .createProjectForFolder(folder)
    case .severalProjects(let folder, _): .setRepository(project: nil, folder: folder)
    }
  }
}
