import SystemKit
import TransitCore

/// The git checkout that the process runs in.
package enum Checkout {
  /// The project whose repository is one of the checkout's remotes, `origin` first.
  package static func project(among projects: [Project]) -> Project? {
    guard projects.contains(where: { $0.repository != nil }),
      let result = try? ChildProcess(["git", "config", "--get-regexp", #"^remote\..*\.url$"#]).run(timeout: .seconds(2))
    else { return nil }
    let remotes = result.text.split(separator: "\n").map { $0.split(separator: " ", maxSplits: 1) }.filter {
      $0.count == 2
    }
    for remote in remotes.filter({ $0[0] == "remote.origin.url" }) + remotes {
      if let project = projects.first(where: { $0.hasRepository(String(remote[1])) }) { return project }
    }
    return nil
  }
}
