import JSONKit
import TransitApplication
import TransitDomain
import TransitPresentation

extension Command {
  static var syncCommands: [Command] { [sync, syncSetup, syncStatus, syncOn, syncOff, syncForget] }

  private static var sync: Command {
    let background = Parameter.flag("background", help: nil)
    let errand = Parameter.option("errand", .text("REASON"), help: nil)
    return Command(
      "sync", "Sync now; the exit status is 3 if the remote cannot be reached", takes: [background.form, errand.form],
      examples: ["sync"]
    ) { call in
      guard try !call[background] else {
        try call.workspace.sync.runInBackground(reason: call[errand])
        return call.workspace.cleanUp.runInBackground()
      }
      announce(try call.workspace.sync.syncNow(), call)
      call.cleanUp()
      call.workspace.cleanUp.runInBackground(retriesNow: true)
    }
  }

  private static var syncSetup: Command {
    let url = Parameter.operand(.path("URL"))
    return Command(
      "sync setup", "Start syncing your tasks through a git remote", takes: [url.form],
      examples: ["sync setup git@example.com:me/tasks.git"]
    ) { call in
      announce(try call.workspace.sync.join(call[url]), call)
    }
  }

  private static var syncStatus: Command {
    Command("sync status", "Show the state of sync, without contacting the remote", examples: ["sync status --json"]) {
      call in
      try show(call.workspace.sync.status(), call)
    }
  }

  private static var syncOn: Command {
    Command("sync on", "Switch sync on, and sync everything", examples: ["sync on"]) { call in
      try call.workspace.sync.setEnabled(true)
      do throws(TransitError) { _ = try call.workspace.sync.syncNow() } catch {
        // Being offline is no failure to switch on: the status says what came of the round.
        guard error.code == .syncError else { throw error }
      }
      let status = try call.workspace.sync.status()
      call.afterSaving { try show(status, call) }
    }
  }

  private static var syncOff: Command {
    Command("sync off", "Pause sync; new tasks get no number until you switch it on", examples: ["sync off"]) {
      call in
      try call.workspace.sync.setEnabled(false)
      let status = try call.workspace.sync.status()
      call.afterSaving { try show(status, call) }
    }
  }

  private static var syncForget: Command {
    Command("sync forget", "Forget the remote, and keep all tasks on this machine", examples: ["sync forget"]) { call in
      announce(try call.workspace.sync.forgetRemote(), call)
    }
  }

  private static func announce(_ outcome: SyncControl.Outcome, _ call: Invocation) {
    let summary = outcome.summary
    let json: JSON = [
      "pulled": .int(summary.pulled), "pushed": .int(summary.pushed), "numbered": .int(summary.numbered),
      "renumbered": .array(summary.renumbered.map(\.json)), "summary": .array(outcome.sentences.map(JSON.string)),
    ]
    call.confirm(json, outcome.sentences)
  }

  private static func show(_ status: SyncStatus, _ call: Invocation) throws {
    let json: JSON = [
      "state": .string(status.phase.rawValue), "remote": JSON(status.remote),
      "waitingChanges": .int(status.waitingChanges), "lastSync": JSON(status.lastSuccess?.text),
      "problem": JSON(status.problem), "renumbered": .array(status.renumbered.map(\.json)),
    ]
    let facts = status.facts(at: call.workspace.now)
    try call.answer(
      json,
      facts.flatMap { call.console.palette.entry($0.label, $0.value, indent: 12, width: call.console.layoutWidth) })
  }
}
