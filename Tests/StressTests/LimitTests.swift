import TestSupport
import Testing

struct LimitTests {
  @Test(arguments: [
    (#"transit add "$(letters 1001)""#, "1,000 characters"), ("letters 1048577 | transit add A -d -", "1 MiB"),
    ("letters 1048577 | transit comment 1 -", "1 MiB"), (#"transit edit 1 -m "k=$(letters 65537)""#, "64 KiB"),
    ("transit edit 1 $(seq -f '-mk%g=v' 257)", "256"), ("transit intent query-tasks - < /dev/zero", "8 MiB"),
    ("letters 5000000 | tr x [ | transit intent query-tasks -", "64 levels"),
    ("letters 400000000 | transit mcp; exit 1", "8 MiB"),
    ("truncate -s 513M big; transit import big", "512 MiB"),
    ("letters 5000000 | tr x [ | transit import - -p A", "64 levels"),
  ])
  func eachLimitIsNamedUnderAMemoryCap(script: String, limit: String) throws {
    let box = try Sandbox()
    try box.seed("First")
    let journal = try box.bytes(of: box.journal)
    let result = try box.shell("letters() { head -c $1 /dev/zero | tr '\\0' x; }; ulimit -v 200000; " + script)
    #expect(result.status == 1, "\(result.status) \(result.errors)")
    #expect((result.text + result.errors).contains(limit), "\(result.status) \(result.errors)")
    #expect(try box.bytes(of: box.journal) == journal)
  }

  /// A pipe does not tell its length, so up to the limit has to be read.
  @Test func anEndlessImportStopsAtTheLimit() throws {
    let result = try Sandbox().shell("ulimit -v 750000; transit import - < /dev/zero")
    #expect(result.status == 1)
    #expect(result.errors.contains("512 MiB"))
  }
}
