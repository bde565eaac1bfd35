import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Crosses repository layouts, contents and settings, and compares each merge with plain git's.
///
/// Set `LAYOUT_SEEDS` to the number of cases to try, and `LAYOUT_FIRST_SEED` to start at one that has failed.
struct MergeLayoutTests {
  private static let seedCount: Int = Environment["LAYOUT_SEEDS"].flatMap { Int($0) } ?? 7
  private static let firstSeed: Int = Environment["LAYOUT_FIRST_SEED"].flatMap { Int($0) } ?? 1

  @Test func aMergeEqualsGitsOwnAndLosesNothing() throws {
    let failures = try together(2) { lane in
      stride(from: Self.firstSeed + lane, to: Self.firstSeed + Self.seedCount, by: 2).compactMap { seed -> String? in
        let example = LayoutExample(seed: seed)
        do { try example.play() } catch { return "Seed \(seed), \(example): \(error)" }
        return nil
      }
    }
    #expect(failures.joined().isEmpty, "\(failures.joined().joined(separator: "\n"))")
  }
}

struct LayoutExample {
  enum Layout: CaseIterable { case ordinary, bare, submodule, separateGitFolder, partial, sparse, fork }
  enum Content: CaseIterable { case submodule, lfs, driver, hooks, ignoredFiles, uncommittedFiles }

  let layout: Layout
  let contents: [Content]
  let squashes: Bool
  let pushes: Bool
  let checks: Bool
  let isOnBase: Bool

  init(seed: Int) {
    var dice = Dice(seed: seed)
    layout = Layout.allCases[seed % Layout.allCases.count]
    contents = Content.allCases.filter { _ in dice.chance(55) }
    (squashes, pushes, checks, isOnBase) = (dice.chance(50), dice.chance(50), dice.chance(50), dice.chance(75))
  }

  private var checkout: String { layout == .submodule ? "outer/orbit" : "orbit" }
  private var remote: String { layout == .fork ? "fork.git" : "origin.git" }

  func play() throws {
    let box = try Sandbox()
    try box.seed("Task")
    try box.inFolder(".", [upstream, clone].joined(separator: "\n"))
    let worktree = try box.workspace.worktrees.make(
      for: box.task(1).summary, in: box.root + "/" + linked, at: "main", branch: "task"
    ).path
    let check =
      checks
      ? "check: 'test -f far/old && test -f far/new && test -f near/one\(script(.submodule, " && test -f lib/lib"))',"
      : ""
    // With a check, the handoff would be checked before `far/new` exists.
    try box.configureOrbit("merge: \(squashes ? "squash" : "merge"), push: \(pushes)")
    try box.work(on: 1, in: worktree, work)
    try box.awaitBackgroundWork()
    try box.configureOrbit("\(check) merge: \(squashes ? "squash" : "merge"), push: \(pushes)")
    try box.inFolder(".", meanwhile)
    let expected = try box.inFolder(".", "cd \(worktree); \(plainMerge)")
    let before = try Inventory(of: box, checkout: checkout, remote: remote)
    try box.transit("diff", "1")
    let said = try box.transit("merge", "1")
    let after = try Inventory(of: box, checkout: checkout, remote: remote)
    let merged = try box.inFolder(pushes ? remote : checkout, "git rev-parse main^{tree}")
    try require(merged == expected, "The tree is not git's: \(said)")
    try require(after.status == before.status, "The checkout's files are not its branch's: \(after.status)")
    try require(before.texts.isSubset(of: after.texts), "Files are lost: \(before.texts.subtracting(after.texts))")
    let squashed = squashes ? ["Work"] : []
    let lost = before.commits.subtracting(after.commits).subtracting(squashed)
    try require(lost.isEmpty, "Commits are lost: \(lost)")
    let gained = after.published.subtracting(before.published).subtracting(["T-1: Task", "Merge T-1: Task"])
    try require(gained.isEmpty && (pushes || after.published == before.published), "The remote has gained \(gained)")
    try require(!after.published.contains("Write private"), "A private commit was published")
    try require(!FileSystem.exists(worktree), "The worktree is left: \(said)")
    try require(box.inFolder(".", "ls home/temporary; find . -name node_modules") == "", "Something is left")
    try require(box.text(of: "hook-log").contains("commit-msg") == contents.contains(.hooks), "The hooks have not run")
  }

  private func require(_ condition: Bool, _ failure: @autoclosure () throws -> String) throws {
    if !condition { throw TestFailure(try failure()) }
  }

  private func script(_ content: Content, _ text: String) -> String { contents.contains(content) ? text : "" }

  /// The folder that the project is linked to. In a bare layout, `orbit` is only a worktree.
  private var linked: String { layout == .bare ? "orbit.git" : checkout }

  private var upstream: String {
    """
    git config --global user.name me; git config --global user.email me@localhost; git config --global init.defaultBranch main
    git config --global protocol.file.allow always; git config --global merge.own.driver 'sort -u -o %A %A %B'
    \(script(.lfs, "git lfs install --skip-repo > /dev/null"))
    git init -q --bare origin.git; git -C origin.git config uploadpack.allowFilter true
    git init -q them; cd them; git remote add origin "file://$HOME/origin.git"; mkdir near far
    put near/base "$(seq 9)"; put far/old; put .gitignore "$(printf '*.local\\nnode_modules\\n')"
    put .gitattributes "$(printf '\(script(.driver, #"list merge=own\n"#))\(script(.lfs, #"*.bin filter=lfs -text\n"#))#')"
    put near/list; put near/old.bin
    \(script(.submodule, "git init -q ../lib; (cd ../lib; put lib); git submodule -q add ../lib; git commit -qm 'Add lib'"))
    git push -qu origin main; cd ..
    """
  }

