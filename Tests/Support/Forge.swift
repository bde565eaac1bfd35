import JSONKit
import SystemKit
import TransitDomain

/// A stand-in for GitHub that the real gh talks to over a Unix socket. Its code is in real bare repositories, such as
/// `me/orbit`, whose main branch takes no push.
package final class Forge: Sendable {
  package struct PullRequest: Sendable {
    package let repository: String
    package let headRepository: String
    package let branch: String
    package let title: String
    package let body: String
    package var base: String
    package var state: String = "OPEN"
    /// The head at the moment when it was closed or merged, and the commit of the merge.
    package var lastHead: String?
    package var mergeCommit: String?
    /// Members of GitHub's answer that replace the usual ones.
    package var fields: JSONObject = [:]
    /// The head that the latest answer has named.
    var reportedHead: String?
  }

  package struct State: Sendable {
    /// The first has the number 1.
    package var pullRequests: [PullRequest] = []
    /// The checks of each commit, and those of a commit that is not listed.
    package var checks: [String: [JSON]] = [:]
    package var usualChecks: [JSON] = [Forge.check("test", nil)]
    package var log: String = ""
    package var allowsSquash: Bool = true
    package var pointsLeft: Int = 4999
    /// The status and the body with which every request is answered.
    package var outage: (status: Int, body: JSON)?
    package var missingRepositories: Set<String> = []
    /// Runs once, before or after the next request of that name is carried out.
    package var before: [String: @Sendable () throws -> Void] = [:]
    package var after: [String: @Sendable () throws -> Void] = [:]
    /// The name of each request, with its time and its query.
    package var requests: [(name: String, date: Timestamp, query: String)] = []
    /// What a client has done that none should, and what has gone wrong in the stand-in.
    package var faults: [String] = []
  }

  package let state: Shared<State> = Shared(State())
  package let host: Sandbox
  private let listener: Listener

  package init() throws {
    host = try Sandbox()
    listener = try Listener(path: host.root + "/socket")
    try host.write(".gitconfig", Self.identity)
    try host.write("ssh", "eval \"set -- $2\"; exec git \"${1#git-}\" \"\(host.root)/$2\"\n")
    try addRepository("me/orbit")
    try BackgroundThread.start { [weak self] in
      while let forge = self {
        do { try forge.listener.answerOne(forge.respond) } catch { forge.state.update { $0.faults.append("\(error)") } }
      }
    }
  }

  private static let identity: String = "[user]\nname = me\nemail = me@localhost\n[init]\ndefaultBranch = main\n"

  package static func check(_ name: String, _ conclusion: String?, id: Int = 1) -> JSON {
    ["__typename": "CheckRun", "name": .string(name), "conclusion": JSON(conclusion), "databaseId": .int(id)]
  }

  package static func comment(_ id: String, _ text: String, _ more: JSONObject = [:]) -> JSON {
    .object(more + ["id": .string(id), "body": .string(text), "author": ["__typename": "User", "login": "reviewer"]])
  }

  package func addRepository(_ name: String, forking other: String? = nil) throws {
    let start = "git init -q start; cd start; put base; cd ..; git clone -q --bare start \(name).git; rm -rf start"
    try host.inFolder(".", other.map { "git clone -q --bare \($0).git \(name).git" } ?? start)
    let refusal = "echo 'error: GH006: Protected branch update failed for refs/heads/main.'; exit 1"
    try host.installHook("pre-receive", "grep -q refs/heads/main || exit 0\n" + refusal, in: name + ".git/hooks")
  }

  /// Gives a machine gh's settings, a way to the repositories, and a clone of `me/orbit` in `orbit`.
  package func connect(_ box: Sandbox) throws {
    try FileSystem.makeDirectory(box.root + "/.config/gh")
    try box.write(
      ".config/gh/config.yml", "version: \"1\"\nhttp_unix_socket: \(host.root)/socket\ntelemetry: disabled\n")
    try box.write(
      ".config/gh/hosts.yml",
      "github.localhost:\n  oauth_token: test\n  user: me\n  users:\n    me:\n      oauth_token: test\n")
    try box.write(".gitconfig", Self.identity + "[ssh]\nvariant = simple\n[core]\nsshCommand = sh \(host.root)/ssh\n")
    try box.inFolder(".", "git clone -q git@github.localhost:me/orbit.git; transit project link orbit")
  }

  @discardableResult
  package func git(_ command: String, in repository: String = "me/orbit") throws -> String {
    try host.inFolder(repository + ".git", "git " + command)
  }

  /// Has someone else change a branch: `script` runs in a clone, and the result is pushed past any protection.
  package func change(_ branch: String, _ script: String) throws {
    try host.inFolder(
      ".",
      """
      copy=$(mktemp -d); git clone -q -b \(branch) me/orbit.git $copy; (cd $copy; \(script))
      git -C me/orbit.git fetch -q $copy +\(branch):\(branch)
      """)
  }

  /// One that does not exist has no state, so that a test fails and does not crash.
  package subscript(number: Int) -> PullRequest {
    state.value.pullRequests.dropFirst(number - 1).first
      ?? PullRequest(repository: "", headRepository: "", branch: "", title: "", body: "", base: "", state: "")
  }

  package func update(_ number: Int, _ change: (inout PullRequest) -> Void) {
    state.update { if number <= $0.pullRequests.count { change(&$0.pullRequests[number - 1]) } }
  }

  package func head(of number: Int) throws -> String {
    try self[number].lastHead ?? git("rev-parse refs/heads/" + self[number].branch, in: self[number].headRepository)
  }

  /// Has CI report on the head of a pull request.
  package func report(on number: Int, _ checks: JSON...) throws {
    let head = try head(of: number)
    state.update { $0.checks[head] = checks }
  }

  /// Merges a pull request, as its button does.
  package func merge(_ number: Int, squashing: Bool = true) throws {
    let (pull, head) = (self[number], try head(of: number))
    let tree = try required(mergedTree(of: number), "a merge without conflicts")
    let parents = "-p \(pull.base)" + (squashing ? "" : " -p " + head)
    let commit = try git("commit-tree \(tree) \(parents) -m 'Pull request \(number)'", in: pull.repository)
    try git("update-ref refs/heads/\(pull.base) \(commit)", in: pull.repository)
    update(number) { ($0.state, $0.lastHead, $0.mergeCommit) = ("MERGED", head, commit) }
  }

  package func count(of request: String) -> Int { state.value.requests.count { $0.name == request } }

  /// Returns nil if the pull request conflicts.
  func mergedTree(of number: Int) throws -> String? {
    let (pull, head) = (self[number], try head(of: number))
    if pull.headRepository != pull.repository {
      try git("fetch -q \(host.root)/\(pull.headRepository).git \(head)", in: pull.repository)
    }
    let result = try host.shell("git -C \(pull.repository).git merge-tree --write-tree \(pull.base) \(head)")
    return result.status == 0 ? result.text.trimmed : nil
  }
}
