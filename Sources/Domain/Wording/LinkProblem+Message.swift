extension LinkProblem {
  var message: String {
    switch self {
    case .notACheckout(let folder): "\(folder) is not a git checkout."
    case .severalProjects(let folder, let names):
      "\(folder) matches \(names.count) projects: \(names.joined(separator: ", "))."
    case .otherRepository(let folder, let project, let repository):
      "\(folder) has the same name as the project \(project), but that project has a different repository: \(repository)."
    }
  }
}