  private var clone: String {
    let url = #""file://$HOME/origin.git""#
    let making =
      switch layout {
      case .ordinary: "git clone -q \(url) orbit"
      case .bare:
        "git init -q --bare orbit.git; cd orbit.git; git remote add origin \(url); git fetch -q; git worktree add -qb main ../orbit origin/main; cd .."
      case .submodule: "git init -q outer; git -C outer submodule -q add \(url) orbit"
      case .separateGitFolder: "git clone -q --separate-git-dir apart.git \(url) orbit"
      case .partial: "git clone -q --filter=blob:none \(url) orbit"
      case .sparse:
        "git clone -q \(url) orbit; git -C orbit sparse-checkout init --cone; git -C orbit sparse-checkout set near"
      case .fork:
        #"cp -r origin.git fork.git; git clone -q \#(url) orbit; cd orbit; git remote add fork "file://$HOME/fork.git"; git config remote.pushDefault fork; git fetch -q fork; cd .."#
      }
    let hook = #"printf '#!/bin/sh\necho commit-msg >> ~/hook-log' > "$hooks/commit-msg"; chmod +x "$hooks/commit-msg""#
    return """
      \(making); cd \(checkout); git submodule -q update --init; transit project edit Orbit --repo .
      hooks=$(git rev-parse --git-path hooks); \(script(.hooks, hook))
      """
  }

  private var work: String {
    """
    echo 'kept: one' > near/one; sed -i 1s/1/agent/ near/base; \(script(.driver, "echo agent > near/list;")) \(script(.lfs, "echo 'kept: large' > near/new.bin"))
    \(script(.submodule, "git submodule -q update --init; cd lib; put fix; git push -q origin HEAD:refs/heads/fix; echo 'kept: in a submodule' > draft.tmp; echo '*.tmp' >> $(git rev-parse --git-path info/exclude); cd .."))
    git add .; git commit -qnm Work
    \(script(.uncommittedFiles, "echo 'kept: draft' > near/draft; echo 'kept: large draft' > near/draft.bin"))
    \(script(.ignoredFiles, "echo 'kept: notes' > notes.local; mkdir node_modules; touch node_modules/a; git init -q fork.local; (cd fork.local; put patch)"))
    """
  }

  /// A colleague pushes, and the user has work of their own.
  private var meanwhile: String {
    """
    cd them; sed -i 9s/9/colleague/ near/base; \(script(.driver, "echo colleague > near/list;")) git add .; put far/new
    git push -q "file://$HOME/\(remote)" main; cd ../\(checkout)
    \(pushes ? "" : "git pull -q --no-rebase \(layout == .fork ? "fork" : "origin") main")
    \(isOnBase && pushes ? "" : isOnBase ? "put private" : "git checkout -qb mine; put private")
    echo 'kept: mine' > near/mine; rm -f ~/hook-log
    """
  }

  /// Prints the tree that plain git makes of the agent's files and the base branch, in a clone of its own.
  private var plainMerge: String {
    """
    export GIT_LFS_SKIP_SMUDGE=1; index=$HOME/index; cp "$(git rev-parse --git-path index)" $index
    GIT_INDEX_FILE=$index git add near; work=$(git commit-tree -p HEAD -m All $(GIT_INDEX_FILE=$index git write-tree))
    git clone -q "$HOME/them" ~/plain; git push -q --no-verify ~/plain $work:refs/heads/work \(pushes ? "" : "main:refs/heads/local")
    cd ~/plain; git checkout -q \(pushes ? "main" : "local"); git merge -q --no-edit work > /dev/null; git rev-parse HEAD^{tree}; rm -rf ~/plain
    """
  }
}

/// All that a machine holds, wherever it is.
private struct Inventory {
  /// The lines that start with `kept:` in any file, including those of the base branches.
  let texts: Set<String>
  /// The subjects of the commits that some reference holds.
  let commits: Set<String>
  let published: Set<String>
  let status: String

  init(of box: Sandbox, checkout: String, remote: String) throws {
    let repositories = #"find . -name HEAD -type f -not -path '*/logs/*' -not -path '*/refs/*' | xargs -n1 dirname"#
    func inEach(_ command: String) throws -> [String] {
      try box.shell("for folder in $(\(repositories)); do git --git-dir=$folder --work-tree=. \(command); done").text
        .lines
    }
    texts = Set(try box.shell("grep -rIh '^kept:' .").text.lines + inEach("grep -h ^kept: main --"))
    commits = Set(try inEach("log --all --format=%s"))
    published = Set(
      try box.inFolder(".", "for remote in origin.git \(remote); do git -C $remote log --all --format=%s; done").lines)
    status = try box.inFolder(checkout, "git branch --show-current; git status --short --ignore-submodules")
  }
}
