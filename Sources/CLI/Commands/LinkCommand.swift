import JSONKit
import TransitAPI
import TransitApplication
import TransitDomain
import TransitPresentation

extension Command {
  static var linkProjects: Command {
    let paths = Parameter.operands(.path("PATH"))
    return Command(
      "project link", "Link git checkouts to their projects, and create missing projects", takes: [paths.form],
      examples: ["project link", "project link ~/src/*/"]
    ) { call in
      let given = try call[paths]
      var answers: [JSON] = []
      var sentences: [String] = []
      var refusals: [TransitError] = []
      for path in given.isEmpty ? ["."] : given {
        do throws(TransitError) {
          let link = try call.workspace.projects.link(path, by: call.workspace.actor())
          answers.append([
            "path": .string(link.folder), "created": .bool(link.isNewProject),
            "project": ProjectJSON.row.json(link.row),
          ])
          sentences.append(
            "Linked \(link.folder) to the \(link.isNewProject ? "new " : "")project \(link.row.project.name)")
        } catch {
          guard error.isRefusal else { throw error }
          answers.append(["path": .string(path), "refused": error.json(advising: \.shellAdvice)])
          refusals.append(error)
        }
      }
      call.confirm(.array(answers), sentences)
      for refusal in refusals { call.console.note("transit: " + refusal.shellHint) }
      if !refusals.isEmpty { throw CommandLineTool.Exit(status: 1) }
    }
  }
}
