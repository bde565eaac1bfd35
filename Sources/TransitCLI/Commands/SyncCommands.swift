import JSONKit
import TerminalKit
import TransitCore
import TransitPresentation
import TransitSync
import TransitWorkspace

extension Command {
  static let syncCommands: [Command] = [
    Command(
      "sync", "Sync now; exit 3 if the remote cannot be reached", options: [Option("background", help: nil)],
      examples: ["sync"]
    ) { call in
      guard !call.has("background") else { return try call.workspace.sync.runQueuedRound() }
      guard try call.workspace.settings.load().remote != nil else {
        // Tasks may still wait for numbers, if the remote was taken out of the settings by hand.
        try call.workspace.sync.forgetRemote()
        return try announce(
          SyncRound.Summary(), as: "No remote is set, so there is nothing to sync. See `transit sync setup`.",
          counting: false, call)
      }
      try announce(call.workspace.sync.syncNow(), as: "Synced", call)
    },
    Command(
      "sync setup", "Check a git remote, save it and join it", operands: [Operand(name: "URL", values: .folder)],
      examples: ["sync setup git@example.com:me/tasks.git"]
    ) { call in
      let summary = try call.workspace.sync.setUp(call.operands[0])
      try announce(summary, as: "Joined \(call.workspace.sync.status().remote ?? "the remote")", call)
    },
    Command(
      "sync status", "Say how sync is doing, without contacting the remote", examples: ["sync status --json"],
      run: showStatus),
    Command("sync on", "Switch sync on, and sync everything", examples: ["sync on"]) { call in
      try call.workspace.sync.setEnabled(true)
      // Being offline is no failure to switch on: the status says what came of the round.
      if case .failure(let error) = Result(catching: { try call.workspace.sync.syncNow() }),
        TransitError(error).code != .syncError
      {
        throw error
      }
      try showStatus(call)
    },
    Command("sync off", "Stop contacting the remote; new tasks wait for their numbers", examples: ["sync off"]) {
      call in
      try call.workspace.sync.setEnabled(false)
      try showStatus(call)
    },
    Command("sync forget", "Drop the remote and work alone, keeping all tasks", examples: ["sync forget"]) { call in
      try call.workspace.sync.forgetRemote()
      try announce(SyncRound.Summary(), as: "No remote is set now. All tasks are still here.", counting: false, call)
    },
  ]

  private static func announce(
    _ summary: SyncRound.Summary, as headline: String, counting: Bool = true, _ call: Invocation
  ) throws {
    let counts =
      ": received \(summary.pulled.counting("change")), sent \(summary.pushed), numbered \(summary.numbered.counting("task"))."
    var lines = [headline + (counting ? counts : "")]
    if !summary.renumbered.isEmpty {
      lines += ["These numbers were taken on the remote, and are replaced:"] + summary.renumbered.map { "  " + $0.text }
    }
    let projects = summary.pulled > 0 ? try call.workspace.projects.active() : []
    for project in projects where projects.named(project.name).dropFirst().first == project {
      lines.append(
        "Several projects are called \(project.name.quoted). Rename one in Settings, or by the id in `transit project list`."
      )
    }
    let json: JSON = [
      "pulled": .int(summary.pulled), "pushed": .int(summary.pushed), "numbered": .int(summary.numbered),
      "renumbered": .array(summary.renumbered.map(\.json)), "summary": .array(lines.map(JSON.string)),
    ]
    try call.answer(json, lines.map { Line($0) })
  }

  private static func showStatus(_ call: Invocation) throws {
    let status = try call.workspace.sync.status()
    let json: JSON = [
      "state": .string(status.phase.rawValue), "remote": JSON(status.remote),
      "waitingChanges": .int(status.waitingChanges),
      "lastSync": JSON(status.lastSuccess?.text), "problem": JSON(status.problem),
      "renumbered": .array(status.renumbered.map(\.json)),
    ]
    let facts = status.facts(at: call.workspace.store.now())
    try call.answer(
      json,
      facts.flatMap { call.console.palette.entry($0.label, $0.value, indent: 12, width: call.console.layoutWidth) })
  }
}
