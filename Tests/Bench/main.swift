import SystemKit

// Usage: Bench BINARY [commands|board|planning|growth|memory|sync|pace|import|diff|spec|repository|history|hooks|merge|runner]...
let arguments = Array(CommandLine.arguments.dropFirst())
setvariable("TRANSIT_BINARY", to: arguments.first ?? "")
let parts: [(name: String, run: (Stores) throws -> Void)] = [
  ("commands", compareCommands), ("board", measureBoard), ("planning", measurePlanning),
  ("growth", measureGrowth), ("memory", measureMemory), ("sync", { _ in try measureSync() }),
  ("pace", { _ in try measurePace() }),
  ("import", { _ in try measureImport() }), ("diff", { _ in try measureDiffOpening() }),
  ("spec", { _ in try measureSpecOpening() }), ("repository", { _ in try measureLargeRepository() }),
  ("history", { _ in try measureDiffAfterHistory() }), ("hooks", { _ in try measureHooks() }),
  ("merge", { _ in try measureMerging() }), ("runner", { _ in try measureRunner() }),
]
let stores = Stores()
for part in parts where arguments.count < 2 || arguments.contains(part.name) { try part.run(stores) }
