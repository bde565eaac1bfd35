/// Why a folder cannot be linked to a project.
package enum LinkProblem: Equatable, Sendable {
  case notACheckout(folder: String)
  /// `namesake` is the project that has the folder's name, if there is one.
  case noRemote(folder: String, namesake: String?)
  case severalProjects(folder: String, names: [String])
  /// The project that has the folder's name belongs to another repository.
  case otherRepository(folder: String, project: String, repository: String)

  var remedy: Remedy? {
    switch self {
    case .notACheckout: nil
    case .noRemote(let folder, let namesake?): .setRepository(project: namesake, folder: folder)
    case .noRemote(let folder, nil), .otherRepository(let folder, _, _): .createProjectForFolder(folder)
    case .severalProjects(let folder, _): .setRepository(project: nil, folder: folder)
    }
  }
}
