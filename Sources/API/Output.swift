import JSONKit
import SystemKit
import TransitApplication
import TransitDomain

/// What an intent answers, as the docs and an MCP client are told.
package struct Output: Sendable {
  /// The key that wraps a list where only an object will do.
  private let listKey: String?
  private let isPaged: Bool
  private let keys: [String]
  private let itemSchema: JSON

  /// - Parameter listKey: Makes it a list of such objects.
  init<Source>(_ shape: Shape<Source>, listedAs listKey: String? = nil, paged: Bool = false) {
    self.listKey = listKey
    isPaged = paged
    keys = shape.keys
    itemSchema = shape.schema
  }

  /// What the answer holds, with each key as `spelling` writes it.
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

  /// The answer as an object.
  package func object(for answer: Answer) -> JSONObject {
    guard let listKey else { return answer.value.object ?? [:] }
    return JSONObject([(listKey, answer.value)]) + (answer.page.map(Answer.Page.shape.object) ?? [:])
  }
}

package struct Answer: Sendable {
  /// A wait for a better answer. The front end chooses the thread for it.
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

  /// Set for a page of rows, which may be too many to hold as `value`.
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

  /// This answer, unless a wait of so many seconds brings a better one. A wait lasts a year at most.
  func unless(within seconds: Int, _ body: @escaping @Sendable (WaitLimit) throws -> Answer) -> Answer {
    var answer = self
    if seconds > 0 { answer.wait = Wait(deadline: Deadline(after: .seconds(min(seconds, 365 * 86_400))), body: body) }
    return answer
  }
}
