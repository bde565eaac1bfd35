import TestSupport
import Testing
import TransitDomain

/// Run by `make test-ssh`. The host `desk` is a real sshd, started for each connection over a pipe, with no port.
struct SSHTests {
  private let desk: Sandbox
  /// Puts first on the path an `ssh` that knows only `desk`.
  private let client: [String: String]

  init() throws {
    desk = try Sandbox()
    let setup = """
      ssh-keygen -q -t ed25519 -N '' -f host && ssh-keygen -q -t ed25519 -N '' -f key && cp key.pub allowed && mkdir tools
      [ "$(id -u)" != 0 ] || mkdir -p /run/sshd
      printf '%s\\n' "HostKey $PWD/host" "AuthorizedKeysFile $PWD/allowed" 'StrictModes no' 'UsePAM no' \\
        "ForceCommand env PATH='$PATH' TRANSIT_HOME=$TRANSIT_HOME sh -c \\"\\$SSH_ORIGINAL_COMMAND\\"" > sshd_config
      printf '%s\\n' 'Host desk' "ProxyCommand /usr/sbin/sshd -i -E $PWD/log -f $PWD/sshd_config" "IdentityFile $PWD/key" \\
        "UserKnownHostsFile $PWD/known" 'StrictHostKeyChecking no' > ssh_config
      printf '#!/bin/sh\\nexec /usr/bin/ssh -F %s "$@"\\n' "$PWD/ssh_config" > tools/ssh && chmod +x tools/ssh
      """
    try desk.shell(setup).succeeded()
    client = ["PATH": "\(desk.root)/tools:\(desk.environment["PATH"] ?? "")"]
  }

  @Test func anAgentOnAnotherMachineReachesTheServer() throws {
    try desk.seed("Task")
    try Sandbox().commentThroughClient(of: "Give it to an agent on another machine", with: client)
    #expect(try desk.task(1).comments.map(\.text) == ["Hi"])
  }

  @Test func theBoardOpensOverSSH() throws {
    try desk.seed("Far away")
    let path = try #require(client["PATH"]).asShellArgument
    let terminal = try Terminal(Sandbox(), "PATH=\(path); " + Manual.recipe("Work on a Linux machine over ssh"))
    try terminal.see("Far away", "q quit")
  }

  @Test func syncRunsOverOneSSHLoginAndNamesARefusedKey() throws {
    let origin = try Origin()
    let laptop = try Sandbox()
    try laptop.seed("First")
    try laptop.transit("sync", "setup", "desk:" + origin.path, with: client)
    try laptop.seed("Second")

    try laptop.transit("sync", with: client)
    #expect(try desk.text(of: "log").lines.count { $0.hasPrefix("Accepted publickey") } == 1)
    try laptop.transit("sync", "off", with: client)
    try laptop.workspace.sync.setEnabled(true)
    // The server now falls back to asking for a password, which must neither prompt nor hang.
    try desk.write("allowed", "")
    let refused = try laptop.run(["sync"], with: client)
    #expect(refused.status == 3, "\(refused.errors)")
    #expect(refused.errors.contains("refused the credentials"), "\(refused.errors)")

    try desk.shell("cp key.pub allowed").succeeded()
    try laptop.transit("sync", with: client)
    #expect(try origin.machine().tasks().map { "\($0.label) \($0.name)" } == ["T-1 First", "T-2 Second"])
    try laptop.transit("sync", "off", with: client)
  }

  @Test func thePersonsOwnChoiceAboutSharingLoginsStands() throws {
    let origin = try Origin()
    let laptop = try Sandbox()
    try laptop.shell("mkdir .ssh; echo 'ControlMaster no' > .ssh/config").succeeded()
    try laptop.transit("sync", "setup", "desk:" + origin.path, with: client)
    #expect(try desk.text(of: "log").lines.count { $0.hasPrefix("Accepted publickey") } == 3)
  }
}
