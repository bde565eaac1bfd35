import Testing
import TransitDomain

struct ChangeSizeTests {
  /// An import holds all of its changes in memory. A large part that is stored inline multiplies what that takes.
  @Test func aChangeStaysSmallInMemory() {
    #expect(MemoryLayout<TaskField>.stride <= 48)
    #expect(MemoryLayout<Change>.stride <= 384)
    #expect(MemoryLayout<Work>.stride <= 128)
  }
}
