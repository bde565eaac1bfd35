import TransitApplication
import TransitDomain

/// The other front ends, which the entry point hands in.
package struct FrontEnds {
  let board: (Workspace, _ isDemo: Bool) throws -> Void
  /// Shows the add popup alone, filled in from a draft, and returns the task if one was added.
  let quickAdd: (Workspace, _ project: UUID?, NewTask) throws -> DetailedTask?
  let mcp: (Workspace) throws -> Void
  let keyReference: () -> String
  let starterConfiguration: () -> String
  /// What is wrong with the `config.yml` at a path, if anything.
  let configurationProblem: (String) -> String?

  package init(
    board: @escaping (Workspace, Bool) throws -> Void,
    quickAdd: @escaping (Workspace, UUID?, NewTask) throws -> DetailedTask?,
    mcp: @escaping (Workspace) throws -> Void, keyReference: @escaping () -> String,
    starterConfiguration: @escaping () -> String, configurationProblem: @escaping (String) -> String?
  ) {
    self.board = board
    self.quickAdd = quickAdd
    self.mcp = mcp
    self.keyReference = keyReference
    self.starterConfiguration = starterConfiguration
    self.configurationProblem = configurationProblem
  }
}
