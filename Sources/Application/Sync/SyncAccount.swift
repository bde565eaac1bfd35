import TransitDomain
import TransitSync

/// What a round or a change of the remote did, for the person who asked for it.
package struct SyncAccount: Sendable {
  package let summary: SyncRound.Summary
  package let sentences: [String]

  /// For when there was no round.
  package init(_ sentence: String) {
    summary = SyncRound.Summary()
    sentences = [sentence]
  }

  fileprivate init(_ summary: SyncRound.Summary, as headline: String, projects: [Project]) {
    self.summary = summary
    let received = summary.pulled.counting("change")
    var lines = [
      "\(headline): received \(received), sent \(summary.pushed), numbered \(summary.numbered.counting("task"))."
    ]
    if !summary.renumbered.isEmpty {
      lines.append("These numbers were taken on the remote, and are replaced:")
      lines += summary.renumbered.map { "  " + $0.text }
    }
    for project in projects where projects.named(project.name).dropFirst().first == project {
      lines.append(
        "Several projects are called \(project.name.quoted). Rename one in Settings, or by the id in `transit project list`."
      )
    }
    sentences = lines
  }
}

extension Workspace {
  package func syncNow() throws(TransitError) -> SyncAccount { try account(of: sync.syncNow(), as: "Synced") }

  package func join(_ url: String) throws(TransitError) -> SyncAccount {
    let summary = try sync.setUp(url)
    return try account(of: summary, as: "Joined \(sync.status().remote ?? "the remote")")
  }

  package func forgetRemote() throws(TransitError) -> SyncAccount {
    try sync.forgetRemote()
    return SyncAccount("No remote is set now. All tasks are still here.")
  }

  private func account(of summary: SyncRound.Summary, as headline: String) throws(TransitError) -> SyncAccount {
    SyncAccount(summary, as: headline, projects: summary.pulled > 0 ? try projects.active() : [])
  }
}
