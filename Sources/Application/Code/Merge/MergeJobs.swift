import JSONKit
import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// A merge or a revert that the board has asked for.
package struct MergeJob: Equatable, Sendable {
  package let task: UUID
  package let isRevert: Bool
  /// The request and the code that the board had on its screen.
  private let request: String
  package let code: CodeVersion?
  package var message: String?
  /// It is set if the user has confirmed a new pull request.
  package var pullRequestText: PullRequestText?

  package init(_ task: TaskSummary, shown: CodeVersion?, isRevert: Bool) {
    self.task = task.id
    self.isRevert = isRevert
    request = task.request
    code = shown
  }

  fileprivate var seen: Seen {
    var seen = Seen(code: code.map(Seen.Code.shown) ?? .handedOver)
    seen.request = request
    return seen
  }
}

extension MergeJob: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    task = try stored("task", \.task)
    isRevert = try stored("revert", \.isRevert)
    request = try stored("request", \.request)
    code = try stored("code", \.code)
    message = try stored("message", \.message)
    pullRequestText = try stored("pullRequest", \.pullRequestText)
  }
}

/// What has come of a `MergeJob`.
package struct MergeReport: Sendable {
  package enum Ending: String, Sendable, StoredValue {
    case done
    /// It is done, and the user has something to see to.
    case doneWithAdvice
    case codeChanged, sentBack, needsTerminal, commitRefused, protectedBase, refused
  }

  package let ending: Ending
  package let sentences: [String]
  /// The commit's message, if that was refused.
  package let message: String?

  package init(_ ending: Ending, _ sentences: [String], message: String? = nil) {
    self.ending = ending
    self.sentences = sentences
    self.message = message
  }
}

extension MergeReport: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    ending = try stored("ending", \.ending)
    sentences = try stored("sentences", \.sentences)
    message = try stored("message", \.message)
  }
}

/// Runs the board's merges in processes of their own, one after another, so that quitting the board cancels none.
///
/// Each job is a file, which stays locked for as long as its process runs. The process leaves its report beside it.
package struct MergeJobs: Sendable {
  package typealias Reporter = (Result<MergeOutcome, TransitError>) -> MergeReport

  let merges: MergeService
  /// It is nil unless this is the `transit` program, which alone can start itself.
  let sync: SyncService?

  private var folder: String { merges.tasks.store.places.merges }

  /// Starts a job in the background, and returns its name.
  package func start(_ job: MergeJob) throws -> String {
    let (name, file) = try save(job)
    try sync?.command(["merge-job", name]).startDetached(input: file)
    return name
  }

  /// Returns the name of a job, with the command that runs it on a terminal, where git can ask for a passphrase.
  package func prepareForTerminal(_ job: MergeJob) throws -> (name: String, command: [String]) {
    let name = try save(job).name
    return (name, merges.tasks.store.places.ownCommand(["merge-job", name]))
  }

  /// Does the work of a job's process.
  package func run(
    _ name: String, by actor: Actor, mayPrompt: Bool, reporter: Reporter,
    onStep: @escaping (MergeService.Step, TaskSummary) -> Void
  ) throws {
    let job = try required(MergeJob(json: JSON(parsing: File(folder + "/" + name).readToEnd())), name)
    let task = try merges.tasks.summary(.id(job.task), includingDeleted: true)
    var chore: File? = try ChoreFiles(in: merges.tasks.store.places).begin(.merging, on: task.id)
    for earlier in try names() where earlier < name {
      try File.ifPresent(folder + "/" + earlier).map(FileLock.init)?.acquire(.shared) {
        onStep(.waitingForAnotherMerge, task)
      }
    }
    var options = CommitOptions()
    options.message = job.message
    options.mayPrompt = mayPrompt
    options.pullRequestText = job.pullRequestText
    options.wantsPullRequest = job.pullRequestText != nil
    let result = Result { () throws(TransitError) in
      job.isRevert
        ? try merges.revert(.id(task.id), options: options, by: actor) { onStep($0, task) }
        : try merges.merge(.id(task.id), seen: job.seen, options: options, by: actor) {
          onStep($0, task)
        }
    }
    withExtendedLifetime(chore) {}
    // The board that reads the report must find the task as the merge has left it.
    chore = nil
    try FileSystem.replace("\(folder)/\(name).report", with: reporter(result).json.line)
  }

  /// Waits for a job to end, and returns its report. Returns nil if its process was stopped.
  package func awaitReport(of name: String, by actor: Actor, reporter: Reporter) throws -> MergeReport? {
    if sync == nil { try run(name, by: actor, mayPrompt: false, reporter: reporter) { _, _ in } }
    try File.ifPresent(folder + "/" + name).map(FileLock.init)?.acquire(.shared)
    return try takeReport(of: name)
  }

  /// Returns the reports that no board was left to read. Precondition: this process has started no job yet.
  package func takeUnreadReports() throws -> [MergeReport] {
    try names().compactMap { name in
      let board = name.split(separator: "-").last.flatMap { Int($0) }.flatMap(RunningProcess.init)
      guard board == nil, let file = try File.ifPresent(folder + "/" + name), try FileLock(on: file).attempt(.shared)
      else { return nil }
      return try takeReport(of: name)
    }
  }

  private func takeReport(of name: String) throws -> MergeReport? {
    let json = try FileSystem.contents(of: "\(folder)/\(name).report").map { try JSON(parsing: $0) }
    for path in [name + ".report", name] { try FileSystem.remove(folder + "/" + path) }
    return json.flatMap(MergeReport.init(json:))
  }

  /// A job's name holds the time and the board's process id. The file is locked until all who have it open are done.
  private func save(_ job: MergeJob) throws -> (name: String, file: File) {
    try FileSystem.makeDirectory(folder)
    let latest = try names().last.flatMap { Int($0.prefix(while: \.isNumber)) } ?? 0
    let name = "\(max(latest + 1, Environment.millisecondsSince1970))-\(RunningProcess.current?.id ?? 0)"
    let file = try File(folder + "/" + name, .replace)
    try FileLock(on: file).acquire()
    try file.write(job.json.line)
    return (name, file)
  }

  private func names() throws -> [String] { try FileSystem.names(in: folder).filter { !$0.contains(".") }.sorted() }
}
