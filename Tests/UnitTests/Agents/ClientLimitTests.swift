import JSONKit
import Testing
import TransitClients

struct ClientLimitTests {
  @Test(arguments: [
    ("codex-mcp-client", "0.163.0", 285), ("codex-mcp-client", "1.2.0-alpha.1", 285),
    ("codex-mcp-client", "0.98.0", nil),
    ("codex-mcp-client", "", nil), ("gemini-cli-mcp-client", "0.0.1", 585), ("cursor-vscode", "1.0.0", nil),
  ]) func aWaitIsAsLongAsItsClientAllows(name: String, version: String, seconds: Int?) {
    #expect(KnownClient.longestWait(in: ["name": .string(name), "version": .string(version)]) == seconds)
  }
}
