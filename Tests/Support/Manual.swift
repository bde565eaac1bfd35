import SystemKit

/// The project's own pages, whose code the tests run.
package enum Manual {
  package static func page(_ path: String) throws -> String {
    String(decoding: try File(Sandbox.repository + "/" + path).readToEnd(), as: UTF8.self)
  }

  /// The code block under a heading of the recipes.
  package static func recipe(_ heading: String) throws -> String {
    let section = try page("docs/recipes.md").split(separator: "\n").drop { $0 != "## " + heading }
    let block = section.drop { !$0.hasPrefix("```") }
    guard !block.isEmpty else { throw TestFailure("There is no recipe under \(heading)") }
    return block.dropFirst().prefix { $0 != "```" }.joined(separator: "\n") + "\n"
  }
}

extension Sandbox {
  /// Starts the MCP server as a recipe's client settings would, and has it comment "Hi" on T-1.
  package func commentThroughClient(of heading: String, with extra: [String: String] = [:]) throws {
    let lines = """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
      {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"add_comment","arguments":{"displayId":1,"content":"Hi"}}}
      """
    let script = #"echo "$1" | $(jq -r '.mcpServers.transit | [.command] + .args | join(" ")' <<< "$2")"#
    try shell(script, lines, Manual.recipe(heading), with: extra).succeeded()
  }
}
