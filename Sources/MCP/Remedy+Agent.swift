import TransitDomain

extension Remedy {
  /// The remedy as advice for an agent, which can call tools and ask the user but may have no shell.
  var agentAdvice: String {
    switch self {
    case .createProject: "Create one with create_project."
    case .unarchiveProject: "Use another project, or ask the user to bring this one back."
    case .nameProject(let choices): "Set \"project\" to \(choices.map(\.quoted).alternatives)."
    case .mapStatus: "Ask the user what each status means."
    case .mapNameColumn, .nameEncoding, .giveDateOrder, .nameImportProject, .mapListToStatus, .mapResolutionToStatus:
      "Ask the user how the file should be read."
    case .repairStore, .restoreStore: "Stop, and tell the user to run `transit doctor --repair`."
    case .leaveSandbox: "Stop, and tell the user that Transit's server cannot write its files."
    case .upgrade: "Stop, and tell the user that Transit needs an upgrade."
    case .linkCheckout: "Ask the user to run `transit project link` in a checkout of the project."
    case .setRemote, .switchSyncOn, .setRepository, .createProjectForFolder, .lookAtNewCode, .release, .startAgent,
      .findConfiguration:
      "Only the user can change that."
    }
  }
}
