import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The state that all views share. Views read it, and only the app changes it.
struct Context: Sendable {
  var screen: Rect
  var now: Timestamp
  let zone: Zone
  var palette: Palette

  var data: SharedData = SharedData()
  var hasLoaded: Bool = false
  /// The error from the last attempt to load the store, if it failed.
  var loadError: TransitError?
  /// Whether a request has been waiting for the store long enough to tell the user.
  var isStoreSlow: Bool = false

  var features: FeatureStates = FeatureStates()

  /// All projects sorted by name, including archived ones.
  var projects: [Project] { data.overview.projects }
  var activeProjects: [Project] { projects.filter { !$0.isArchived } }
  var keymap: Keymap { data.configuration.keymap }
  var when: When { When(now: now, zone: zone) }
  var inAMinute: Timestamp { now.adding(milliseconds: 60_000) }

  func project(of task: TaskSummary) -> Project? { data.projectsByID[task.projectID] }

  /// Returns the name of an action's first key, as it is shown on screen.
  func key(_ action: Action) -> String { keymap.name(of: action) }

  /// Returns an error's message, followed by how to fix it from the board.
  /// - Parameter releasable: The labels of the tasks that the release key would act on now.
  func explain(_ error: TransitError, releasable: [String] = []) -> String {
    error.hint { remedy in
      switch remedy {
      case .createProject: "Create one in Settings (\(key(.settings)))."
      case .unarchiveProject: "Bring it back in Settings (\(key(.settings)))."
      case .setRemote: "Set one in Settings (\(key(.settings)))."
      case .switchSyncOn: "Switch it on in Settings (\(key(.settings)))."
      case .linkCheckout, .nameProject, .mapStatus, .repairStore, .restoreStore, .upgrade: remedy.shellAdvice
      case .release(let task) where releasable == [task]: "Press \(key(.release)) to take it back."
      case .release: "To take it back, select it on the board and press \(key(.release))."
      case .lookAtNewCode: "Press \(key(.diff)) to read it."
      case .startAgent: "Press \(key(.start)) on its card to start an agent."
      case .setRepository, .createProjectForFolder, .leaveSandbox, .findConfiguration: remedy.shellAdvice
      case .mapNameColumn, .nameEncoding, .giveDateOrder, .nameImportProject, .mapListToStatus, .mapResolutionToStatus:
        remedy.shellAdvice
      }
    }
  }
}

/// The data that the app keeps loaded for all views. It is large, so every copy of the context shares one.
final class SharedData: Sendable {
  let overview: Overview
  let projectsByID: [UUID: Project]
  let settings: Settings
  let sync: SyncStatus
  let features: FeatureData
  let configuration: Configuration

  init(
    overview: Overview = Overview(), settings: Settings = Settings(), sync: SyncStatus = SyncStatus(),
    features: FeatureData = FeatureData(), configuration: Configuration = Configuration()
  ) {
    self.overview = overview
    projectsByID = overview.projects.byID
    self.settings = settings
    self.sync = sync
    self.features = features
    self.configuration = configuration
  }

  convenience init(loadingFrom workspace: Workspace, since known: Overview.Revision?) throws(TransitError) {
    self.init(
      overview: try workspace.tasks.overview(since: known), settings: try workspace.settings.load(),
      sync: try workspace.sync.status(), features: try FeatureData(loadingFrom: workspace),
      configuration: Configuration(path: workspace.places.configurationFile))
  }

  /// Returns the data with the tasks that have not changed since the earlier load.
  func completed(from earlier: SharedData) -> SharedData {
    SharedData(
      overview: overview.completed(from: earlier.overview), settings: settings, sync: sync, features: features,
      configuration: configuration)
  }
}
