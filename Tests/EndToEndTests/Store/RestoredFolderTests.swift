import TestSupport
import Testing

struct RestoredFolderTests {
  @Test(arguments: [
    "mv home old && cp -a backup home", "rm -r home && cp -a backup home", "mv home old && mv backup home",
    "mv home old && ln -s backup home",
  ])
  func aBoardAndAWaitFollowAFolderThatIsPutBack(script: String) throws {
    let box = try Sandbox()
    try box.seed("Kept")
    try box.shell("cp -a home backup").succeeded()
    try box.seed("Lost")
    let screen = try Terminal.board(box)
    let waiter = try Server([Sandbox.binary, "wait", "1", "--until", "done"], in: box)
    try waiter.waitUntilIdle()
    try screen.see("Lost")

    try box.shell(script).succeeded()
    try screen.seeNo("Lost")
    try box.transit("add", "Later")
    try screen.see("Kept", "Later")
    try box.transit("move", "1", "done")
    try eventually("the wait to end") { waiter.exitStatus == 0 }
  }
}
