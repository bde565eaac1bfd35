import SystemKit
import TransitBoard
import TransitCLI
import TransitMCP

Environment.tuneAllocator()
let frontEnds = FrontEnds(
  board: BoardProgram.showBoard,
  quickAdd: { workspace, project, draft in
    try BoardProgram.showAddPopup(of: workspace, TaskDefaults(project: project, from: draft))
  },
  mcp: StdioServer.run,
  keyReference: keyReference,
  starterConfiguration: { Configuration.starter },
  configurationProblem: { Configuration(path: $0).problem })

Environment.exit(CommandLineTool.run(Environment.arguments, frontEnds: frontEnds))
