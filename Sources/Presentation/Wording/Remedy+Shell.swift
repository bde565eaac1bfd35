import TransitDomain

extension Remedy {
  /// How to fix the error from the command line.
  package var shellAdvice: String {
    switch self {
    case .createProject: "Run `transit project link` in a checkout, or `transit project add NAME`."
    case .unarchiveProject: "Bring it back with `transit project unarchive`."
    case .linkCheckout:
      "Run `transit project link` in a clone of its repository. If that folder has another name, run `transit project edit NAME --repo .` there."
    case .setRepository(let project, let folder):
      "To link it, run `transit project edit \(project?.asShellArgument ?? "NAME") --repo \(folder.asShellArgument)`."
    case .createProjectForFolder(let folder):
      "To give it a project, run `transit project add NAME -d TEXT --repo \(folder.asShellArgument)`."
    case .nameProject(let choices): "Add \(choices.map { "-p " + $0.asShellArgument }.alternatives)."
    case .mapStatus(let example):
      "Say what each status means, as in --status \("\(example.prefix(60))=planning".quoted). Nothing was changed."
    case .mapNameColumn(let example):
      "Say which column holds the task names, as in --column \"\(example ?? "HEADER")=name\". Nothing was changed."
    case .nameEncoding: "If the file is in another encoding, name it, as in --encoding Windows-1251."
    case .giveDateOrder: "Add --date-order dmy, mdy or ymd. Nothing was changed."
    case .nameImportProject: "Add -p PROJECT. Nothing was changed."
    case .mapListToStatus: "To choose their status, use --status."
    case .mapResolutionToStatus: "To change that, use --status."
    case .repairStore:
      "Run `transit doctor --repair` to recover everything that can be read. It keeps a copy of the damaged file."
    case .restoreStore: "Put it back from a backup, or run `transit doctor --repair`."
    case .lookAtNewCode(let task, let commit):
      "Read it with `transit diff \(task)`, and then run `transit merge \(task) --commit \(commit.prefix(12))`."
    case .release(let task): "Run `transit release \(task)` to take it back."
    case .startAgent(let task): "`transit start \(task)` starts an agent on it now."
    case .findConfiguration: "`transit config` prints the path of the file."
    case .leaveSandbox: "If you are an agent in a sandbox, use Transit's MCP tools, which run outside it."
    case .upgrade: "Upgrade Transit."
    case .setRemote: "Run `transit sync setup URL`."
    case .switchSyncOn: "Run `transit sync on`."
    }
  }
}

extension TransitError {
  package var shellHint: String { hint(advising: \.shellAdvice) }
}
