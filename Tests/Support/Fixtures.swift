import SystemKit

extension Sandbox {
  /// The path of a folder in `Tests/Fixtures`.
  package static func fixture(_ name: String) -> String { "\(repository)/Tests/Fixtures/\(name)" }

  /// Makes a machine with a copy of a fixture's store.
  package convenience init(fixture name: String) throws {
    try self.init()
    try shell(#"cp -r "$1/store" home"#, Self.fixture(name)).succeeded()
  }
}

extension Origin {
  /// Makes a repository with a copy of a fixture's remote.
  package convenience init(fixture name: String) throws {
    try self.init()
    let git = #"git --git-dir=$PWD/tasks.git --work-tree="$1/remote" -c user.name=me -c user.email=me@localhost"#
    try host.shell(
      "\(git) symbolic-ref HEAD refs/heads/transit && \(git) add -A && \(git) commit -qm fixture", Sandbox.fixture(name)
    ).succeeded()
  }
}
