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
    let new = Parameter.flag("new", help: "only what has changed since you sent it back or approved it")
    return Command(
      "diff", "Print a task's changes as a patch", takes: [task.form, new.form], examples: ["diff 42", "diff 42 --new"]
    ) { call in
      let console = call.console
      let found = try call.workspace.tasks.detail(call[task])
      let isForProgram = console.width == nil && !call.wantsJSON
      let (patch, summary) = try call.workspace.review.patch(
        of: found, onlyNew: call[new], withBinaryFiles: isForProgram)
      if try call.workspace.actor().isAgent == false {
        try call.workspace.review.noteShown(summary.version, of: found.task.summary, withLines: !call.wantsJSON)
      }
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
    let pullRequest = Parameter.flag("pr", help: "merge through a pull request on GitHub")
    return Command(
      "merge", "Approve tasks if needed, merge their code and clean up",
      takes: [tasks.form, pullRequest.form, commit.form] + Committing.forms,
      examples: ["merge 42", "merge 42 --pr", "merge 42 --commit 1f0c22a", #"merge 42 -m "feat: retry failed phases""#]
    ) { call in
      let references = try call[tasks]
      let seen = Seen(code: try call[commit].map(Seen.Code.commit) ?? .lastShown)
      if case .commit = seen.code, references.count > 1 {
        throw call.reading.error("You can use --commit with only one task.")
      }
      var options = try Committing.options(of: call)
      options.wantsPullRequest = try call[pullRequest]
      let actor = try call.workspace.actor()
      var answers: [JSON] = []
      // The first refusal ends the command, because a later task may build on the one that was refused.
      for task in try references.map({ try call.workspace.tasks.summary($0) }) {
        let outcome = try call.workspace.merges.merge(.id(task.id), seen: seen, options: options, by: actor) {
          call.console.note($0.sentence(about: task.fullLabel))
        }
        answers.append(ReviewJSON.merge.json(outcome))
        if !call.wantsJSON { call.confirm(.null, outcome.sentences) }
      }
      call.confirm(answers.count == 1 ? answers[0] : .array(answers), [])
    }
  }

  static var revert: Command {
    let task = Parameter.operand(.task)
    return Command(
      "revert", "Take a task's merge back with a new commit, and reopen the task",
      takes: [task.form] + Committing.forms,
      examples: ["revert 42"]
    ) { call in
      let found = try call.workspace.tasks.summary(call[task])
      let actor = try call.workspace.actor()
      let outcome = try call.workspace.merges.revert(.id(found.id), options: Committing.options(of: call), by: actor) {
        call.console.note($0.sentence(about: found.fullLabel))
      }
      call.confirm(ReviewJSON.merge.json(outcome), outcome.sentences)
    }
  }

  static var mergeJob: Command {
    let name = Parameter.operand(.text("NAME"))
    return Command("merge-job", "Run a merge for the board", takes: [name.form], examples: [], hidden: true) { call in
      let hasTerminal = File.standardInput.isTerminal
      if hasTerminal { call.console.note("Git needs the terminal. The board comes back when it is done.") }
      try call.workspace.mergeJobs.run(
        call[name], by: call.workspace.actor(), mayPrompt: hasTerminal, reporter: MergeReport.init
      ) {
        call.console.note($0.sentence(about: $1.fullLabel))
      }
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

/// The options of a command that makes a commit.
private enum Committing {
  private static let message: Parameter<String?> = .option(
    "message", short: "m", .longText, help: "the commit's first line; several lines replace its whole message")
  private static let noVerify: Parameter<Bool> = .flag("no-verify", help: "skip your pre-commit and commit-msg hooks")

  static var forms: [ParameterForm] { [message.form, noVerify.form] }

  static func options(of call: Invocation) throws -> CommitOptions {
    var options = CommitOptions()
    options.message = try call[message]
    options.runsHooks = try !call[noVerify]
    options.mayPrompt = File.standardInput.isTerminal
    return options
  }
}
