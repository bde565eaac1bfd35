import SystemKit
import TransitCLI
import TransitMCP
import TransitTUI

let frontEnds = FrontEnds(
  board: { workspace in _ = try BoardProgram(workspace: workspace).run() },
  quickAdd: { workspace, project, draft in
    let start = QuickAdd(
      project: project, type: draft.type, description: draft.description ?? "", metadata: draft.metadata)
    return try BoardProgram(workspace: workspace, quickAdd: start).run().addedTask
  },
  mcp: StdioServer.run,
  keyReference: Keymap.reference)

Environment.exit(CommandLineTool.run(Environment.arguments, frontEnds: frontEnds))
