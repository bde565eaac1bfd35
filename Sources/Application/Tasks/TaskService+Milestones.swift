import TransitDomain
import TransitStore

package struct MilestoneProgress: Equatable, Sendable {
  package let milestone: Milestone
  package let project: Project
  package let progress: Progress
}

extension TaskService {
  /// Returns each milestone's progress, sorted by project and name. Archived projects are left out unless one is named.
  package func milestones(in reference: ProjectReference? = nil) throws(TransitError) -> [MilestoneProgress] {
    try store.read { snapshot in
      let projects =
        try reference.map { [try snapshot.project($0)] } ?? snapshot.projects().values.byName.filter { !$0.isArchived }
      // If tasks spell a milestone differently, use the spelling that sorts first, so that the result is stable.
      var found: [Milestone: (name: String, progress: Progress)] = [:]
      try snapshot.forEachTask(includingFinished: true) { task in
        guard let milestone = task.milestone else { return }
        var entry = found[milestone] ?? (milestone.name, Progress())
        entry.name = min(entry.name, milestone.name)
        entry.progress.count(task)
        found[milestone] = entry
      }
      return projects.flatMap { project in
        let own = found.filter { $0.key.projectID == project.id }.values.sorted {
          $0.name.caseFolded < $1.name.caseFolded
        }
        return own.map {
          MilestoneProgress(milestone: Milestone($0.name, in: project.id), project: project, progress: $0.progress)
        }
      }
    }
  }

  package func namesInUse(includingFinished: Bool = true) throws(TransitError) -> NamesInUse {
    try store.read { try $0.namesInUse(includingFinished: includingFinished) }
  }
}
