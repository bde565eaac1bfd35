import JSONKit
import SystemKit
import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The findings of `transit doctor`.
struct Doctor {
  private enum Verdict: String { case ok, warning, problem }

  private var findings: [(subject: String, verdict: Verdict, text: String)] = []

  init(workspace: Workspace, repairs: Bool, configurationProblem: (String) -> String?) {
    check("store") {
      guard repairs, let repair = try workspace.repair.repairStore() else {
        let count = try workspace.repair.verifyStore()
        return "\(workspace.places.journal) holds \(count.counting("change")), and none is damaged."
      }
      let copy = repair.copy.map { " The damaged file is kept as \($0)." } ?? ""
      return (["Repaired: saved \(repair.savedChanges.counting("change")).\(copy)"] + repair.notes).joined(
        separator: "\n")
    }
    // A store that cannot be read has just been named.
    if let ahead = try? workspace.tasks.stampedAhead(), let latest = ahead.map(\.stamp).max() {
      let names =
        ahead.prefix(5).map(\.task.fullLabel).joined(separator: ", ")
        + (ahead.count > 5 ? " and \(ahead.count - 5) more" : "")
      let text =
        "A machine whose clock was ahead changed \(names), at \(latest.text). Check the clocks of your machines. "
        + "Until then, if two machines edit one of these tasks before they sync, the earlier edit may win."
      findings.append(("clock", .warning, text))
    }
    check("settings") {
      let copy = repairs ? try workspace.repair.repairSettings() : nil
      _ = try workspace.settings.load()
      return copy.map {
        "Repaired: all settings but the remote are back to their defaults. The damaged file is kept as \($0)."
      }
        ?? "The settings can be read."
    }
    check("terminal", otherwise: .warning) {
      let terminal = try TerminalType()
      let standIn =
        terminal.entry == terminal.name ? "" : " is not in this machine's terminfo, so Transit uses \(terminal.entry)"
      return "TERM=\(terminal.name)\(standIn), with \(terminal.colors) colours."
    }
    if Environment.localeIsUTF8, CharacterWidth.isAvailable {
      findings.append(("locale", .ok, "UTF-8."))
    } else {
      findings.append(("locale", .warning, "The locale is not UTF-8, so the board uses ASCII only. Try LANG=C.UTF-8."))
    }
    if let problem = configurationProblem(workspace.places.configurationFile) {
      findings.append(("config", .warning, "\(problem) The file is \(workspace.places.configurationFile)."))
    }
    do {
      if let problem = try workspace.notifier.problem() { throw problem }
    } catch {
      findings.append(("notify", .warning, TransitError(error).message))
    }
    let status = try? workspace.sync.status()
    check("git", otherwise: status?.remote == nil ? .warning : .problem) {
      try workspace.repair.gitVersion().asSentence
    }
    do {
      findings += try StartTool.installed().map { ($0.name, $0.isNewEnough ? .ok : .warning, $0.sentence) }
    } catch {
      findings.append(("agents", .warning, TransitError(error).message))
    }
    // A store that cannot be read has been named above.
    for (isReady, sentence) in (try? workspace.pullRequests.checkProjects()) ?? [] {
      findings.append(("gh", isReady ? .ok : .problem, sentence))
    }
    guard let status else { return }
    check("remote") {
      guard let remote = status.remote else { return "No remote is set, so your tasks stay on this machine." }
      guard status.phase != .off else { return "Sync is off, so \(remote) was not contacted." }
      let count = try workspace.repair.verifyRemote()
      if status.phase == .error, let problem = status.problem {
        throw TransitError.syncFailed(.lastRoundFailed(savedMessage: problem))
      }
      return "\(remote) holds \(count.counting("change")), and none is damaged."
    }
  }

  /// Warnings do not count.
  var isHealthy: Bool { !findings.contains { $0.verdict == .problem } }

  var json: JSON {
    let checks = findings.map {
      JSON.object(["check": .string($0.subject), "result": .string($0.verdict.rawValue), "detail": .string($0.text)])
    }
    return ["healthy": .bool(isHealthy), "checks": .array(checks)]
  }

  func lines(_ console: Console) -> [Line] {
    let palette = console.palette
    return findings.flatMap { finding in
      let style =
        switch finding.verdict {
        case .ok: palette.success
        case .warning: palette.warning
        case .problem: palette.danger
        }
      return palette.entry(finding.subject, finding.text, indent: 10, width: console.layoutWidth - 9).enumerated().map {
        row, line in
        Line(row == 0 ? finding.verdict.rawValue : "", style).padded(to: 9) + line
      }
    }
  }

  private mutating func check(_ subject: String, otherwise verdict: Verdict = .problem, _ body: () throws -> String) {
    do { findings.append((subject, .ok, try body())) } catch {
      findings.append((subject, verdict, TransitError(error).shellHint))
    }
  }
}
