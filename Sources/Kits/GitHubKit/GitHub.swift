import GitKit
import JSONKit
import SystemKit

/// Runs the gh program, which holds the user's login. Other modules use these typed methods, and never give gh an argument list.
///
///     let github = GitHub(in: checkout)
///     let address = try github.open(from: "retry", into: "main", of: github.repository(), title: "Retry", body: "")
package struct GitHub: Sendable {
  /// The variables that would point gh at another repository, or change what it prints.
  private static let removed: [String] = ["GH_REPO", "GH_FORCE_TTY", "GH_DEBUG", "DEBUG", "CLICOLOR_FORCE"]

  private let folder: String

  /// - Parameter folder: The checkout whose remotes tell gh the repository.
  package init(in folder: String = "/") { self.folder = folder }

  /// Returns the repository that gh would open a pull request in. For a fork, that is usually its upstream.
  package func repository() throws(GitHubError) -> GitHubRepository {
    let result = try output(["repo", "view", "--json", "url"])
    guard let repository = try Self.json(in: result)["url"].string.flatMap(GitHubRepository.init) else {
      throw .unreadable
    }
    return repository
  }

  /// Opens a pull request for a branch that has been pushed. If the branch has an open one already, it returns that.
  /// - Parameter head: The branch, or `OWNER:BRANCH` if it is in a fork.
  package func open(from head: String, into base: String, of repository: GitHubRepository, title: String, body: String)
    throws(GitHubError) -> PullRequestAddress
  {
    let options = ["--repo=" + repository.url, "--base=" + base, "--head=" + head, "--title=" + title]
    let result = try attempt(["pr", "create"] + options + ["--body-file", "-"], input: Array(body.utf8))
    guard result.status == 0 || result.errors.contains("already exists") else { throw GitHubError(result) }
    let words = (result.status == 0 ? result.text : result.errors).split(whereSeparator: \.isWhitespace)
    guard let address = words.last.flatMap({ PullRequestAddress(String($0)) }) else {
      throw result.status == 0 ? .unreadable : GitHubError(result)
    }
    return address
  }

  /// Merges a pull request now, provided that its head is `commit`. Unlike `gh pr merge`, this never turns on auto-merge.
  package func merge(_ status: PullRequestStatus, at commit: String, on host: String) throws(GitHubError) {
    let mutation = """
      mutation PullRequestMerge($input: MergePullRequestInput!) { mergePullRequest(input: $input) { pullRequest { state } } }
      """
    let input = [
      "input[pullRequestId]": status.id, "input[expectedHeadOid]": commit, "input[mergeMethod]": status.mergeMethod,
    ]
    let result = try send(mutation, input, to: host)
    guard result.status == 0 else { throw GitHubError(result) }
  }

  /// Returns the log of a job of GitHub Actions.
  package func log(ofJob job: Int, in repository: GitHubRepository) throws(GitHubError) -> String {
    let command = ["api", "--hostname", repository.host, "repos/\(repository.path)/actions/jobs/\(job)/logs"]
    // A newer gh prints a log with colours only with this option, which an older one does not know.
    let option = "--allow-escape-sequences"
    let result = try attempt(command)
    if result.status == 0 { return result.text }
    guard result.errors.contains(option) else { throw GitHubError(result) }
    return try output(command + [option]).text
  }

  func send(_ query: String, _ variables: [String: String], to host: String) throws(GitHubError) -> ChildProcess.Result
  {
    try attempt(
      ["api", "graphql", "--hostname", host, "-f", "query=" + query] + variables.flatMap { ["-f", "\($0)=\($1)"] })
  }

  static func json(in result: ChildProcess.Result) throws(GitHubError) -> JSON {
    do { return try JSON(parsing: result.output) } catch {
      throw result.status == 0 ? .unreadable : GitHubError(result)
    }
  }

  private func output(_ arguments: [String]) throws(GitHubError) -> ChildProcess.Result {
    let result = try attempt(arguments)
    guard result.status == 0 else { throw GitHubError(result) }
    return result
  }

  private func attempt(_ arguments: [String], input: [UInt8] = []) throws(GitHubError) -> ChildProcess.Result {
    guard Environment.program(named: "gh") != nil else { throw .notInstalled }
    var environment = GitEnvironment.inherited.filter { !Self.removed.contains($0.key) }
    for name in ["GH_PROMPT_DISABLED", "GH_NO_UPDATE_NOTIFIER", "NO_COLOR"] { environment[name] = "1" }
    do {
      return try ChildProcess(["gh"] + arguments, environment: environment, in: folder)
        .run(input: input, timeout: .seconds(60))
    } catch {
      throw .refused(error.description)
    }
  }
}
