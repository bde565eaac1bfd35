import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct SyncFaultTests {
  private let origin: Origin
  private let box: Sandbox

  init() throws {
    origin = try Origin()
    box = try Sandbox()
    try box.seed("Local")
  }

  private func expectSetupFails(_ url: String, because cause: String, with extra: [String: String] = [:]) throws {
    let result = try box.run(["sync", "setup", "--", url], with: extra)
    #expect(result.status == 3, "\(result.errors)")
    #expect(result.errors.contains(cause), "\(result.errors)")
    #expect(!result.errors.contains("s3cret"), "\(result.errors)")
    #expect(try box.workspace.settings.load().remote == nil)
    #expect(try box.tasks().map(\.number) == [1])
  }

  @Test func aBadRemoteIsNamedAndNotSaved() throws {
    try expectSetupFails(box.root + "/nowhere", because: "no git repository")
    try expectSetupFails("--upload-pack=touch owned", because: "starts with \"-\"")
    try expectSetupFails(origin.path, because: "needs the git program", with: ["PATH": "/nonexistent"])
    try origin.refusePushes()
    try expectSetupFails(
      origin.path, because: "read-only for you. Git said: [remote rejected] (pre-receive hook declined)")
  }

  @Test(arguments: [
    ("401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"x\"", "refused the credentials"),
    ("404 Not Found", "Check the address"),
  ])
  func refusalsAreToldApartFromBeingOffline(answer: String, cause: String) throws {
    let listener = try Listener()
    let response = Array("HTTP/1.1 \(answer)\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".utf8)
    try listener.serve { _ in
      response
    } while: {
      try expectSetupFails("http://me:s3cret@127.0.0.1:\(listener.port)/tasks.git", because: cause)
    }
  }

  @Test func syncRunsOverHTTPWithAPassword() throws {
    let listener = try Listener()
    let address = "127.0.0.1:\(listener.port)/tasks.git"
    try listener.serve {
      try origin.answer($0, credentials: "bWU6czNjcmV0")
    } while: {
      try expectSetupFails("http://me:wrong@" + address, because: "refused the credentials")
      try expectSetupFails("http://" + address, because: "refused the credentials")
      #expect(try box.transit("sync", "setup", "http://me:s3cret@" + address).contains("Joined http://***@" + address))

      // The other machine keeps the password where git does.
      let other = try Sandbox()
      try other.write(".gitconfig", "[credential]\nhelper = store\n")
      try other.write(".git-credentials", "http://me:s3cret@127.0.0.1:\(listener.port)\n")
      try other.transit("sync", "setup", "http://" + address)
      try other.seed("Remote")
      try converge(other, box)
      #expect(try box.tasks().map { "\($0.label) \($0.name)" } == ["T-1 Local", "T-2 Remote"])
    }
  }

  @Test func aHangingRemoteHoldsUpNeitherWritesNorTheirPipes() throws {
    let listener = try Listener()
    try box.workspace.settings.update { $0.remote = "git://127.0.0.1:\(listener.port)/tasks.git" }
    // `cat` ends only when every holder of the pipe has closed it, and the round is still hanging then.
    #expect(try box.shell("transit add Waiting 2>&1 | cat").text.hasPrefix("Added T-•"))
    #expect(try box.json("sync", "status")["state"] == "syncing")
    let screen = try Terminal.board(box)
    try screen.press("L")
    try screen.see("Waiting", in: "Planning")
    try screen.see("offline")
    #expect(try box.json("sync", "status")["problem"].string?.contains("did not answer") == true)
    withExtendedLifetime(listener) {}
  }

  @Test func syncSurvivesAGitDaemonThatStopsAndStarts() throws {
    let port = try Listener().port
    let url = "git://127.0.0.1:\(port)/tasks.git"
    func start() throws -> Server {
      let options = [
        "--listen=127.0.0.1", "--port=\(port)", "--reuseaddr", "--export-all", "--enable=receive-pack",
        "--base-path=\(origin.host.root)",
      ]
      let daemon = try Server(["git", "daemon"] + options, in: origin.host)
      try eventually("the daemon") { try box.shell("git ls-remote $1", url).status == 0 }
      return daemon
    }
    var daemon = try start()
    try box.transit("sync", "setup", url)
    let other = try origin.machine(url: url)
    daemon.stop()
    for (machine, name) in [(box, "Here"), (other, "There")] { try machine.seed(name) }
    #expect(try box.run(["sync"]).status == 3)
    #expect(try box.json("sync", "status")["state"] == "offline")
    daemon = try start()
    try converge(box, other)
    #expect(try other.tasks().map { "\($0.label) \($0.name)" } == ["T-1 Local", "T-2 Here", "T-3 There"])
    #expect(try box.tasks() == other.tasks())
    daemon.stop()
  }

  @Test func thePersonsGitSettingsAndOtherBranchesAreLeftAlone() throws {
    try origin.host.shell(
      "git init -q -b main w && cd w && git -c user.name=me -c user.email=me@localhost commit -q --allow-empty -m x && git push -q ../tasks.git main"
    ).succeeded()
    let main = try origin.git("rev-parse main")
    try box.shell("mkdir hooks; printf '#!/bin/sh\\nexit 1' > hooks/pre-push; chmod +x hooks/*; git init -q checkout")
      .succeeded()
    try box.write(
      ".gitconfig",
      "[core]\nhooksPath=\(box.root)/hooks\nautocrlf=true\n[commit]\ngpgsign=true\n[push]\ngpgsign=true\n[user]\nuseConfigOnly=true\n"
    )
    try box.transit(
      "sync", "setup", origin.path,
      with: ["GIT_DIR": box.root + "/checkout/.git", "GIT_INDEX_FILE": "/nonexistent/index"])
    #expect(try origin.machine().tasks() == box.tasks())
    #expect(try origin.git("rev-parse main") == main)
    #expect(try origin.git("for-each-ref --format='%(refname:short)'") == "main\ntransit")
    #expect(try box.shell("find checkout/.git/objects -type f").text.isEmpty)
  }

  @Test(arguments: [
    "find home/sync/repository.git/objects -type f -exec truncate -s 0 {} +", "rm -rf home/sync",
    "echo x > home/sync/state.json",
  ])
  func brokenSyncFilesHealThemselves(script: String) throws {
    try box.transit("sync", "setup", origin.path)
    try box.shell("chmod -R u+w home/sync; " + script).succeeded()
    try box.seed("After")
    try box.transit("sync")
    #expect(try origin.machine().tasks().map(\.number) == [1, 2])
  }
}
