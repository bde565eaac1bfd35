import SystemKit
import TransitDomain
import TransitSync

/// A bare git repository for machines to share.
package final class Origin: Sendable {
  package let host: Sandbox

  package init() throws {
    host = try Sandbox()
    try host.shell("git init -q --bare --template= tasks.git").succeeded()
  }

  package var path: String { host.root + "/tasks.git" }

  /// A new machine that has joined.
  package func machine(now: @escaping @Sendable () -> Timestamp = Timestamp.current, url: String? = nil) throws
    -> Sandbox
  {
    let sandbox = try Sandbox(now: now)
    try sandbox.transit("sync", "setup", url ?? path)
    return sandbox
  }

  package func takeAway() throws { try FileSystem.move(path, to: path + ".away") }
  package func bringBack() throws { try FileSystem.move(path + ".away", to: path) }

  package func refusePushes() throws {
    try host.shell(
      "mkdir tasks.git/hooks; printf '#!/bin/sh\\nexit 1' > tasks.git/hooks/pre-receive; chmod +x tasks.git/hooks/*"
    ).succeeded()
  }

  @discardableResult
  package func git(_ command: String) throws -> String {
    try host.shell("git -C tasks.git " + command).succeeded().text.trimmed
  }

  /// Changes the branch by hand, as a person might: `script` runs in a checkout, and the result is pushed.
  package func tamper(_ script: String) throws {
    let commit = "git add -A && git -c user.name=me -c user.email=me@localhost commit -qm edit && git push -q"
    try host.shell("rm -rf copy && git clone -q -b transit tasks.git copy && cd copy && \(script) && \(commit)")
      .succeeded()
  }
}

/// Syncs each machine twice over, which is enough for all to hold the same.
package func converge(_ machines: Sandbox...) throws {
  for machine in machines + machines { try machine.transit("sync") }
}
