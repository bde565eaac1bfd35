import SystemKit
import Testing

struct MailboxTests {
  @Test func whatAThreadPostsWakesPollInOrder() throws {
    let mailbox = try Mailbox<Int>()
    try BackgroundThread.start { (1...100_000).forEach(mailbox.post) }
    var taken: [Int] = []
    while taken.count < 100_000 {
      try #require(!Deadline.wait(reading: [mailbox.file], until: Deadline(after: .seconds(60))).isEmpty)
      taken += mailbox.take()
    }
    #expect(taken == Array(1...100_000))
  }
}
