import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Run by `make test-install`, which builds the packages first. Nothing here touches the system's own folders.
struct InstallTests {
  private let box: Sandbox
  private let dist: String

  init() throws {
    box = try Sandbox()
    dist = try #require(Environment["TRANSIT_DIST"], "Run these tests with `make test-install`.")
  }

  /// Uses the Transit under `prefix`, with only the system's basic folders on the path.
  private func expectWorkingTransit(under prefix: String) throws {
    let path = ["PATH": "\(prefix)/bin:\(box.root)/tools"]
    try box.shell("mkdir tools; ln -s $(command -v git env bash) tools/").succeeded()
    let script =
      "! command -v swift && transit project add Orbit -d Phases && transit add Installed"
    try box.shell(script, with: path).succeeded()
    #expect(try box.shell("ldd $1", prefix + "/bin/transit").errors.contains("not a dynamic executable"))
    // With no variable to tell it, the name comes from the system's file of accounts.
    let comment = try box.shell("env -u LOGNAME $1 comment 1 Hi --json", prefix + "/bin/transit").json
    #expect(try comment["authorName"].string == box.shell("id -un").text.trimmed)
    #expect(try box.shell("cat $1/share/doc/transit/notices", prefix).text.contains("GNU C Library"))
    let screen = try Terminal(box, "PATH=\(path["PATH"] ?? "") exec transit")
    try screen.see("Installed", "q quit", "┏")
    #expect(try box.shell("MANPATH=\(prefix)/share/man man transit").succeeded().text.contains("transit sync setup"))
    let completions = try box.shell("find \(prefix)/share -type f | grep -E '/(transit|_transit|transit.fish)$'").text
    #expect(completions.split(separator: "\n").count == 3)
  }

  @Test func theDebInstallsAndRuns() throws {
    let depends = try box.shell("dpkg-deb --field $1/*.deb Depends", dist).succeeded().text
    for package in ["ncurses-base", "git"] { #expect(depends.contains(package)) }
    // A private root with a copy of the system's package list, so that dpkg checks the dependencies for real.
    let script = """
      mkdir -p root/var/lib/dpkg/{updates,info} && cp /var/lib/dpkg/status root/var/lib/dpkg/ && echo 1 > root/var/lib/dpkg/info/format
      PATH=$PATH:/usr/sbin:/sbin dpkg --root=root --force-not-root --no-triggers --log=/dev/null -i $1/*.deb
      """
    try box.shell(script, dist).succeeded()
    try expectWorkingTransit(under: box.root + "/root/usr")
    let (page, reader) = (try Tutorial("tutorial"), try Sandbox())
    try page.follow(on: Terminal(reader, page.command(in: reader, path: box.root + "/root/usr/bin:/usr/bin:/bin")))
    #expect(try reader.text(of: "transit-tutorial/greeter/hello.txt") == "Hello\nHello\n")
  }

  @Test func theTarballUnpacksAndRuns() throws {
    try box.shell("mkdir local && tar -xzf $1/*.tar.gz -C local --strip-components=1", dist).succeeded()
    try expectWorkingTransit(under: box.root + "/local")
  }

  @Test func aFreshCloneRunsInstallsAndUninstalls() throws {
    try box.shell(#"git -c safe.directory='*' clone -q "file://$1" clone"#, Sandbox.repository).succeeded()
    try box.shell(#"cp -r "$1/Tests/Fixtures/release-1.2.0/store" home"#, Sandbox.repository).succeeded()
    let screen = try Terminal(box, "make -C clone run install DESTDIR=$PWD/stage PREFIX=/opt/t; echo $? > status")
    try eventually("the build", limit: .seconds(1200)) {
      try screen.screen().contains("q quit") || screen.fact("pane_dead") == "1"
    }
    try screen.see("Follow-up", "q quit")
    try screen.press("q")
    try eventually("the optimised build", limit: .seconds(1800)) { try screen.fact("pane_dead") == "1" }
    #expect(try screen.exitStatus() == 0)
    // Settings that were written from the first build name its program, so the second must leave that.
    #expect(try box.shell("clone/.build/debug/transit --version").succeeded().text.contains(transitVersion))
    try box.shell("mv clone/Makefile . && rm -rf clone home").succeeded()
    try expectWorkingTransit(under: box.root + "/stage/opt/t")
    #expect(
      try box.shell("make -s uninstall DESTDIR=$PWD/stage PREFIX=/opt/t && find stage -type f").succeeded().text.isEmpty
    )
  }
}
