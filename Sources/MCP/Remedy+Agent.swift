import TransitDomain

extension Remedy {
  /// The remedy as advice for an agent, which can call tools and ask the user but may have no shell.
  var agentAdvice: String {
    switch self {
    case .createProject: "Create one with create_project."
    case .unarchiveProject: "Use another project, or ask the person to bring this one back."
    case .nameProject(let choices): "Give \"project\", one of: \(choices.joined(separator: ", "))."
    case .mapStatus: "Ask the person what each means."
    case .mapNameColumn, .nameEncoding, .giveDateOrder, .nameImportProject, .mapListToStatus, .mapResolutionToStatus:
      "Ask the person how the file should be read."
    case .repairStore, .restoreStore: "Stop, and tell the person that Transit's store needs a repair."
    case .leaveSandbox: "Stop, and tell the person that Transit's server cannot write its files."
    case .upgrade: "Stop, and tell the person that Transit needs an upgrade."
    case .linkCheckout: "Ask the person to run `transit project link` in one."
    case .setRemote, .switchSyncOn, .setRepository, .createProjectForFolder, .lookAtNewCode:
      "Only the person can change that."
    }
  }
}
