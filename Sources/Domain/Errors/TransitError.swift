/// Why something was refused or failed.
///
/// The cases hold data and no sentences. The words for each are in the `Wording` folder, as `message`. If there is a
/// way out that differs between the board, a shell and an agent, `remedy` names it and each front end words it.
package enum TransitError: Error, Equatable, Sendable {
  /// What scripts see.
  package enum Code: String, CaseIterable, Sendable {
    case invalidInput = "INVALID_INPUT"
    case invalidStatus = "INVALID_STATUS"
    case invalidType = "INVALID_TYPE"
    case taskNotFound = "TASK_NOT_FOUND"
    case projectNotFound = "PROJECT_NOT_FOUND"
    case ambiguousProject = "AMBIGUOUS_PROJECT"
    case statusConflict = "STATUS_CONFLICT"
    case timeout = "TIMEOUT"
    case storeError = "STORE_ERROR"
    case syncError = "SYNC_ERROR"
    case systemError = "SYSTEM_ERROR"
  }

  /// The input that a form shows the error beside.
  package enum Field: Sendable {
    case name, description, color, repository, metadata, comment, project, remote, milestone, due
  }

  case badInput(InputProblem)
  case badArgument(ArgumentProblem)
  case missingCode(MissingCode)
  case cannotLink(LinkProblem)
  case cannotMerge(MergeProblem)
  case cannotReach(ReachProblem)
  case cannotStart(StartProblem)
  /// `config.yml` has a mistake. `reason` is the description by its reader.
  case badConfiguration(line: Int?, reason: String)
  /// A program that the user chose, such as their editor, ended with a status other than 0.
  case programFailed(name: String, status: Int)
  /// The `notify` command has failed. `output` is the last line that it printed.
  case notifyFailed(status: Int, output: String)
  case unknownWord(String, noun: String, choices: [String], code: Code)
  case notATime(String, field: Field? = nil)
  /// What is wrong with one term of a query.
  indirect case inQuery(term: String, TransitError)
  case importFailed(ImportProblem)
  case noSuchTask(String, highestNumber: Int)
  /// The task has been deleted. The text names it as the user would type it.
  case taskDeleted(String)
  case projectHasTasks(String, count: Int)
  case noTaskWithHandle(String)
  case noProjectWithID(UUID)
  case noProjectNamed(String, known: [String])
  case noProjectYet
  case projectNotNamed(choices: [String])
  case projectNameShared(String, ids: [UUID])
  case projectArchived(String)
  /// The write came too late. `lastStep` is the latest thing that was done to the task, where that helps.
  case conflict(Conflict, task: String, lastStep: TimelineItem? = nil)
  /// An edit would overwrite these values, which came after its author last looked.
  case editClash(theirs: [TaskField], current: TaskSummary)
  case waitTimedOut(task: String, status: Status, wanted: [Status])
  case store(StoreFault)
  case noRemote
  case syncIsOff
  case syncFailed(SyncProblem)
  /// Something outside the store and the remote failed, such as the output. The text is the system's own reason.
  case system(String)

  package init(_ error: any Error) {
    if let fault = error as? StoreFault {
      self = .store(fault)
    } else {
      self = error as? TransitError ?? .system(String(describing: error))
    }
  }

  /// For an error that came up while working on the store's files, which makes it the store's.
  package init(fromStore error: any Error) {
    self.init(error)
    if case .system(let reason) = self { self = .store(.inaccessible(reason)) }
  }

  package var code: Code {
    switch self {
    case .badInput, .badArgument, .missingCode, .programFailed, .notATime, .projectArchived, .projectHasTasks:
      .invalidInput
    case .cannotLink(.severalProjects): .ambiguousProject
    case .cannotLink, .cannotReach, .cannotStart, .badConfiguration: .invalidInput
    case .cannotMerge(let problem): problem.code
    case .inQuery(_, let cause): cause.code
    case .unknownWord(_, _, _, let code): code
    case .importFailed(let problem): problem.code
    case .noSuchTask, .taskDeleted: .taskNotFound
    case .noProjectWithID, .noProjectNamed, .noProjectYet: .projectNotFound
    case .projectNotNamed, .projectNameShared: .ambiguousProject
    case .conflict, .noTaskWithHandle, .editClash: .statusConflict
    case .waitTimedOut: .timeout
    case .store: .storeError
    case .noRemote, .syncIsOff, .syncFailed: .syncError
    case .system, .notifyFailed: .systemError
    }
  }

  /// Whether the request itself was turned down. If not, the store, the remote or the machine has failed.
  package var isRefusal: Bool { ![.storeError, .syncError, .systemError].contains(code) }

  package var field: Field? {
    switch self {
    case .notATime(_, let field): field
    case .badInput(let problem): problem.field
    case .noProjectWithID, .projectArchived: .project
    case .cannotLink: .repository
    case .syncFailed: .remote
    default: nil
    }
  }

  package var remedy: Remedy? {
    switch self {
    case .importFailed(let problem): problem.remedy
    case .missingCode(.noCheckout): .linkCheckout
    case .cannotLink(let problem): problem.remedy
    case .cannotMerge(.codeChanged(let task, let now)): .lookAtNewCode(task: task, commit: now.commit)
    case .cannotMerge(.conflicts(let task, _, _, sentTo: .queue)), .cannotReach(.agentHasEnded(let task)):
      .startAgent(task: task)
    case .badConfiguration: .findConfiguration
    case .conflict(.cannotUndoAfterAgent(_, _, holdsTask: true), let task, _): .release(task: task)
    case .noProjectYet: .createProject
    case .projectNotNamed(let choices): .nameProject(choices: choices)
    case .projectArchived: .unarchiveProject
    case .store(let fault): fault.remedy
    case .noRemote: .setRemote
    case .syncIsOff: .switchSyncOn
    default: nil
    }
  }
}

/// What would get past an error. How to do it differs between the board, a shell and an agent.
package enum Remedy: Equatable, Sendable {
  case createProject, unarchiveProject, linkCheckout
  case setRepository(project: String?, folder: String)
  case createProjectForFolder(String)
  case nameProject(choices: [String])
  case mapStatus(example: String)
  case mapNameColumn(example: String?)
  case nameEncoding, giveDateOrder, nameImportProject, mapListToStatus, mapResolutionToStatus
  case repairStore, restoreStore, upgrade, leaveSandbox
  case setRemote, switchSyncOn
  case lookAtNewCode(task: String, commit: String)
  case release(task: String)
  case startAgent(task: String)
  case findConfiguration
}
