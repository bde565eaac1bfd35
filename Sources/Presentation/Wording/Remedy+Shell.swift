import TransitDomain

extension Remedy {
  /// How to fix the error from the command line.
  package var shellAdvice: String {
    switch self {
    case .createProject: "Run `transit project link` in a checkout, or `transit project add NAME -d TEXT`."
    case .unarchiveProject: "Bring it back with `transit project unarchive`."
    case .linkCheckout:
      "Run `transit project link` in one, or `transit project edit NAME --repo .` if its folder has another name."
    case .setRepository(let project, let folder):
      "To link it, run `transit project edit \(project?.asShellArgument ?? "NAME") --repo \(folder.asShellArgument)`."
    case .createProjectForFolder(let folder):
      "To give it a project, run `transit project add NAME -d TEXT --repo \(folder.asShellArgument)`."
    case .nameProject(let choices): "Name the project with -p. The choices: \(choices.joined(separator: ", "))."
    case .mapStatus(let example):
      "Say what each means, as in --status \("\(example.prefix(60))=planning".quoted). Nothing was imported."
    case .mapNameColumn(let example):
      "Say which is the name, as in --column \"\(example ?? "HEADER")=name\". Nothing was imported."
    case .nameEncoding: "If the file is in another encoding, name it, as in --encoding Windows-1251."
    case .giveDateOrder: "Settle it with --date-order dmy, mdy or ymd. Nothing was imported."
    case .nameImportProject: "Name one with -p PROJECT. Nothing was imported."
    case .mapListToStatus: "Give it one with --status."
    case .mapResolutionToStatus: "If it is not, say so with --status."
    case .repairStore: "Run `transit doctor --repair` to keep a copy and save all that is readable."
    case .restoreStore: "Put it back from a backup, or run `transit doctor --repair`."
    case .lookAtNewCode(let task, let commit):
      "Read it with `transit diff \(task)`, and then run `transit merge \(task) --commit \(commit.prefix(12))`."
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
