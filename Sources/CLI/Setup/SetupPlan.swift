import JSONKit
import SystemKit
import TransitAPI
import TransitClients
import TransitDomain

/// All that one run of `transit setup` would change. Several steps can edit one file, which is then written once.
struct SetupPlan {
  struct Options {
    var isRemoving: Bool = false
    var hasHooks: Bool = true
    var allows: Bool = false
  }

  /// `respond` gives the user's verdicts, so a client should always ask before it.
  private static let allowedTools: [String] = Intent.all.map(\.toolName).filter { $0 != "respond" }

  private let options: Options
  private(set) var steps: [SetupStep] = []
  /// The new content of each file that changes. It is nil if the file is to be removed.
  private var drafts: [String: String?] = [:]

  init(for clients: [any AgentClient], server: ServerCommand, _ options: Options) {
    self.options = options
    for client in clients { plan(client, server: server) }
    var folders = Set(clients.map(\.skillFolder))
    // A skill is not removed while another connected client uses it.
    for other in KnownClient.clients where options.isRemoving && !clients.contains(where: { $0.name == other.name }) {
      if other.serverFiles.contains(where: { existingEntry(of: other, in: $0, server) != nil }) {
        folders.remove(other.skillFolder)
      }
    }
    for folder in folders.sorted() {
      plan(Skill(), as: SetupStep(subject: "skill", part: .skill, path: folder + "/SKILL.md"))
    }
  }

  func apply() throws {
    for (path, text) in drafts.sorted(by: { $0.key < $1.key }) {
      guard let text else {
        try FileSystem.remove(path)
        continue
      }
      try FileSystem.makeDirectory(FileSystem.parent(of: path))
      try FileSystem.replace(path, draftSuffix: ".transit-" + UUID().text) { try $0.write(text) }
    }
    for step in steps where step.part == .skill && step.action == .remove {
      FileSystem.removeIfEmpty(FileSystem.parent(of: step.path))
    }
  }

  private mutating func plan(_ client: any AgentClient, server: ServerCommand) {
    func step(_ part: SetupStep.Part, in path: String) -> SetupStep {
      SetupStep(subject: client.name, part: part, path: path)
    }
    // An entry that is there keeps its program and its data folder, and the hooks must reach the same folder.
    var hookCommand: ServerCommand? = server
    for path in client.serverFiles {
      let command = existingEntry(of: client, in: path, server).map(ServerCommand.init(entry:)) ?? server
      plan(client.entry(for: command ?? server), as: step(.server, in: path))
      if let command { hookCommand?.variables = command.variables } else { hookCommand = nil }
    }
    if options.hasHooks, let support = client.hooks {
      var hooks = step(.hooks, in: support.path)
      if hookCommand != nil || options.isRemoving {
        plan(Hooks(events: support.events, command: (hookCommand ?? server).hook), as: hooks)
      } else {
        hooks.action = .manual
        hooks.reason = "your own entry for Transit does not run `transit mcp` here, so hooks might not reach its tasks"
        steps.append(hooks)
      }
    }
    if let (path, rules) = client.rules(allowing: Self.allowedTools) {
      plan(rules, as: step(.rules, in: path), isOffer: !options.allows && !options.isRemoving)
    }
  }

  private mutating func plan(_ setting: any Setting, as draft: SetupStep, isOffer: Bool = false) {
    var step = draft
    step.snippet = options.isRemoving || step.part == .skill ? nil : setting.snippet
    do {
      let text = try text(of: step.path)
      let changed = try options.isRemoving ? setting.removed(from: text) : setting.added(to: text)
      if changed != text, !isOffer {
        guard !FileSystem.exists(step.path) || FileSystem.isWritable(step.path) else {
          throw FormatError("it is read-only")
        }
        let isUnused = changed == setting.emptyFile && !FileSystem.isLink(step.path)
        drafts.updateValue(isUnused ? nil : changed, forKey: step.path)
      }
      if changed != text { step.action = isOffer ? .offer : options.isRemoving ? .remove : .add }
    } catch {
      step.action = isOffer ? .offer : .manual
      step.reason = String(describing: error)
    }
    steps.append(step)
  }

  /// A file that cannot be read has no entry here. Its own step reports why.
  private func existingEntry(of client: any AgentClient, in path: String, _ server: ServerCommand) -> JSON? {
    try? client.entry(for: server).existing(in: text(of: path))
  }

  private func text(of path: String) throws -> String {
    if let draft = drafts[path] { return draft ?? "" }
    guard FileSystem.exists(path) || !FileSystem.isLink(path) else {
      throw FormatError("it is a link to a missing file")
    }
    guard let text = String(validating: try FileSystem.contents(of: path) ?? [], as: UTF8.self) else {
      throw FormatError("it is not UTF-8")
    }
    return text
  }
}
