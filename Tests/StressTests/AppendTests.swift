import TestSupport
import Testing

struct AppendTests {
  @Test func aThousandAppendsOfAKilobyteTakeUnderThreeMegabytes() throws {
    let box = try Sandbox()
    try box.seed("Retry")
    let count = scaled(1000)
    let text = String(repeating: "x", count: 1024)
    for _ in 1...count { try box.transit("progress", "1", "Working", "--append", text, "--author", "codex") }
    let size = try box.bytes(of: box.journal).count
    print("stress: \(count) appends made a journal of \(size) bytes")
    #expect(size < count * 3000)
  }
}
