import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// What real hosts say, and what real people have set.
struct HostTests {
  private static let gitLab: String = """
    remote:\u{20}
    remote: ========================================================================
    remote:\u{20}
    remote: ERROR: You are not allowed to push code to this project.
    remote:\u{20}
    remote: ========================================================================

    """

  private let origin: Origin
  private let box: Sandbox
  private let ssh: FakeSSH

  init() throws {
    origin = try Origin()
    box = try Sandbox()
    ssh = try FakeSSH(for: box)
    try box.seed("Local")
  }

  private func join() throws {
    try box.transit("sync", "setup", FakeSSH.address(of: origin))
    try box.seed("Waiting")
    try ssh.first("")
  }

  private func expectFailure(_ state: JSON = "error", naming reason: String, with extra: [String: String] = [:]) throws
  {
    let result = try box.run(["sync"], with: extra)
    #expect(result.status == 3)
    #expect(result.errors.contains(reason), "\(result.errors)")
    let status = try box.json("sync", "status")
    #expect(status["state"] == state)
    #expect(status["problem"].string?.contains(reason) == true)
  }

  @Test(arguments: [
    (gitLab, "You are not allowed to push code to this project."),
    (
      "error:\nerror: User: 2:me with Key: 7:desk is not authorized to write to me/tasks.\nerror:\n",
      "is not authorized to write"
    ),
    (
      "Received disconnect from 127.0.0.1 port 22:2: Too many authentication failures\nConnection closed\n",
      "Too many authentication"
    ),
    ("fatal: detected dubious ownership in repository at '/srv/tasks.git'\n", "dubious ownership"),
    ("Your account is over its plan.\n", "over its plan"),
  ])
  func aRefusalIsNamedInTheServersWords(said: String, reason: String) throws {
    try join()
    try ssh.refuse(saying: said)
    try expectFailure(naming: reason)
  }

  @Test func theStatusShowsTheLatestReasonInAProcessWithoutAnSSHAgent() throws {
    try join()
    try ssh.refuse(saying: "ssh: connect to host host port 22: Network is unreachable\n")
    try expectFailure("offline", naming: "Network is unreachable")
    try ssh.refuse(saying: "git@host: Permission denied (publickey).\n")
    try expectFailure("error", naming: "Permission denied")

    // Processes that have an agent still back off as after one round that was offline.
    let state = try JSON(parsing: box.bytes(of: box.home + "/sync/state.json"))
    #expect([state["failure"], state["failures"], state["agentless"]] == ["offline", 1, 1])

    try ssh.refuse(saying: "ssh: connect to host host port 22: Connection refused\n")
    try expectFailure("offline", naming: "Connection refused")
  }

  @Test func aConnectionThatEndsWithoutAWordIsOffline() throws {
    try join()
    try ssh.refuse(saying: "")
    try expectFailure("offline", naming: "Lost the connection")
  }

  @Test(arguments: [
    ("429 Too Many Requests", "is limiting requests"),
    ("401 Unauthorized\r\nWWW-Authenticate: Basic", "GIT_ASKPASS"),
  ])
  func aRateLimitAndAWaitingPromptAreRefusals(answer: String, reason: String) throws {
    let listener = try Listener()
    try box.workspace.settings.update { $0.remote = "http://127.0.0.1:\(listener.port)/tasks.git" }
    try box.shell("printf '#!/bin/sh\\nexec sleep 600' > ask; chmod +x ask").succeeded()
    try listener.serve { _ in
      Array("HTTP/1.1 \(answer)\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".utf8)
    } while: {
      try expectFailure(naming: reason, with: ["GIT_ASKPASS": box.root + "/ask"])
    }
  }

  @Test(arguments: [
    ("touch refs/heads/transit.lock", "transit.lock"),
    (
      "id=$(git rev-parse transit); git update-ref -d refs/heads/transit; git branch transit/x $id",
      "a branch under \"transit/\""
    ),
    (
      "mkdir hooks; printf '#!/bin/sh\\necho No space left on device; exit 1' > hooks/pre-receive; chmod +x hooks/*",
      "a disk is full"
    ),
  ])
  func whatLooksLikeARaceIsNamedAtOnce(script: String, reason: String) throws {
    try join()
    try origin.host.shell("cd tasks.git; " + script).succeeded()
    try expectFailure(naming: reason)
    #expect(try ssh.connections() <= 4)
  }

  @Test func noSettingFakesAPushAndCommitsAreThePersons() throws {
    try box.shell("git config --global push.recurseSubmodules only; git config --global user.email me@example.com")
      .succeeded()
    try join()
    try box.transit("sync")
    #expect(try origin.git("log -1 --format=%ce transit") == "me@example.com")
    #expect(try origin.machine().tasks() == box.tasks())
  }

  @Test(arguments: ["sha1", "sha256"], ["sha1", "sha256"]) func bothKindsOfRemoteWorkFromEitherKindOfRepository(
    theirs: String, ours: String
  ) throws {
    try origin.host.shell("rm -rf tasks.git; git init -q --bare --object-format=$1 tasks.git", theirs).succeeded()
    try box.shell(
      "git config --global init.defaultObjectFormat $1; git init -q --bare --object-format=$1 home/sync/repository.git",
      ours
    ).succeeded()
    try join()
    try box.transit("sync")
    #expect(try origin.machine().tasks().map(\.number) == [1, 2])
  }

  @Test func anIgnoredChildSignalDoesNoHarm() throws {
    try join()
    #expect(try box.shell("env --ignore-signal=CHLD transit sync").succeeded().text.contains("numbered 1 task"))
  }

  @Test func aLargeRemoteComesInWholeOrNotAtAll() throws {
    for index in 0..<4 { try box.seed("Long \(index)", description: String(repeating: "x", count: 700_000)) }
    try box.transit("sync", "setup", origin.path)
    #expect(try origin.machine().records() == box.records())

    try origin.tamper("truncate -s -9 $(find changes -type f | sort | tail -1)")
    let late = try Sandbox()
    #expect(try late.run(["sync", "setup", origin.path]).errors.contains("is damaged"))
    #expect(try late.bytes(of: late.journal).count < 100)
  }
}
