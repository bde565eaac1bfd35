import SystemKit

extension Origin {
  /// Answers one request as a host with a password would, through git's own `http-backend`.
  /// - Parameter credentials: `user:password` in Base64.
  package func answer(_ request: Listener.Request, credentials: String) throws -> [UInt8] {
    guard request.headers["authorization"] == "Basic " + credentials else {
      return Array(
        "HTTP/1.1 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"tasks\"\r\nConnection: close\r\n\r\n".utf8)
    }
    let target = request.target.split(separator: "?")
    let variables = [
      "GIT_PROJECT_ROOT": host.root, "GIT_HTTP_EXPORT_ALL": "1", "REMOTE_USER": "me", "REQUEST_METHOD": request.method,
      "PATH_INFO": String(target[0]), "QUERY_STRING": String(target.dropFirst().first ?? ""),
      "CONTENT_TYPE": request.headers["content-type"] ?? "", "CONTENT_LENGTH": "\(request.body.count)",
      "HTTP_CONTENT_ENCODING": request.headers["content-encoding"] ?? "",
    ]
    let backend = ChildProcess(["git", "http-backend"], environment: host.environment.merging(variables) { $1 })
    let output = try backend.run(input: request.body, timeout: .seconds(60)).succeeded().output
    return "HTTP/1.1 200 OK\r\nConnection: close\r\n".utf8 + output
  }
}
