import JSONKit
import SystemKit
import TransitApplication
import TransitDomain

/// Describes the shape of an intent's answer, for the docs and for MCP clients.
package struct Output: Sendable {
  /// If the answer is a list, the key that holds it where the result must be an object, as in MCP.
  private let listKey: String?
  private let isPaged: Bool
  private let keys: [String]
  private let itemSchema: JSON

  /// - Parameter listKey: If given, the answer is a list of objects of this shape.
  init<Source>(_ shape: Shape<Source>, listedAs listKey: String? = nil, paged: Bool = false) {
    self.listKey = listKey
    isPaged = paged
    keys = shape.keys
    itemSchema = shape.schema
  }

  /// Returns a sentence for the docs that lists the answer's keys, each formatted by `spelling`.
  package func sentence(spelling: (String) -> String) -> String {
    let kind = listKey == nil ? "an object" : "an array of objects"
    return "It returns \(kind) with \(keys.map(spelling).joined(separator: ", "))."
  }

  /// The JSON Schema of `object(for:)`.
  package var schema: JSON {
    guard let listKey else { return itemSchema }
    let items: JSON = ["type": "array", "items": itemSchema]
    let list = JSONObject([(listKey, items)])
    let paging = isPaged ? Answer.Page.shape.schema["properties"].object : nil
    return ["type": "object", "properties": .object(list + (paging ?? [:]))]
  }

  /// Returns the answer as a JSON object. A list is put under `listKey`, beside the paging keys.
  package func object(for answer: Answer) -> JSONObject {
    guard let listKey else { return answer.value.object ?? [:] }
    return JSONObject([(listKey, answer.value)]) + (answer.page.map(Answer.Page.shape.object) ?? [:])
  }
}

/// The result of running an intent.
package struct Answer: Sendable {
  /// A blocking call that may produce a newer answer to send instead. The front end chooses which thread runs it.
  package struct Wait: Sendable {
    package let deadline: Deadline
    fileprivate let body: @Sendable (WaitLimit) throws -> Answer

    package func run(_ limit: WaitLimit) throws(TransitError) -> Answer {
      do { return try body(limit) } catch { throw TransitError(error) }
    }
  }

  struct Page {
    static let shape: Shape<Page> = Shape([
      .integer("total") { $0.total },
      .flag("hasMore") { $0.nextOffset != nil },
      .optionalInteger("nextOffset") { $0.nextOffset },
    ])

    let total: Int
    let nextOffset: Int?
  }

  /// The rows of a paged answer. There may be too many to build as one `value`.
  package private(set) var list: JSONList?
  private var whole: JSON = .null
  fileprivate var page: Page?
  package private(set) var wait: Wait?

  init<Source>(_ source: Source, as shape: Shape<Source>) { whole = shape.json(source) }

  init<Source>(listing rows: [Source], as shape: Shape<Source>) { whole = .array(rows.map(shape.json)) }

  init<Source: Sendable>(paging rows: [Source], as shape: Shape<Source>, offset: Int?, limit: Int?) {
    let shown = rows.dropFirst(offset ?? 0).prefix(limit ?? rows.count)
    list = JSONList(shown, as: shape)
    page = Page(total: rows.count, nextOffset: shown.endIndex < rows.count ? shown.endIndex : nil)
  }

  package var value: JSON { list?.json ?? whole }

  /// Returns this answer with a `Wait` that runs `body` for up to `seconds`, and at most a year. If `seconds` is 0, no
  /// wait is added.
  func unless(within seconds: Int, _ body: @escaping @Sendable (WaitLimit) throws -> Answer) -> Answer {
    var answer = self
    if seconds > 0 { answer.wait = Wait(deadline: Deadline(after: .seconds(min(seconds, 365 * 86_400))), body: body) }
    return answer
  }
}
