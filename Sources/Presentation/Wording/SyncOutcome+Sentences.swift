import TransitApplication
import TransitDomain

extension SyncControl.Outcome {
  /// What happened, for the user who asked for it.
  package var sentences: [String] {
    switch kind {
    case .synced: details(after: "Synced")
    case .joined(let remote): details(after: "Joined \(remote)")
    case .forgotRemote: ["No remote is set now. All tasks are still here."]
    case .noRemote: ["No remote is set, so there is nothing to sync. See `transit sync setup`."]
    }
  }

  private func details(after headline: String) -> [String] {
    let received = summary.pulled.counting("change")
    let numbered = summary.numbered == 0 ? "" : ", numbered " + summary.numbered.counting("task")
    var lines = ["\(headline): received \(received), sent \(summary.pushed)\(numbered)."]
    if !summary.renumbered.isEmpty {
      lines.append("These numbers were taken on the remote, and are replaced:")
      lines += summary.renumbered.map { "  " + $0.text }
    }
    for name in sharedProjectNames {
      lines.append(
        "Several projects are called \(name.quoted). Rename one in Settings, or by the id in `transit project list`.")
    }
    return lines
  }
}
