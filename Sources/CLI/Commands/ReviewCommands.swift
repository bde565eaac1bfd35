import JSONKit
import SystemKit
import TerminalKit
import TransitAPI
import TransitApplication
import TransitDomain
import TransitPresentation

extension Command {
  static var diff: Command {
    let task = Parameter.operand(.task)
    let new = Parameter.flag("new", help: "only what has changed since you sent it back")
    return Command(
      "diff", "Print a task's changes as a patch", takes: [task.form, new.form], examples: ["diff 42", "diff 42 --new"]
    ) { call in
      let console = call.console
      let found = try call.workspace.tasks.detail(call[task])
      let isForProgram = console.width == nil && !call.wantsJSON
      let (patch, summary) = try call.workspace.review.patch(
        of: found, onlyNew: call[new], withBinaryFiles: isForProgram)
      guard !call.wantsJSON else { return try console.print(ReviewJSON.diff.json(summary)) }
      // A pipe gets the exact bytes, and a terminal only what is safe to show.
      try isForProgram ? File.standardOutput.write(patch) : console.print(console.palette.lines(ofPatch: patch))
      let look = TaskLayout.Look(palette: console.palette, width: .max / 2)
      for line in ChangeSummaryLayout(summary, look: look).facts { console.note(line.text) }
    }
  }

  static var merge: Command {
    let tasks = Parameter.operands(.task, required: true)
    let commit = Parameter.option(
      "commit", .text("SHA"), help: "merge this commit, if the agent made it after handing the task over")
    return Command(
      "merge", "Approve tasks if needed, merge their code and clean up", takes: [tasks.form, commit.form],
      examples: ["merge 42", "merge 42 --commit 1f0c22a"]
    ) { call in
      let references = try call[tasks]
      let seen = try call[commit].map(SeenCode.commit) ?? .handoff
      if case .commit = seen, references.count > 1 {
        throw call.reading.error("You can use --commit with only one task.")
      }
      var answers: [JSON] = []
      // The first refusal ends the command, because a later task may build on the one that was refused.
      for task in try references.map(call.workspace.tasks.summary) {
        let outcome = try call.workspace.merges.merge(.id(task.id), seen: seen, by: call.workspace.user) {
          call.console.note($0.sentence(about: task.fullLabel))
        }
        answers.append(ReviewJSON.merge.json(outcome))
        if !call.wantsJSON { call.confirm(.null, outcome.sentences) }
      }
      call.confirm(answers.count == 1 ? answers[0] : .array(answers), [])
    }
  }

  static var afterHandoff: Command {
    let task = Parameter.operand(.task)
    return Command("after-handoff", "Push and check a handoff", takes: [task.form], examples: [], hidden: true) {
      call in
      try call.workspace.handoffs.followUp(on: call[task])
    }
  }
}
