import TestSupport
import Testing

struct ProjectSettingsTests {
  @Test(arguments: [
    ("Orbit: {chek: make}", #"line 2: There is no setting "chek". Did you mean "check"?"#),
    ("Orbit: {merge: rebase}", "must be merge, squash, pr, off, or {run: COMMAND}"),
    ("Orbit: {check: [make]}", #""check" must be text"#),
    ("Orbit: {check-timeout: soon}", "a number of seconds"),
    ("Orbit: {push: maybe}", "true or false"),
    ("Orbt: {check: make}", #"no project has that name. Did you mean "Orbit"?"#),
    ("orbit: {base: develop, check: make, merge: {run: gh pr create}, push: true}", ""),
  ])
  func aMistakeInAProjectsSettingsIsNamed(line: String, message: String) throws {
    let box = try Sandbox()
    try box.seed("Retry")
    try box.write("home/config.yml", "projects:\n  \(line)\n")
    let errors = try box.run(["config"]).errors
    #expect(message.isEmpty ? errors.isEmpty : errors.contains(message), "\(errors)")
  }
}
