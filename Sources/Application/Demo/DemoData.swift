import SystemKit
import TransitDomain
import TransitStore

/// The sample board: four projects, a month of history, and agents at work.
package enum DemoData {
  private struct Sample {
    let project: String
    let name: String
    let type: TaskType
    let status: Status
    /// How many hours ago the task got its status.
    let age: Double
    var description: String?
    var note: String?
    var agent: String?
    var code: DemoRepository?
  }

  private static let user: Actor = Actor(kind: .user(name: "you", through: nil))
  private static let question: String = "Nightly or on merge?"
  private static let queued: [String] = ["Alert when a host goes quiet", "Dates drift across time zones"]

  private static let projects: [ProjectEdit] = [
    ProjectEdit(name: "Orbit", description: "Runs coding agents in phases", color: "#5FAFFF"),
    ProjectEdit(name: "Rune", description: "A task list format and its parser", color: "#5FD787"),
    ProjectEdit(name: "Harbor", description: "Preview deployments for every branch", color: "#D787D7"),
    ProjectEdit(name: "Lantern", description: "Log search for the home lab", color: "#AFD75F"),
  ]

  private static let samples: [Sample] = [
    Sample(project: "Rune", name: "Parse nested task lists", type: .feature, status: .done, age: 600),
    Sample(project: "Orbit", name: "Resume a run after a crash", type: .feature, status: .done, age: 470),
    Sample(project: "Harbor", name: "Renew wildcard certificates", type: .chore, status: .done, age: 420),
    Sample(project: "Lantern", name: "Drop the old log shipper", type: .chore, status: .abandoned, age: 380),
    Sample(project: "Orbit", name: "Phase logs overwrite each other", type: .bug, status: .done, age: 300),
    Sample(project: "Rune", name: "Write the format guide", type: .documentation, status: .done, age: 260),
    Sample(project: "Orbit", name: "Cap the cost of a run", type: .feature, status: .done, age: 215),
    Sample(project: "Lantern", name: "Index by day", type: .feature, status: .done, age: 150),
    Sample(project: "Harbor", name: "Previews leak volumes", type: .bug, status: .done, age: 96),
    Sample(project: "Orbit", name: "Run phases in parallel", type: .feature, status: .done, age: 70),
    Sample(
      project: "Orbit", name: "Web dashboard", type: .feature, status: .abandoned, age: 20,
      note: "The terminal view covers this."),
    Sample(project: "Rune", name: "Bump the toolchain", type: .chore, status: .done, age: 27),
    Sample(project: "Lantern", name: "Searches time out past a million lines", type: .bug, status: .done, age: 9),
    Sample(project: "Harbor", name: "Post the preview link on the pull request", type: .feature, status: .done, age: 3),
    Sample(
      project: "Orbit", name: "Retry failed phases", type: .bug, status: .readyForReview, age: 0.4,
      description:
        "A phase that fails on a rate limit ends the whole run.\n\nRetry it up to three times with backoff, and keep the log of every attempt.\n\n## Acceptance criteria\n- [x] A failed phase is tried three times\n- [x] The wait doubles each time\n- [x] Each attempt keeps its log",
      note:
        "Retries are in, with tests. The backoff starts at 2 s and is **capped at 30 s**. Look at the jitter in `retry.go`.",
      agent: "codex", code: .orbit),
    Sample(
      project: "Lantern", name: "Highlight matches in context", type: .feature, status: .readyForReview, age: 5,
      note: "Ready. Wide characters are covered too.", agent: "claude", code: .lantern),
    Sample(
      project: "Harbor", name: "Sleep idle previews after an hour", type: .feature, status: .inProgress, age: 0.01,
      description: "- [x] Notice idle previews\n- [ ] Wake one on its next request\n- [ ] Test both",
      note: "running the tests", agent: "claude"),
    Sample(
      project: "Rune", name: "Keep comments when renumbering", type: .bug, status: .inProgress, age: 2,
      note: "rewriting the lexer", agent: "gemini"),
    Sample(project: "Orbit", name: "Explain the phase file", type: .documentation, status: .inProgress, age: 22),
    Sample(
      project: "Harbor", name: "Seed each preview's database", type: .feature, status: .readyForImplementation, age: 2,
      description: "Every preview starts from a small, anonymous snapshot.",
      note: "The spec is written. It leaves large tables out of the snapshot.", agent: "cursor"),
    Sample(
      project: "Harbor", name: "Refresh the snapshots", type: .chore, status: .inProgress, age: 0.05, note: question,
      agent: "copilot"),
    Sample(project: "Rune", name: "Describe streams", type: .documentation, status: .spec, age: 8),
    Sample(project: "Lantern", name: "Alert when a host goes quiet", type: .feature, status: .spec, age: 30),
    Sample(project: "Orbit", name: "Share context between phases", type: .feature, status: .spec, age: 52),
    Sample(project: "Harbor", name: "Move builds to ARM runners", type: .chore, status: .planning, age: 12),
    Sample(project: "Lantern", name: "Compare compression formats", type: .research, status: .planning, age: 40),
    Sample(project: "Rune", name: "Dates drift across time zones", type: .bug, status: .planning, age: 75),
    Sample(project: "Orbit", name: "Compare run costs across agents", type: .research, status: .idea, age: 60),
    Sample(project: "Lantern", name: "Saved searches", type: .feature, status: .idea, age: 45),
    Sample(project: "Harbor", name: "Prune old images", type: .chore, status: .idea, age: 31),
    Sample(project: "Rune", name: "An editor plugin", type: .feature, status: .idea, age: 14),
    Sample(project: "Orbit", name: "Is a local model good enough for triage?", type: .research, status: .idea, age: 4),
    Sample(project: "Rune", name: "Batch renumbering", type: .feature, status: .idea, age: 1),
  ]

  /// Returns the plan metadata for the sample tasks, keyed by task name.
  private static func plans(today: Day) -> [String: [String: String]] {
    [
      "Retry failed phases": ["priority": "high", "milestone": "1.0"],
      "Resume a run after a crash": ["milestone": "1.0"], "Cap the cost of a run": ["milestone": "1.0"],
      "Run phases in parallel": ["milestone": "1.0"],
      "Explain the phase file": ["milestone": "1.0", "due": today.adding(3).text],
      "Share context between phases": ["milestone": "1.0", "labels": "context"],
      "Alert when a host goes quiet": ["priority": "urgent", "due": today.adding(1).text, "labels": "alerts"],
      "Dates drift across time zones": ["priority": "high", "due": today.adding(-2).text],
      "An editor plugin": ["priority": "low", "labels": "editor"],
      "Prune old images": ["priority": "low", "labels": "ops"],
    ]
  }

  /// - Parameter folder: Takes the sample repository.
  package static func fill(_ workspace: Workspace, in folder: String) throws {
    for project in projects { try workspace.projects.create(project, by: user) }
    var batch = ImportBatch()
    batch.tasks = try samples.indices.map { try past(of: $0, in: workspace.when) }
    try workspace.transfer.add(batch, by: user)
    for (index, sample) in samples.enumerated() {
      if let agent = sample.agent {
        let task = try workspace.tasks.detail(.number(index + 1))
        let worktree = try sample.code?.make(in: folder, for: task.task.summary, with: workspace.worktrees)
        if let worktree { try workspace.projects.remember(worktree.checkout, asCheckoutOf: task.project) }
        try play(sample, number: index + 1, as: agent, worktree: worktree?.path, in: workspace)
      }
      if queued.contains(sample.name) {
        try workspace.inbox.respond(.queue, to: .named([.number(index + 1)]), by: user)
      }
    }
  }

  /// The sample's way to its status, or for an agent's task, to where the agent takes it up.
  private static func past(of index: Int, in when: When) throws -> ImportBatch.Task {
    let sample = samples[index]
    let end = sample.agent == nil ? sample.status : .planning
    let route = Status.allCases.prefix { $0 != end && !(end == .abandoned && $0.isHandoff) }.dropFirst()
    var date = when.now.adding(
      milliseconds: -Int((sample.age + (sample.agent == nil ? 0 : 3)) * Double(Timestamp.hour)))
    var steps: [ImportBatch.Task.Step] = []
    for (position, status) in (end == .idea ? [] : route + [end]).enumerated().reversed() {
      let author = status.isHandoff && end.isTerminal ? Author("codex", as: .agent) : user.author
      steps.append(
        .init(date: date, author: author, status: status, comment: status == sample.status ? sample.note : nil))
      // Steps of uneven length, so that the report has something to show.
      date = date.adding(milliseconds: -(35 + (index * 137 + position * 251) % 600) * 60_000)
    }
    let draft = NewTask(
      project: .name(sample.project), name: sample.name, type: sample.type, description: sample.description,
      metadata: plans(today: when.today)[sample.name] ?? [:])
    return try ImportBatch.Task(origin: "demo:\(index)", draft: draft, created: date, author: user.author, steps: steps)
  }

  /// Has an agent claim the task, and get as far as the sample says.
  private static func play(_ sample: Sample, number: Int, as name: String, worktree: String?, in workspace: Workspace)
    throws
  {
    // The lock of this session ends with this function, so its agent is gone.
    let session = name == "gemini" ? Session() : nil
    try session?.announce(in: workspace.store.places)
    let agent = Actor.agent(Caller(workspace.places.localAgent(name, session: session?.id)))
    func earlier(hours: Double) -> Workspace {
      let store = Store(places: workspace.places) {
        Timestamp.current().adding(milliseconds: -Int((sample.age + hours) * Double(Timestamp.hour)))
      }
      return Workspace(store: store, pushesInBackground: false)
    }
    let task = TaskReference.number(number)
    var request = ClaimRequest(task: task)
    request.status = Column(sample.status).baseStatus
    request.workplace = try worktree.flatMap(workspace.projects.workplace)
    try earlier(hours: 0.7).agents.claim(request, by: agent)
    if let worktree { try sample.code?.work(on: sample.name, in: worktree) }
    var report = ProgressReport()
    report.metadata = ["git.branch": worktree == nil ? nil : sample.code?.branch, "git.worktree": worktree]
    try earlier(hours: 0.7).agents.report(report, on: task, by: agent)
    let then = earlier(hours: 0)
    if sample.status.isHandoff {
      let pullRequest: [String: String?] = [
        "ci.status": "passed", "git.pr": "https://example.com/\(sample.project.lowercased())/pull/\(397 + number)",
      ]
      var edit = TaskEdit(
        status: sample.status, metadata: worktree == nil ? [:] : pullRequest, comment: sample.note)
      if sample.status == .readyForImplementation { edit.spec = DemoSpec.draft }
      try then.tasks.update(task, edit, by: agent)
    } else if sample.note == question {
      try then.agents.ask(question, choices: ["Nightly", "On every merge", "Only by hand"], on: task, by: agent)
    } else {
      report.activity = sample.note
      try then.agents.report(report, on: task, by: agent)
    }
  }
}
