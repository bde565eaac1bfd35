/// Why a folder cannot be linked to a project.
package enum LinkProblem: Equatable, Sendable {
  case notACheckout(folder: String)
  /// `projectOfSameName` is the project that has the folder's name, if there is one.
  case noRemote(folder: String, projectOfSameName: String?)
  case severalProjects(folder: String, names: [String])
  /// The project that has the folder's name belongs to another repository.
  case otherRepository(folder: String, project: String, repository: String)

  var remedy: Remedy? {
    switch self {
    case .notACheckout: nil
    case .noRemote(let folder, let projectOfSameName?): .setRepository(project: projectOfSameName, folder: folder)
    case .noRemote(let folder, nil), .otherRepository(let folder, _, _): .createProjectForFolder(folder)
    case .severalProjects(let folder, _): .setRepository(project: nil, folder: folder)
    }
  }
}
