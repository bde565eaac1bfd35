import TransitCore
import TransitServices
import TransitWorkspace

/// The other front ends, which the entry point hands in.
package struct FrontEnds {
  let board: (Workspace) throws -> Void
  /// Shows the add popup alone, filled in from a draft, and returns the task if one was added.
  let quickAdd: (Workspace, _ project: UUID?, NewTask) throws -> DetailedTask?
  let mcp: (Workspace) throws -> Void
  let keyReference: () -> String

  package init(
    board: @escaping (Workspace) throws -> Void,
    quickAdd: @escaping (Workspace, UUID?, NewTask) throws -> DetailedTask?,
    mcp: @escaping (Workspace) throws -> Void, keyReference: @escaping () -> String
  ) {
    self.board = board
    self.quickAdd = quickAdd
    self.mcp = mcp
    self.keyReference = keyReference
  }
}
